undula_layer(advice PUBLIC undula_base undula_model fmt::fmt)
undula_optimise_lightly(advice.cpp outputs.cpp zones.cpp)
