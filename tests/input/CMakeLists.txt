file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
undula_test(input SOURCES ${sources}
  LIBRARIES undula_reading hdf5::hdf5 netcdf::netcdf polyclipping::polyclipping
  SLOW *OnATide*)
