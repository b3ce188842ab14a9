# The package _undula, which holds all that is compiled. With python/ on its path, an interpreter
# uses this build in place.
set(package ${PROJECT_BINARY_DIR}/python/_undula)
nanobind_add_module(undula_python STABLE_ABI NB_SUPPRESS_WARNINGS core.cpp formats.cpp)
set_target_properties(undula_python PROPERTIES OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(undula_python
  PRIVATE undula::undula undula_formats undula_options OpenMP::OpenMP_CXX)
add_dependencies(undula_python undula)

foreach(file __init__.py core.pyi libraries.py program.py py.typed)
  configure_file(_undula/${file} ${package}/${file} COPYONLY)
endforeach()
file(CREATE_LINK ../../undula ${package}/undula SYMBOLIC)
file(CREATE_LINK ../../libundula.so ${package}/libundula.so SYMBOLIC)

if(SKBUILD)
  # The library takes in the program and exports its main(), which launcher.cpp calls.
  target_sources(undula_library PRIVATE $<TARGET_OBJECTS:undula>)
  get_target_property(libraries undula LINK_LIBRARIES)
  target_link_libraries(undula_library PRIVATE ${libraries})
  file(READ ../api/exports.map exports)
  string(REPLACE "global:" "global: main;" exports "${exports}")
  file(CONFIGURE OUTPUT exports.map CONTENT "${exports}")
  set_property(TARGET undula_library
    PROPERTY LINK_OPTIONS LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  add_executable(undula_for_pip launcher.cpp)
  target_link_libraries(undula_for_pip PRIVATE undula_options ${CMAKE_DL_LIBS})

  set_property(TARGET undula_python PROPERTY INSTALL_RPATH $ORIGIN)
  install(TARGETS undula_python undula_library DESTINATION _undula)
  install(PROGRAMS $<TARGET_FILE:undula_for_pip> DESTINATION _undula RENAME undula)
  install(DIRECTORY _undula DESTINATION . PATTERN __pycache__ EXCLUDE)
endif()
