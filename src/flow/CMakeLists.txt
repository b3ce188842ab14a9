add_library(undula_flow STATIC bed_rate.cpp kinematics.cpp sites.cpp statistics.cpp)
target_link_libraries(undula_flow PUBLIC undula_surface PRIVATE fmt::fmt)
