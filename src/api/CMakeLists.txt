add_library(undula_library SHARED library.cpp)
add_library(undula::undula ALIAS undula_library)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(undula_library PROPERTIES
  OUTPUT_NAME undula EXPORT_NAME undula LINK_DEPENDS ${exports}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# A wheel cannot hold the symbolic links that go with a version.
if(NOT SKBUILD)
  set_target_properties(undula_library PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()
target_compile_features(undula_library INTERFACE cxx_std_17)
target_include_directories(undula_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(undula_library PRIVATE undula_simulation)
undula_use_header_set(undula_library undula_headers)
target_link_options(undula_library PRIVATE LINKER:--version-script=${exports})
