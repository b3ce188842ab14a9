add_library(undula_surface STATIC
  absorbing_walls.cpp breaking.cpp filter.cpp formula_field.cpp moving_bed.cpp wall_fields.cpp
  failure.cpp gauges.cpp initial_surface.cpp memory.cpp observer.cpp paddles.cpp relaxation.cpp sampled_sea.cpp
  sea_sum.cpp stepper.cpp targets.cpp zone_sums.cpp)
target_link_libraries(undula_surface PUBLIC undula_laplace undula_waves PRIVATE fmt::fmt)
