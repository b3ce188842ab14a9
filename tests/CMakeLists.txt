include(GoogleTest)

# Tests spend their time in the product's code, and optimising their own would take minutes.
undula_header_set(test_headers OPTIONS -O0
  HEADERS ${UNDULA_COMMON_HEADERS} <fstream> <random> <gmock/gmock.h> <gtest/gtest.h>
  LIBRARIES fmt::fmt GTest::gmock)
target_compile_definitions(test_headers INTERFACE UNDULA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# undula_test(NAME SOURCES ... LIBRARIES ... [SLOW PATTERN...]) builds the program test_NAME. The
# tests that match a pattern of GoogleTest's are labelled `slow`, and are not run under sanitizers.
function(undula_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES;SLOW" ${ARGN})
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  undula_use_header_set(test_${name} test_headers)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  list(JOIN arg_SLOW : slow)
  gtest_discover_tests(test_${name} ${discovery} TEST_FILTER "*-${slow}")
  if(slow)
    gtest_discover_tests(test_${name} ${discovery} TEST_FILTER ${slow} PROPERTIES LABELS slow COST 10)
  endif()
endfunction()

# undula_test_library(NAME SOURCES ... LIBRARIES ...) builds what several tests share.
function(undula_test_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_LIBRARIES})
  undula_use_header_set(${name} test_headers)
endfunction()

undula_test_library(result_reader SOURCES output/reader.cpp LIBRARIES hdf5::hdf5_hl hdf5::hdf5)
undula_test_library(scenes SOURCES physics/scenes.cpp)
undula_test_library(fuzzer SOURCES fuzz/fuzzer.cpp)
undula_test_library(program_runner SOURCES cli/program.cpp)
target_compile_definitions(program_runner PRIVATE UNDULA_PROGRAM="$<TARGET_FILE:undula>")
add_dependencies(program_runner undula)

# It is one program, which also runs under mpirun.
undula_test(third_field SOURCES stepping/third_field_test.cpp
            LIBRARIES undula_launcher undula_simulation result_reader)

# All else is the same code as in the plain build, and is tested there.
if(UNDULA_MPI)
  add_subdirectory(mpi)
  if(NOT UNDULA_ALL_TESTS)
    return()
  endif()
endif()

foreach(suite kernels grid waves laplace physics structures input fuzz output cli import)
  add_subdirectory(${suite})
endforeach()

add_test(NAME Build.ChoosesCudaTargetsOrTheCpu
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/cuda_choice ${CMAKE_COMMAND})

# It checks itself against theory. tests/install/check builds it against an installed copy too.
add_executable(sloshing ${PROJECT_SOURCE_DIR}/examples/cpp/sloshing.cpp)
target_link_libraries(sloshing PRIVATE undula::undula undula_options)
set_target_properties(sloshing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME Library.SloshesAsInTheory COMMAND sloshing)
