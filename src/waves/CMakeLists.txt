add_library(undula_waves STATIC
  bound_waves.cpp record.cpp record_band.cpp spline.cpp upstream_march.cpp current.cpp
  dispersion.cpp fourier_approximation.cpp highest_wave.cpp steady_wave.cpp stream_function.cpp
  random_sea.cpp sea_figures.cpp solitary_wave.cpp spectrum.cpp wave_train.cpp wavemaker.cpp)
set_source_files_properties(bound_waves.cpp PROPERTIES
  COMPILE_OPTIONS -fopenmp-simd SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(undula_waves PUBLIC undula_options PRIVATE Eigen3::Eigen)
