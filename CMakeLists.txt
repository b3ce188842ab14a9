cmake_minimum_required(VERSION 3.22)
project(undula VERSION 0.1.0 LANGUAGES C CXX)

set(UNDULA_CUDA AUTO CACHE STRING "Build the CUDA back end: AUTO, ON or OFF")
set(UNDULA_GDAL AUTO CACHE STRING "Read rasters and project coordinates with GDAL: AUTO, ON or OFF.\
 WHEELS, for pip, takes it from the packages rasterio and pyogrio")
set(UNDULA_PYTHON "" CACHE FILEPATH "A Python with nanobind, for which to build the extension")
option(UNDULA_CUDA_NEEDS_GPU "Let AUTO leave CUDA out on a machine with no GPU" OFF)
option(UNDULA_MPI "Let the program share a run among MPI ranks" OFF)
option(UNDULA_TESTS "Build the tests" ON)
option(UNDULA_ALL_TESTS "With UNDULA_MPI, build the other tests too" OFF)
option(UNDULA_WERROR "Treat compiler warnings as errors" OFF)
option(UNDULA_SANITIZE "Stop at memory errors and undefined behaviour, on the CPU" OFF)
option(UNDULA_UNITY_BUILD "Compile the files of a folder eight at a time" ON)
option(UNDULA_ONE_VECTOR_WIDTH "Compile the CPU's loops only for this processor" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# An installed copy finds the libraries of a module or of conda where the build found them.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(cmake/dependencies.cmake)
include(cmake/cuda.cmake)

file(GLOB UNDULA_EXAMPLE_FILES CONFIGURE_DEPENDS cases/*.yaml cases/*.asc)

# What every target of the project is compiled with.
add_library(undula_options INTERFACE)
target_include_directories(undula_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
# Records and kernels are aggregates, whose initialisers leave out what keeps its default.
set(warnings -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${UNDULA_WERROR}>:-Werror>)
# In a unity build one file's names would shadow another's. The linter compiles each file alone.
if(NOT UNDULA_UNITY_BUILD)
  list(APPEND warnings -Wshadow)
endif()
target_compile_options(undula_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
if(UNDULA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG -D_GLIBCXX_ASSERTIONS")
  target_compile_options(undula_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${sanitizers}>"
    # Sanitized loops cannot be vectorised, even where a pragma asks for it.
    $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed>
    # Every use of a pointer has these checks. Their calls to report would stop Clang from inlining
    # even an array's subscript, so they trap, and AddressSanitizer then prints the stack.
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fsanitize-trap=null,alignment,pointer-overflow,object-size>")
  target_link_options(undula_options INTERFACE ${sanitizers})
endif()

include(cmake/build_speed.cmake)

# undula_layer(NAME PUBLIC ... PRIVATE ...) makes a library of the present folder and those in it.
function(undula_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(undula_${name} STATIC ${sources})
  target_link_libraries(undula_${name} ${ARGN})
endfunction()

add_subdirectory(kernels)
foreach(layer base grid walls waves laplace stepping processes probes formats model case setup advice
              reading import store simulation)
  add_subdirectory(src/${layer})
  undula_use_header_set(undula_${layer} undula_headers)
endforeach()
add_subdirectory(src/cli)
add_subdirectory(src/api)
if(UNDULA_WITH_PYTHON)
  add_subdirectory(src/python)
endif()
include(cmake/install.cmake)

if(UNDULA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
