file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
undula_test(input SOURCES ${sources}
  LIBRARIES undula_input fmt::fmt hdf5::hdf5 netcdf::netcdf polyclipping::polyclipping)
# These tests take seconds to run, and optimising them would take minutes.
target_compile_options(test_input PRIVATE -O0)
