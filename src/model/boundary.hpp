// What each side of the domain does to waves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>

#include "grid/grid.hpp"
#include "walls/obstacles.hpp"

namespace undula {

enum Side { west, east, south, north };
inline constexpr std::array all_sides = {west, east, south, north};
inline constexpr std::array<std::string_view, 4> side_names = {"west", "east", "south", "north"};

/// A vertical wall.
struct Wall {
  Reflection reflection;
};

/// Waves leave here and come back through the opposite side. The grid's axis is periodic too.
struct Periodic {};

/// A strip along a wall, where the surface is drawn towards a target: the waves in a generation
/// zone, still water in an absorption zone. Those lie inside the domain. The zone of an open side
/// lies in the layer that is added outside it.
struct Zone {
  /// `none` is what `Site::zone` gives for a side that is no zone.
  enum class Type { none, generation, absorption, open };
  /// The rate of relaxation at the wall is this times sqrt(g h) / width, where h is the depth. It
  /// falls as a cube to the inner edge.
  static constexpr double rate_at_wall = 48;

  Type type = Type::none;
  double width = 0;           ///< In metres.
  double strength = 1;        ///< Scales the rate.
  bool is_flattened = false;  ///< The bed under it was levelled to the depth of its waves.
  double margin = 0;          ///< The metres of free water between an open side and its zone.

  [[nodiscard]] bool generates() const { return type == Type::generation || type == Type::open; }
  /// The metres of the domain that it takes up.
  [[nodiscard]] double width_inside() const { return type == Type::open ? 0 : width; }
  /// The number of nodes that are nearer to the wall than the zone's width.
  [[nodiscard]] int nodes(const Grid& grid, Side side) const {
    if (type == Type::none) return 0;
    const Axis& across = side == west || side == east ? grid.x : grid.y;
    const double cells = across.cells_within(side == west || side == south, width);
    return std::min(across.n, static_cast<int>(std::ceil(cells - 1e-6)));
  }
};

/// A wave maker, as a flow through a wall that stays in its place.
struct Paddle {
  /// The z in metres about which a flap turns, below still water. A piston has none.
  std::optional<double> hinge;
  /// The velocity in m/s at still water, into the tank, at any time. If it is empty, the paddle
  /// makes the model's trains and seas.
  std::function<double(double)> measured_velocity;
  /// The integral of that velocity over time, in metres. It is empty if the velocity is smooth.
  std::function<double(double)> measured_position;
  int order = 1;         ///< At 2 it makes the waves' harmonics and bound waves too.
  bool absorbs = false;  ///< It takes up whatever is not the sea that it makes.
};

using Boundary = std::variant<Wall, Periodic, Zone, Paddle>;

}  // namespace undula
