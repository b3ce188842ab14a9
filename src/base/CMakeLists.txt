undula_layer(base PUBLIC undula_options fmt::fmt)
undula_optimise_lightly(patterns.cpp)
