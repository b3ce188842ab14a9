add_library(undula_base STATIC words.cpp)
target_link_libraries(undula_base PUBLIC undula_options PRIVATE fmt::fmt)
