// One axis of a multigrid level, as finite volumes.
#pragma once

#include <array>
#include <vector>

#include "grid/grid.hpp"

namespace undula {

/// Cells merge in pairs and some may stay alone, so a coarse axis need not be even.
class Cells {
 public:
  /// Makes a cell of each node. `stiffening` scales these cells' couplings, but not coarser ones'.
  Cells(const Axis& axis, double stiffening);

  /// Merges the neighbours whose centres are under `limit` metres apart.
  [[nodiscard]] Cells coarsened(double limit) const;

  [[nodiscard]] int count() const { return static_cast<int>(width_.size()); }
  [[nodiscard]] bool is_periodic() const { return periodic_; }
  /// The cell that a finer one lies in.
  [[nodiscard]] int parent(int finer) const { return parents_[finer]; }
  /// The first of a cell's one or two finer cells. That of `count()` is their number.
  [[nodiscard]] int first_child(int cell) const { return first_children_[cell]; }
  /// The number of cells whose first child lies below a finer cell.
  [[nodiscard]] int cells_below(int finer) const { return finer > 0 ? parent(finer - 1) + 1 : 0; }
  /// Whether all finer cells have merged, but for an odd one at the end.
  [[nodiscard]] bool is_halved() const;
  /// Whether some have merged, and others have not.
  [[nodiscard]] bool is_mixed() const { return !is_halved() && first_child(count()) > count(); }
  /// About the width in metres of the narrowest cells, but for those at the ends.
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] double width(int cell) const { return width_[cell]; }
  /// Distance in metres from the axis's first node to the cell's centre.
  [[nodiscard]] double centre(int cell) const { return centre_[cell]; }
  [[nodiscard]] int wrapped(int cell) const { return (cell + count()) % count(); }
  /// Distance in metres to the neighbour on `side`, -1 or 1, or zero if there is none.
  [[nodiscard]] double distance(int cell, int side) const;

  /// Weight in the Laplacian, in 1/m^2, of the neighbour on `side`.
  [[nodiscard]] double coupling(int cell, int side) const;

  /// Weights of the parent's lower neighbour, the parent and its upper neighbour at `cell`.
  [[nodiscard]] std::array<double, 3> interpolated(int cell, const Cells& coarser) const;
  /// Weights of those three in what a sweep leaves of the interpolated value, times its diagonal.
  [[nodiscard]] std::array<double, 3> smoothed(int cell, const Cells& coarser, double alpha) const;

  /// Weights of the children in their mean.
  [[nodiscard]] std::array<double, 2> mean(int cell, const Cells& finer) const;
  /// Weights of the children and their neighbours in the mean residual after a sweep from zero.
  [[nodiscard]] std::array<double, 4> residual(int cell, const Cells& finer, double alpha) const;

 private:
  [[nodiscard]] double centre_weight(int cell, double alpha) const;

  std::vector<double> centre_;
  std::vector<double> width_;
  double length_;
  double spacing_;
  double stiffening_;
  bool periodic_;
  std::vector<int> parents_;
  std::vector<int> first_children_;
};

}  // namespace undula
