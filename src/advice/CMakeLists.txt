file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(undula_advice STATIC ${sources})
target_link_libraries(undula_advice PUBLIC undula_base undula_model fmt::fmt)
undula_optimise_lightly(advice.cpp outputs.cpp zones.cpp)
