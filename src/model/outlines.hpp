// The plane geometry with which outlines are checked.
#pragma once

#include <optional>
#include <span>

#include "walls/obstacles.hpp"

namespace undula {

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

/// A place where two sides of a ring pass through each other.
std::optional<Point> self_crossing(const Outline& ring);

/// A ring's area, which is positive if it runs anticlockwise.
double signed_area(const Outline& ring);

/// Whether a ring's area is only rounding.
bool is_flat(const Outline& ring);

}  // namespace undula
