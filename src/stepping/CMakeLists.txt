undula_layer(stepping PUBLIC undula_laplace undula_model)
undula_optimise_lightly(formula_field.cpp output.cpp registry.cpp)
