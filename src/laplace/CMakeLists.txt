undula_layer(laplace PUBLIC undula_walls undula_kernels PRIVATE Eigen3::Eigen)
# Their matrices are tiny, and optimising Eigen's templates fully would take most of a minute.
undula_optimise_lightly(least_squares.cpp vertical.cpp)
