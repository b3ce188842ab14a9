add_library(undula_model STATIC geometry.cpp outlines.cpp resolution.cpp)
target_link_libraries(undula_model PUBLIC undula_grid undula_walls undula_waves PRIVATE fmt::fmt)
