undula_test(mpi
  SOURCES agreement_test.cpp failure_test.cpp resume_test.cpp
  LIBRARIES program_runner result_reader scenes undula_kernels)

add_test(NAME ThirdField.OnThreeRanks
         COMMAND ${MPIEXEC_EXECUTABLE} --allow-run-as-root --oversubscribe --bind-to none --timeout 300
                 -n 3 $<TARGET_FILE:test_third_field> --gtest_filter=*/cpu)
