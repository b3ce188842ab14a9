undula_layer(probes PUBLIC undula_stepping)
undula_optimise_lightly(diagnostics.cpp gauges.cpp kinematics_outputs.cpp snapshots.cpp)
