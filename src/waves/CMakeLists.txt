undula_layer(waves PUBLIC undula_grid PRIVATE Eigen3::Eigen)
set_source_files_properties(bound_waves.cpp PROPERTIES
  COMPILE_OPTIONS -fopenmp-simd SKIP_PRECOMPILE_HEADERS ON)
