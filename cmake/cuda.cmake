# Sets UNDULA_WITH_CUDA, and enables the language when a usable toolkit is there.
set(UNDULA_WITH_CUDA OFF)
if(NOT UNDULA_CUDA)
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/cuda_targets.cmake)

# NVIDIA's installer does not put nvcc on the PATH.
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(UNDULA_NVCC nvcc PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
elseif(CMAKE_CUDA_COMPILER)
  set(UNDULA_NVCC ${CMAKE_CUDA_COMPILER})
else()
  set(UNDULA_NVCC $ENV{CUDACXX})
endif()

undula_cuda_targets("${UNDULA_NVCC}" architectures reason)
if(reason AND UNDULA_CUDA STREQUAL "AUTO")
  message(STATUS "Building for the CPU only: ${reason}")
  return()
elseif(reason)
  message(FATAL_ERROR "UNDULA_CUDA is ON, but ${reason}")
endif()

set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPUs to compile for")
set(CMAKE_CUDA_COMPILER ${UNDULA_NVCC})
enable_language(CUDA)
if(CMAKE_VERSION VERSION_LESS 3.25.2)
  # These do not know that nvcc has C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
# A static runtime lets the program start on a machine with no driver.
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(UNDULA_WITH_CUDA ON)
message(STATUS "Building for the CPU and for CUDA (${CMAKE_CUDA_ARCHITECTURES})")
