file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
undula_optimise_lightly(schema.cpp)
add_library(undula_input STATIC ${sources})
target_include_directories(undula_input SYSTEM PRIVATE ${BOOST_POLYGON_INCLUDE_DIR})
target_link_libraries(undula_input
  PUBLIC undula_formats undula_grid undula_walls undula_waves
  PRIVATE fmt::fmt yaml-cpp::yaml-cpp muparser::muparser md::md netcdf::netcdf)
