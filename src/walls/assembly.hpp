// Turns cut cells into a graph that has one unknown at each node in the water.
//
// A piece that holds no node takes its value from the nodes beside it, so a thin wall needs no
// second unknown in a cell, and no sliver shortens the time step.
#pragma once

#include <vector>

#include "walls/cut_cells.hpp"
#include "walls/graph.hpp"

namespace undula {

/// A node's part in a piece's value. Its cell may lie across a periodic end.
struct Owner {
  int i;
  int j;
  double weight;
};

/// Returns the nodes that give a piece its value. A piece with no node near has none, and is dry.
std::vector<Owner> owners_of(const CutCells& cells, CutCells::Piece piece);

Graph assemble(const CutCells& cells);

}  // namespace undula
