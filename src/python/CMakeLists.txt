# The package _undula, which holds all that is compiled. With python/ on its path, an interpreter
# uses this build in place.
set(package ${PROJECT_BINARY_DIR}/python/_undula)
nanobind_add_module(undula_python NB_SUPPRESS_WARNINGS core.cpp formats.cpp)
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
  set_property(TARGET undula_python PROPERTY INSTALL_RPATH $ORIGIN)
  install(TARGETS undula_python undula_library undula DESTINATION _undula)
  install(DIRECTORY _undula DESTINATION . PATTERN __pycache__ EXCLUDE)
endif()
