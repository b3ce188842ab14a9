// Obstacles as polygons on a fine lattice of integers, on which clipping has no rounding faults.
#pragma once

#include <polyclipping/clipper.hpp>
#include <vector>

#include "grid/grid.hpp"
#include "walls/obstacles.hpp"

namespace undula {

using ClipperLib::IntPoint;
using ClipperLib::Path;
using ClipperLib::Paths;

/// Lattice units to a cell: node (i, j) lies at (i, j) times this.
inline constexpr ClipperLib::cInt lattice_cell = 1 << 16;

struct LatticeBox {
  IntPoint lower;
  IntPoint upper;

  [[nodiscard]] Path path() const { return {lower, {upper.X, lower.Y}, upper, {lower.X, upper.Y}}; }
  [[nodiscard]] bool holds(IntPoint p) const {
    return p.X >= lower.X && p.X <= upper.X && p.Y >= lower.Y && p.Y <= upper.Y;
  }
};

/// Returns the box around the cells of the nodes from (i0, j0) up to but not including (i1, j1).
LatticeBox box_of(const Grid& grid, int i0, int j0, int i1, int j1);

IntPoint to_lattice(const Grid& grid, Point point);

Paths rings_of(const Grid& grid, const std::vector<Outline>& outlines);

/// Returns the vector between two points of the lattice, in metres.
Point lattice_way(const Grid& grid, IntPoint from, IntPoint to);

Paths clipped(const Paths& rings, const LatticeBox& box, ClipperLib::PolyFillType fill);

/// Whether the point lies in rings that do not cross, or on one.
bool encloses(const Paths& rings, IntPoint point);

/// A ring with a tree of boxes around its sides, so that many points can be tested quickly.
class BoxedRing {
 public:
  explicit BoxedRing(Path corners);

  /// Whether the point lies in the box around the whole ring.
  [[nodiscard]] bool may_hold(IntPoint point) const { return boxes_[1].holds(point); }
  /// Returns a short ring that holds `point` if this one does. A run of sides is replaced by its
  /// chord if the point lies outside the box around it.
  [[nodiscard]] Path seen_from(IntPoint point) const;

 private:
  // Run `n` goes from corner `first` to corner `last`, and its halves are runs 2n and 2n + 1.
  LatticeBox fill_boxes(std::size_t n, std::size_t first, std::size_t last);
  void add_run(std::size_t n, std::size_t first, std::size_t last, IntPoint point,
               Path& ring) const;

  Path corners_;
  std::vector<LatticeBox> boxes_;
};

class Solids {
 public:
  Solids(const Grid& grid, const Obstacles& obstacles);

  /// Returns the outline of the water, as rings with the water on their left.
  [[nodiscard]] Paths water() const;
  /// Returns the reflection of the wall that has `point` just behind its face.
  [[nodiscard]] Reflection reflection_at(IntPoint point) const;

 private:
  struct Solid {
    Paths rings;
    std::vector<BoxedRing> boxed;
    Reflection reflection;
  };

  LatticeBox domain_;
  Paths land_;
  Reflection shore_reflection_;
  std::array<Reflection, 4> side_reflections_;
  std::vector<Solid> regions_;
  std::vector<Solid> structures_;
};

}  // namespace undula
