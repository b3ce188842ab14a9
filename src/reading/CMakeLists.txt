undula_layer(reading PUBLIC undula_advice undula_setup)
undula_optimise_lightly(read_case.cpp resumed_case.cpp)
