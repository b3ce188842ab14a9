// Builds a multigrid level's graph from the finer one's.
//
// Cells merge as in open water, but only those that water joins: the two sides of a wall stay apart
// on every level, so that no correction passes through it.
#pragma once

#include <map>
#include <vector>

#include "walls/graph.hpp"
#include "walls/stencils.hpp"

namespace undula {

class Aggregation {
 public:
  using Id = Graph::Id;

  /// Keeps a reference to `fine`.
  Aggregation(const Graph& fine, const Cells& x, const Cells& y);

  [[nodiscard]] const Graph& coarse() const { return coarse_; }
  /// Lists the finer nodes under a coarse cell, dry ones too.
  [[nodiscard]] std::vector<Id> under(Graph::Cell cell) const;
  [[nodiscard]] std::vector<Id> children(Id parent) const;
  /// The weights of coarse nodes in the value at a wet finer one.
  [[nodiscard]] Stencil<1> interpolation(Id child) const;

 private:
  [[nodiscard]] Graph::Cell cell_over(Id child) const;
  [[nodiscard]] Id parent_of(Id child) const;
  /// Lists the sets of finer nodes in a cell that water joins, the largest set first.
  [[nodiscard]] std::vector<std::vector<Id>> parts_of(Graph::Cell cell) const;
  /// Returns a coarse node with its area and centre, but no links.
  [[nodiscard]] Graph::Node body_of(Id parent) const;
  [[nodiscard]] Graph::Node linked(Id parent) const;
  /// Returns 1 / conductance from a coarse node's centre to `offset`, along the unit vector `way`.
  [[nodiscard]] double resistance(Id parent, double area, Point offset, Point way) const;

  const Graph& fine_;
  Graph coarse_;
  std::multimap<Id, Id> fine_extras_;  ///< The finer level's extras, by the coarse cell over them.
  std::map<Id, Id> extra_parents_;
};

}  // namespace undula
