add_library(undula_import STATIC
  bed.cpp companions.cpp conversion.cpp deck.cpp draft.cpp frame.cpp incident_waves.cpp
  initial_surface.cpp irregular_sea.cpp linear_run.cpp numerics.cpp oceanwave3d.cpp outputs.cpp
  pressure.cpp records.cpp zone_strength.cpp zones.cpp)
target_link_libraries(undula_import PUBLIC undula_reading fmt::fmt PRIVATE Eigen3::Eigen)
