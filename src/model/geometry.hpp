// Places on a grid, the sides of its domain, the water along them, and the geometry of outlines.
#pragma once

#include <span>

#include "model/model.hpp"
#include "walls/obstacles.hpp"

namespace undula {

/// Calls `visit(i, j)` for every node, in the order in which they are stored.
template <class Visit>
void for_each_node(const Grid& grid, Visit visit) {
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) visit(i, j);
  }
}

/// A measure at its greatest, and the node at which it is so.
struct NodePeak {
  int i = 0;
  int j = 0;
  double value = -HUGE_VAL;
};

/// Finds the greatest `measure(i, j, column)`.
template <class Measure>
NodePeak highest_node(const Grid& grid, Measure measure) {
  NodePeak peak;
  for_each_node(grid, [&](int i, int j) {
    const double value = measure(i, j, grid.index(i, j));
    if (value > peak.value) peak = {i, j, value};
  });
  return peak;
}

/// Slopes are taken from the nodes `reach` behind along each axis, and never through a wall.
NodePeak steepest_node(const Site& site, const std::vector<double>& field, int reach = 1);
/// The greatest slope of the bed under a `level`, in metres above still water.
double steepest_bed(const Site& site, double level = 0);

inline Point node_at(const Grid& grid, int i, int j) {
  return {grid.x.node(i), grid.y.node(j)};
}

/// The column of a node, or of its mirrored or wrapped image if it lies beyond an end.
std::size_t column_at(const Grid& grid, int i, int j);

/// The spacing in metres at the node that is nearest to a coordinate.
double spacing_near(const Axis& axis, double coordinate);

/// A place on the grid as messages name it, which is on the map: "x = 1, y = 2".
std::string position_of(const Grid& grid, Point point, std::string_view unit = "");
std::string position_of(const Grid& grid, std::size_t column);
/// A place and its time, as in "x = 1, t = 2 s".
std::string position_of(const Grid& grid, const ForcingFigures::Peak& peak);

inline bool ends_x(Side side) {
  return side == west || side == east;
}
inline bool is_lower(Side side) {
  return side == west || side == south;
}

inline Side opposite(Side side) {
  return static_cast<Side>(side ^ 1);
}
/// The two sides at the ends of a side, the lower first.
inline std::array<Side, 2> ends_of(Side side) {
  return ends_x(side) ? std::array{south, north} : std::array{west, east};
}

/// The axis that runs along a side.
inline const Axis& axis_along(const Grid& grid, Side side) {
  return ends_x(side) ? grid.y : grid.x;
}

/// The axis that ends at a side.
inline const Axis& axis_across(const Grid& grid, Side side) {
  return ends_x(side) ? grid.x : grid.y;
}

/// The part of a vector that points from a side into the domain.
inline double inward_part(Point vector, Side side) {
  return (is_lower(side) ? 1 : -1) * (ends_x(side) ? vector.x : vector.y);
}

/// The part of a unit vector, at `direction` radians from +x, that points from a side inward.
inline double inward_part(double direction, Side side) {
  return inward_part(Point{std::cos(direction), std::sin(direction)}, side);
}

/// How many metres a point lies inside a side.
double distance_from(const Grid& grid, Side side, Point point);

/// Whether a side is open, or has a generation zone or a paddle that makes the case's waves.
bool makes_waves(const Site& site, Side side);

/// Whether water joins a node to the one before it along x (axis 0) or y (axis 1).
inline bool is_joined_behind(const Site& site, int i, int j, int axis) {
  return !site.walls || site.walls->opening(i - 1 + axis, j - axis, axis) > 0;
}

/// Calls `visit(column, area of its cell)` for the nodes within `width` metres of a side.
void for_nodes_along(const Grid& grid, Side side, double width,
                     const std::function<void(std::size_t, double)>& visit);

/// The depth of the water within `width` metres of a side. If that strip is all dry, the nearest
/// water stands for it.
DepthSummary depth_along(const Site& site, Side side, double width = 0);

DepthSummary depth_overall(const Site& site);

struct Segment {
  Point from;
  Point to;

  [[nodiscard]] double length() const { return (to - from).length(); }
  [[nodiscard]] Point at(double share) const { return from + share * (to - from); }
  [[nodiscard]] Point nearest_to(Point point) const;
  /// The point at which this segment and the other pass through each other.
  [[nodiscard]] std::optional<Point> crossing(const Segment& other) const;
  /// The shortest way from this segment to the other.
  [[nodiscard]] Segment bridge_to(const Segment& other) const;
  /// The segment's part in the rectangle that has these two corners.
  [[nodiscard]] std::optional<Segment> within(Point lower, Point upper) const;
};

/// The diagonal of the box around the outlines, from its lower corner to its upper.
Segment bounds_of(std::span<const Outline> outlines);

bool is_inside(const Outline& ring, Point point);
/// Whether a point lies in a polygon, and in none of its holes.
inline bool is_inside(const Structure& polygon, Point point) {
  const auto holds = [&](const Outline& ring) { return is_inside(ring, point); };
  return std::ranges::count_if(polygon.outlines, holds) % 2 == 1;
}

/// A place where two sides of a ring pass through each other.
std::optional<Point> self_crossing(const Outline& ring);

/// A ring's area, which is positive if it runs anticlockwise.
double signed_area(const Outline& ring);

/// Whether a ring's area is only rounding.
bool is_flat(const Outline& ring);

}  // namespace undula
