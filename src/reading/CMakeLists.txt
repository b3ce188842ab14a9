add_library(undula_reading STATIC read_case.cpp resumed_case.cpp)
target_link_libraries(undula_reading PUBLIC undula_advice undula_setup)
undula_optimise_lightly(read_case.cpp resumed_case.cpp)
