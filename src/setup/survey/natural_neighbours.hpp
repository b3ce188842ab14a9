// Sibson's interpolation by natural neighbours, which is exact on a plane and never leaves the
// range of the soundings.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "grid/point.hpp"
#include "setup/survey/triangulation.hpp"

namespace undula::input {

/// A place and its depth.
using Sounding = std::pair<WholePoint, double>;

inline Point offset(WholePoint to, WholePoint from) {
  return {static_cast<double>(to[0] - from[0]), static_cast<double>(to[1] - from[1])};
}

inline double squared(Point a) {
  return a.dot(a);
}

/// Soundings and their triangles. Only one thread may use them at a time.
class NaturalNeighbours {
 public:
  /// Soundings at one place become their mean.
  explicit NaturalNeighbours(std::vector<Sounding> soundings);

  [[nodiscard]] const std::vector<WholePoint>& points() const { return points_; }
  [[nodiscard]] const std::vector<double>& depths() const { return depths_; }
  /// There are no triangles if the soundings lie on one line.
  [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }

  [[nodiscard]] std::array<Point, 3> corners_from(const Triangle& triangle, WholePoint from) const {
    const auto [a, b, c] = triangle.corners;
    return {offset(points_[a], from), offset(points_[b], from), offset(points_[c], from)};
  }

  /// The triangle that holds the point, or -1 outside the soundings' hull.
  [[nodiscard]] int locate(WholePoint point) const;
  /// The depth on the plane through the corners of any triangle.
  [[nodiscard]] double on_plane(WholePoint point, int triangle) const;
  /// The depth at a point of the triangle. It is not finite on the hull or on a sounding.
  [[nodiscard]] double interpolate(WholePoint point, int triangle) const;

 private:
  bool find_cavity(WholePoint point, int triangle, std::size_t most) const;
  [[nodiscard]] double weigh_cavity(WholePoint point) const;
  void note_least_distance(const Triangle& triangle, int side) const;
  [[nodiscard]] std::unique_ptr<NaturalNeighbours> thin_lines() const;

  std::vector<WholePoint> points_;
  std::vector<double> depths_;
  std::vector<Triangle> triangles_;
  mutable int last_ = 0;  ///< Points come in rows, so each search starts where the last ended.
  mutable std::vector<int> cavity_;
  mutable std::vector<std::uint8_t> is_in_cavity_;                     ///< One flag to a triangle.
  mutable std::optional<std::unique_ptr<NaturalNeighbours>> thinned_;  ///< Made when first used.
  /// The distance from each point within which `thinned_` must not be used.
  mutable std::vector<float> least_distances_;
};

}  // namespace undula::input
