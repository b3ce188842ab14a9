undula_test(import
  SOURCES command_test.cpp mapping_test.cpp reading_test.cpp refusal_test.cpp sample_test.cpp
          sea_test.cpp ../cli/program.cpp ../fuzz/fuzzer.cpp
  LIBRARIES undula_import undula_simulation Eigen3::Eigen GTest::gmock)
target_compile_definitions(test_import PRIVATE UNDULA_PROGRAM="$<TARGET_FILE:undula>")
add_dependencies(test_import undula)
