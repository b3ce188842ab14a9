add_executable(undula arguments.cpp bench.cpp bench_batch.cpp converge.cpp examples.cpp main.cpp
  progress.cpp progress_display.cpp report.cpp study.cpp)
target_compile_definitions(undula PRIVATE
  UNDULA_BUILD="$<CONFIG>, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  UNDULA_HDF5="${HDF5_VERSION}")
target_link_libraries(undula PRIVATE
  undula_launcher undula_import undula_simulation CLI11::CLI11 fmt::fmt
  nlohmann_json::nlohmann_json)
undula_use_header_set(undula undula_headers)
undula_optimise_lightly(arguments.cpp bench.cpp)

# `undula converge` looks for undula-post beside itself.
if(UNDULA_PYTHON)
  cmake_path(REPLACE_FILENAME UNDULA_PYTHON undula-post OUTPUT_VARIABLE post)
  file(CREATE_LINK ${post} ${CMAKE_BINARY_DIR}/undula-post SYMBOLIC)
endif()

# The files that `undula init` writes, as string literals.
set(literals "")
foreach(path ${UNDULA_EXAMPLE_FILES})
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND literals "{\"${name}\", R\"undula(${text})undula\"},\n")
endforeach()
file(CONFIGURE OUTPUT example_files.inc CONTENT "@literals@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${UNDULA_EXAMPLE_FILES})
target_include_directories(undula PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
