// The nodes along one horizontal axis.
//
// Each stretch of a graded axis asks for its spacing dx_r within itself and a margin of 2 s cells,
// and for more at a distance l beyond. Nodes X are laid at the least such spacing, and smoothed
// over their numbers, so that differences in those numbers keep their order:
//   (G1)  spacing = min(dx, dx_r + 0.08 l)
//   (G2)  x[i] = sum_k X[i+k] exp(-k^2 / 2 s^2) / sum_k exp(-k^2 / 2 s^2)
// s is a thirteenth of the cells that dx alone would give, from 3 to 12.
#pragma once

#include <memory>
#include <span>
#include <vector>

namespace undula {

/// A stretch of an axis, and the spacing that it is to have, in metres.
struct Refinement {
  double from;
  double to;
  double spacing;
};

/// The nodes of an axis whose spacing varies. Each list also holds a periodic axis's upper end.
struct Grading {
  std::vector<double> offsets;   ///< Each node's distance in metres from the first.
  std::vector<double> spacings;  ///< The derivative of that distance by the node's number.
  double least = 0;              ///< This and the next are the extremes of those spacings.
  double greatest = 0;
};

/// Nodes in metres. Between walls both ends are nodes; a periodic axis leaves out its upper end.
/// The default is the y axis of a flume: one node that stands for a metre of width.
///
/// Numbers and places may lie beyond the ends, where the nodes go on as in a mirror or a period.
struct Axis {
  double lower = 0;
  double upper = 0;
  int n = 1;
  bool periodic = false;
  std::shared_ptr<const Grading> grading = nullptr;  ///< Null if the nodes are evenly spaced.

  [[nodiscard]] bool is_even() const { return grading == nullptr; }
  [[nodiscard]] double length() const { return upper - lower; }
  [[nodiscard]] int intervals() const { return periodic ? n : n - 1; }
  [[nodiscard]] double mean_spacing() const { return n == 1 ? 1 : length() / intervals(); }
  [[nodiscard]] double least_spacing() const { return grading ? grading->least : mean_spacing(); }
  [[nodiscard]] double greatest_spacing() const {
    return grading ? grading->greatest : mean_spacing();
  }
  /// The spacing in metres at node i.
  [[nodiscard]] double spacing(int i) const { return grading ? graded_spacing(i) : mean_spacing(); }
  [[nodiscard]] double spacing_at_end(bool is_lower) const { return spacing(is_lower ? 0 : n - 1); }
  [[nodiscard]] double node(int i) const {
    if (grading) return lower + graded_offset(i);
    return n == 1 ? lower : lower + length() * i / intervals();
  }
  /// The metres from one node to another, which are negative down the axis.
  [[nodiscard]] double way(int from, int to) const {
    return grading ? graded_offset(to) - graded_offset(from) : (to - from) * mean_spacing();
  }
  /// The metres from node i to the next.
  [[nodiscard]] double gap(int i) const { return way(i, i + 1); }
  /// The metres from an end to the node that is so many nodes from it.
  [[nodiscard]] double from_end(bool is_lower, int nodes) const {
    return is_lower ? way(0, nodes) : way(n - 1 - nodes, n - 1);
  }
  /// The number of cells that so many metres from an end hold.
  [[nodiscard]] double cells_within(bool is_lower, double metres) const;
  /// The place of a coordinate among the nodes: 2.5 is halfway from node 2 to node 3.
  [[nodiscard]] double place_of(double coordinate) const {
    return grading ? graded_place(coordinate - lower) : (coordinate - lower) / mean_spacing();
  }
  /// The coordinate of a place among the nodes.
  [[nodiscard]] double at(double place) const {
    return lower + (grading ? graded_offset_at(place) : place * mean_spacing());
  }
  /// The length of the axis, in metres, that belongs to node i: half a spacing at a wall.
  [[nodiscard]] double cell_width(int i) const {
    const bool at_wall = !periodic && n > 1 && (i == 0 || i == n - 1);
    return at_wall ? spacing(i) / 2 : spacing(i);
  }

  /// Returns the axis between two places, with `parts` cells for each of this one's.
  [[nodiscard]] Axis subdivided(double from, double to, int parts) const;
  /// Returns the axis with more nodes beyond its ends, at the spacings that those have.
  [[nodiscard]] Axis widened(int below, int above) const;

 private:
  [[nodiscard]] double graded_spacing(int i) const;
  [[nodiscard]] double graded_offset(int i) const;
  [[nodiscard]] double graded_offset_at(double place) const;
  [[nodiscard]] double graded_place(double offset) const;
};

/// Makes the nodes of a graded axis: (G1) and (G2). A stored run resumes on the nodes that its case
/// gives, so they may never change.
class AxisGrader {
 public:
  /// The spacing grows from each stretch towards `far` metres. The axis's `n` does not count.
  AxisGrader(const Axis& axis, double far, std::span<const Refinement> stretches);

  /// The number of cells, which should be checked before they are made.
  [[nodiscard]] double intervals() const;
  [[nodiscard]] Axis axis() const;

 private:
  /// A length of the axis along which the spacing is linear in the coordinate.
  struct Piece {
    double start;
    double length;
    double first;  ///< The spacing at its start, in metres.
    double slope;

    [[nodiscard]] double cells() const;
    [[nodiscard]] double at(double place) const;
  };

  void add_pieces(double start, double end, double level, double from_below, double from_above);

  Axis axis_;
  /// The deviation in cells of the Gaussian that smooths the spacing. It grows with their number,
  /// so that a finer grid converges at the scheme's order.
  double smoothing_;
  std::vector<Piece> pieces_;
  double cells_ = 0;
};

}  // namespace undula
