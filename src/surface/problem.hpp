// All that the numerics need to know of a case.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "grid/formula.hpp"
#include "grid/grid.hpp"
#include "laplace/options.hpp"
#include "walls/walls.hpp"
#include "waves/plane_wave.hpp"
#include "waves/sea.hpp"
#include "waves/wave_source.hpp"
#include "waves/wave_train.hpp"

namespace undula {

/// A strip along a wall, inside the domain, where the surface is drawn towards a target: the waves
/// in a generation zone, still water in an absorption zone.
struct Zone {
  enum class Type { none, generation, absorption };
  /// Times sqrt(g h) / width. The rate falls as a cube to the inner edge.
  static constexpr double rate_at_wall = 24;

  Type type = Type::none;
  double width = 0;
  double strength = 1;  ///< Scales the rate.

  /// Those nearer to the wall than its width.
  [[nodiscard]] int nodes(const Axis& across) const {
    if (type == Type::none) return 0;
    return std::min(across.n, static_cast<int>(std::ceil(width / across.spacing() - 1e-6)));
  }
};

/// A wave maker, as a flow through a wall that stays in its place.
struct Paddle {
  /// The z about which a flap turns, below still water. A piston has none.
  std::optional<double> hinge;
  /// Its velocity at still water, into the tank, at any time. If empty, it makes the problem's
  /// trains and seas by linear theory.
  std::function<double(double)> measured_velocity;
  /// The integral of that velocity over time, in metres.
  std::function<double(double)> measured_position;
};

/// Indexes `Problem::zones` and `Problem::paddles`.
enum Side { west, east, south, north };
inline constexpr std::array<std::string_view, 4> side_names = {"west", "east", "south", "north"};

struct Problem {
  Grid grid;
  double gravity = 9.81;
  double density = 1025;
  /// Positive, at every column. On land and in structures it is the water's greatest.
  std::vector<double> depth;
  std::shared_ptr<const Walls> walls;  ///< Null if the domain's sides, which reflect, are all.
  std::vector<WaveTrain> waves;
  std::vector<Sea> seas;
  std::vector<std::shared_ptr<const PlaneWave>> plane_waves;
  std::vector<WaveSource> sources;  ///< Describes those three, in the order of the case's trains.
  std::array<std::optional<Paddle>, 4> paddles;
  std::array<Zone, 4> zones;        ///< Opposite zones do not overlap.
  std::vector<double> initial_eta;  ///< At every column, or empty for zero.
  std::vector<double> initial_phi;  ///< At every column, or empty for zero.
  bool starts_with_seas = false;    ///< The solver adds `seas` and `plane_waves` to those two.
  /// Uniform, along the grid's axes. The bed and every wall run along it, but those behind zones.
  Point current;
  Formula pressure;  ///< On the surface, in Pa.
  Formula uplift;    ///< Of the bed above `depth`.
  /// The least depth that it leaves, by a sample. Only defaults and advice go by it.
  double least_lifted_depth = std::numeric_limits<double>::infinity();
  double time_step = 0;
  SolverOptions solver;
  double filter_strength = 1;  ///< Scales the filter's damping; 0 turns it off.
  bool breaking = true;

  [[nodiscard]] bool has_paddles() const {
    return std::ranges::any_of(paddles, [](const auto& paddle) { return paddle.has_value(); });
  }
  [[nodiscard]] bool has_land() const { return walls && walls->has_land(); }
  [[nodiscard]] bool is_wet(std::size_t column) const { return !walls || walls->is_wet(column); }
  [[nodiscard]] double water_area() const { return walls ? walls->water_area() : grid.area(); }
  /// Whether water may flow through a wall.
  [[nodiscard]] bool has_open_walls() const {
    return has_paddles() || (walls && !walls->absorbing().empty());
  }
  /// Whether nothing adds energy or takes it away.
  [[nodiscard]] bool is_closed() const {
    const auto is_wall = [](const Zone& zone) { return zone.type == Zone::Type::none; };
    return std::ranges::all_of(zones, is_wall) && !has_open_walls() && !pressure && !uplift;
  }
};

}  // namespace undula
