undula_test(mpi
  SOURCES agreement_test.cpp failure_test.cpp resume_test.cpp
  LIBRARIES program_runner result_reader scenes undula_kernels)
