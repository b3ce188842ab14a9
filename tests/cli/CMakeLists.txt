undula_test(cli
  SOURCES commands_test.cpp failure_test.cpp init_test.cpp resume_test.cpp run_test.cpp
          study_test.cpp
  LIBRARIES program_runner result_reader
  # Those that run out of memory limit the address space, which AddressSanitizer needs.
  SLOW *Bench* *CreepUp* *ManyKills* *GridTooLargeToRun* *RunningOutOfMemory*)

add_library(old_driver SHARED old_driver.cpp)
set_target_properties(old_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_compile_definitions(test_cli PRIVATE UNDULA_OLD_DRIVER="$<TARGET_FILE_DIR:old_driver>")
add_dependencies(test_cli old_driver)
