add_library(undula_base STATIC patterns.cpp words.cpp)
target_link_libraries(undula_base PUBLIC undula_options fmt::fmt)
undula_optimise_lightly(patterns.cpp)
