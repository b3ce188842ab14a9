// A position in plan, or the vector from one to another.
#pragma once

#include <cmath>

namespace undula {

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
  friend bool operator==(Point a, Point b) = default;
  Point& operator+=(Point other) { return *this = *this + other; }

  [[nodiscard]] double dot(Point other) const { return x * other.x + y * other.y; }
  /// Positive if `other` points to the left of this.
  [[nodiscard]] double cross(Point other) const { return x * other.y - y * other.x; }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
};

}  // namespace undula
