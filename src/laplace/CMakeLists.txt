add_library(undula_laplace STATIC
  aggregation.cpp anderson.cpp column_passes.cpp gathered_level.cpp history.cpp least_squares.cpp
  multigrid.cpp solver.cpp vertical.cpp wall_levels.cpp)
target_link_libraries(undula_laplace PUBLIC undula_walls undula_kernels PRIVATE Eigen3::Eigen)
# Their matrices are tiny, and optimising Eigen's templates fully would take most of a minute.
undula_optimise_lightly(least_squares.cpp vertical.cpp)
