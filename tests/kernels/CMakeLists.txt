undula_test(kernels
  SOURCES executor_test.cpp gpu_presence_test.cpp halo_plan_test.cpp memory_limit_test.cpp
          schedule_test.cpp
  LIBRARIES undula_kernels)
