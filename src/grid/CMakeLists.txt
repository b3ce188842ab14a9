add_library(undula_grid STATIC bed_roughness.cpp bed_smoothing.cpp
  cells.cpp level_accuracy.cpp sampling.cpp split.cpp stencil.cpp)
target_link_libraries(undula_grid PUBLIC undula_options)
