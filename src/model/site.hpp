// The place in which the waves run: its grid, bed, walls and sides.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "grid/formula.hpp"
#include "grid/grid.hpp"
#include "model/boundary.hpp"
#include "walls/walls.hpp"

namespace undula {

struct Site {
  Grid grid;
  std::string crs_name;  ///< The map's coordinate system, or empty if it has none.
  std::string crs_wkt;
  double gravity = 9.81;  ///< In m/s².
  double density = 1025;  ///< In kg/m³.
  /// The still-water depth in metres at every column. It is positive: on land and in structures it
  /// is the water's greatest.
  std::vector<double> depth;
  Formula uplift;  ///< The rise of the bed above `depth`, in metres.
  /// The least depth in metres that the uplift leaves, by a sample. Only defaults and advice use
  /// it.
  double least_lifted_depth = std::numeric_limits<double>::infinity();
  std::shared_ptr<const Walls> walls;  ///< Null if the domain's sides, which reflect, are all.
  std::array<Boundary, 4> sides;       ///< Indexed by `Side`. Opposite zones do not overlap.

  [[nodiscard]] Zone zone(int side) const {
    const Zone* zone = std::get_if<Zone>(&sides.at(side));
    return zone != nullptr ? *zone : Zone{};
  }
  /// Null if the side is no paddle.
  [[nodiscard]] const Paddle* paddle(int side) const {
    return std::get_if<Paddle>(&sides.at(side));
  }
  template <class Kind>
  [[nodiscard]] bool has_side() const {
    const auto is_one = [](const Boundary& side) { return std::holds_alternative<Kind>(side); };
    return std::ranges::any_of(sides, is_one);
  }
  [[nodiscard]] bool has_generation_zone() const {
    const auto generates = [&](Side side) { return zone(side).type == Zone::Type::generation; };
    return std::ranges::any_of(all_sides, generates);
  }

  [[nodiscard]] bool has_land() const { return walls && walls->has_land(); }
  [[nodiscard]] bool is_wet(std::size_t column) const { return !walls || walls->is_wet(column); }
  [[nodiscard]] double water_area() const { return walls ? walls->water_area() : grid.area(); }
  /// Whether water may flow through a wall.
  [[nodiscard]] bool has_open_walls() const {
    return has_side<Paddle>() || (walls && !walls->absorbing().empty());
  }
};

}  // namespace undula
