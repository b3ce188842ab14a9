file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
undula_test(input SOURCES ${sources}
  LIBRARIES undula_input fmt::fmt netcdf::netcdf polyclipping::polyclipping)
