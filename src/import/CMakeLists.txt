file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(undula_import STATIC ${sources})
undula_optimise_lightly(${sources})
target_link_libraries(undula_import PUBLIC undula_reading fmt::fmt PRIVATE Eigen3::Eigen)
