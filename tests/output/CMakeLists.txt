undula_test(output
  SOURCES crash_test.cpp layout_test.cpp power_cuts.cpp resume_test.cpp system_calls.cpp
          writer_test.cpp
  LIBRARIES undula_simulation result_reader)
target_link_options(test_output PRIVATE
  LINKER:--wrap=pwrite,--wrap=fallocate,--wrap=ftruncate,--wrap=fsync)
