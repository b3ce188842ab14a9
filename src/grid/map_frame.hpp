// Where a grid lies on the map.
#pragma once

#include <array>
#include <cmath>

namespace undula {

/// Converts between the map, on which users give places and directions, and the grid's axes.
class MapFrame {
 public:
  using Point = std::array<double, 2>;

  MapFrame() = default;
  /// The grid's (0, 0) lies at `origin`, and its x axis `rotation` radians anticlockwise from the
  /// map's.
  MapFrame(Point origin, double rotation)
      : origin_(origin), rotation_(rotation), cos_(std::cos(rotation)), sin_(std::sin(rotation)) {}

  [[nodiscard]] Point origin() const { return origin_; }
  [[nodiscard]] double rotation() const { return rotation_; }
  [[nodiscard]] bool is_turned() const { return rotation_ != 0; }
  [[nodiscard]] bool is_identity() const { return !is_turned() && origin_ == Point{}; }

  [[nodiscard]] Point to_map(Point point) const {
    const auto [x, y] = vector_to_map(point);
    return {origin_[0] + x, origin_[1] + y};
  }
  [[nodiscard]] Point to_grid(Point point) const {
    return vector_to_grid({point[0] - origin_[0], point[1] - origin_[1]});
  }
  [[nodiscard]] Point vector_to_map(Point vector) const {
    return {cos_ * vector[0] - sin_ * vector[1], sin_ * vector[0] + cos_ * vector[1]};
  }
  [[nodiscard]] Point vector_to_grid(Point vector) const {
    return {cos_ * vector[0] + sin_ * vector[1], cos_ * vector[1] - sin_ * vector[0]};
  }
  [[nodiscard]] double direction_to_map(double radians) const { return radians + rotation_; }

 private:
  Point origin_{};
  double rotation_ = 0;
  double cos_ = 1;
  double sin_ = 0;
};

}  // namespace undula
