undula_test(grid
  SOURCES axis_test.cpp column_basis_test.cpp level_accuracy_test.cpp split_test.cpp stencil_test.cpp
  LIBRARIES undula_grid)
