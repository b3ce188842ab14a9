// The key `current`, and what contradicts it.
#include <algorithm>
#include <cmath>

#include "input/fields.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

/// Of the speed: the rounding of a direction that was typed for a turned grid.
constexpr double slack = 1e-3;
/// In m/s. Far beyond any sea.
constexpr double fastest = 1e3;

/// The current of the same speed along a side, on the map.
std::string along_side(const Model& model, Side side, double speed) {
  const bool runs_along_y = side == west || side == east;
  const double part =
      std::copysign(speed, runs_along_y ? model.sea.current.y : model.sea.current.x);
  const auto [u, v] =
      model.site->grid.frame.vector_to_map({runs_along_y ? 0 : part, runs_along_y ? part : 0});
  return fmt::format("[{:.5g}, {:.5g}]", u + 0.0, v + 0.0);
}

/// The part of the current across a side, or zero if that is a wall which it all but follows.
double through_side(const Entry& root, const Model& model, Side side, double across, double speed) {
  if (axis_across(model.site->grid, side).periodic ||
      model.site->zone(side).type != Zone::Type::none) {
    return across;
  }
  if (std::abs(across) <= slack * speed) return 0;
  const Entry entry = side_entry(root, side);
  if (!entry.given()) {
    root["current"].refuse(
        "crosses the flume at {:.4g} m/s. Turn it along the flume, as {}, or give domain.y to make "
        "a basin.",
        std::abs(across), along_side(model, side, speed));
  }
  root["current"].refuse(
      "flows at {:.4g} m/s through the {} side, which is a {}. Make that side periodic or a "
      "generation or absorption zone, or turn the current along it, as {}.",
      std::abs(across), entry.name(), entry["type"].word(), along_side(model, side, speed));
}

/// Per metre along the current, from the next node in the water.
double bed_slope(const Model& model, int i, int j, Point way) {
  const Grid& grid = model.site->grid;
  const auto along = [&](int di, int dj, double spacing) {
    if (i + di >= grid.x.n || j + dj >= grid.y.n) {
      if (i < di || j < dj) return 0.0;
      di = -di;
      dj = -dj;
    }
    const std::size_t next = grid.index(i + di, j + dj);
    if (!model.site->is_wet(next)) return 0.0;
    return (model.site->depth[next] - model.site->depth[grid.index(i, j)]) / ((di + dj) * spacing);
  };
  return way.x * along(1, 0, grid.x.spacing()) + way.y * along(0, 1, grid.y.spacing());
}

/// Whether as much of the current leaves a node's cell as enters it.
bool passes_walls(const Walls& walls, int i, int j, Point way) {
  return std::abs(way.x * (walls.opening(i, j, 0) - walls.opening(i - 1, j, 0))) +
             std::abs(way.y * (walls.opening(i, j, 1) - walls.opening(i, j - 1, 1))) <=
         slack;
}

/// Their ends change the cells, but not the flow.
bool are_thin_and_along(const Obstacles& obstacles, Point way) {
  const auto is_along = [&](const Outline& line) {
    return std::ranges::all_of(line, [&](Point corner) {
      const Point from_start = corner - line.front();
      return std::abs(way.cross(from_start)) <= slack * from_start.length();
    });
  };
  return obstacles.shore.empty() &&
         std::ranges::all_of(obstacles.structures, [&](const Structure& one) {
           return one.is_thin && std::ranges::all_of(one.outlines, is_along);
         });
}

}  // namespace

void read_current(const Entry& root, Draft& model) {
  const Entry entry = root["current"];
  if (!entry.given()) return;
  const Grid& grid = model.site->grid;
  const bool is_along_x = grid.is_flume() && !grid.frame.is_turned();
  const std::vector<double> given = entry.numbers(is_along_x ? 1 : 2, 2, "[u, v]");
  const auto [u, v] = grid.frame.vector_to_grid({given[0], given.size() > 1 ? given[1] : 0});
  const double speed = std::hypot(u, v);
  if (speed > fastest) entry.refuse("is {:g} m/s. Check its units.", speed);
  model.sea.current = {u, v};
  for (const Side side : {west, east, south, north}) {
    double& across = side == west || side == east ? model.sea.current.x : model.sea.current.y;
    across = through_side(root, model, side, across, speed);
  }
}

void check_current(const Entry& root, const Model& model) {
  if (model.sea.current.length() == 0) return;
  const Entry entry = root["current"];
  if (model.site->uplift) {
    entry.refuse("cannot be uniform over a bed that moves. Remove it or bathymetry.uplift.");
  }
  const Grid& grid = model.site->grid;
  const Point way = (1 / model.sea.current.length()) * model.sea.current;
  const double path = std::abs(way.x) * grid.x.length() + std::abs(way.y) * grid.y.length();
  const bool is_clear =
      !model.site->walls || are_thin_and_along(model.site->walls->obstacles(), way);
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      const std::size_t column = grid.index(i, j);
      if (!model.site->is_wet(column)) continue;
      if (!is_clear && !passes_walls(*model.site->walls, i, j, way)) {
        entry.refuse(
            "cannot be uniform, as it runs into land or a structure near {}. Remove one or the "
            "other: only straight walls along the current and the grid leave it as it is.",
            position_of(grid, column));
      }
      const double slope = std::abs(bed_slope(model, i, j, way));
      if (slope * path <= slack * model.site->depth[column]) continue;
      entry.refuse(
          "cannot be uniform, as the bed has a slope of {:.2g} along it at {}. Give a flat bed, or "
          "turn the current along its contours.",
          slope, position_of(grid, column));
    }
  }
}

}  // namespace undula::input
