undula_test(structures
  SOURCES loads_test.cpp mounds_test.cpp late_start_test.cpp transmission_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW Loads.* Mounds.* LateStart.* Transmission.*)
