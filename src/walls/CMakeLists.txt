add_library(undula_walls STATIC
  assembly.cpp cut_cells.cpp graph.cpp interpolation.cpp lists.cpp shore.cpp sites.cpp solids.cpp
  stencils.cpp walls.cpp)
target_link_libraries(undula_walls PUBLIC undula_grid undula_kernels
  PRIVATE polyclipping::polyclipping Eigen3::Eigen)
undula_optimise_lightly(interpolation.cpp)
