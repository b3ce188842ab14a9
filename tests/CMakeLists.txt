include(GoogleTest)

# undula_test(NAME SOURCES ... LIBRARIES ...) builds the program test_NAME.
function(undula_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} undula_options GTest::gtest_main)
  target_compile_definitions(test_${name} PRIVATE UNDULA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# All else is the same code as in the plain build, and is tested there.
if(UNDULA_MPI)
  add_subdirectory(mpi)
  return()
endif()

foreach(suite kernels grid waves laplace physics input fuzz output cli import)
  add_subdirectory(${suite})
endforeach()

add_test(NAME Build.ChoosesCudaTargetsOrTheCpu
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/cuda_choice ${CMAKE_COMMAND})

# It checks itself against theory. tests/install/check builds it against an installed copy too.
add_executable(sloshing ${PROJECT_SOURCE_DIR}/examples/cpp/sloshing.cpp)
target_link_libraries(sloshing PRIVATE undula::undula undula_options)
set_target_properties(sloshing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME Library.SloshesAsInTheory COMMAND sloshing)
