#include "model/geometry.hpp"

#include <fmt/format.h>

namespace undula {

namespace {

template <class Value>
NodePeak steepest_of(const Site& site, const Value& value, int reach) {
  const Grid& grid = site.grid;
  return highest_node(grid, [&](int i, int j, std::size_t column) {
    const auto slope = [&](int di, int dj, double run) {
      if (i < reach * di || j < reach * dj) return 0.0;
      for (int cell = 0; cell < reach; ++cell) {
        if (!is_joined_behind(site, i - cell * di, j - cell * dj, dj)) return 0.0;
      }
      return (value(column) - value(grid.index(i - reach * di, j - reach * dj))) / run;
    };
    return std::hypot(slope(1, 0, grid.x.way(i - reach, i)), slope(0, 1, grid.y.way(j - reach, j)));
  });
}

}  // namespace

NodePeak steepest_node(const Site& site, const std::vector<double>& field, int reach) {
  return steepest_of(
      site, [&](std::size_t column) { return field[column]; }, reach);
}

double steepest_bed(const Site& site, double level) {
  const auto under_water = [&](std::size_t column) { return std::max(site.depth[column], -level); };
  return steepest_of(site, under_water, 1).value;
}

std::size_t column_at(const Grid& grid, int i, int j) {
  return grid.index(image_of(i, grid.x), grid.is_flume() ? 0 : image_of(j, grid.y));
}

double spacing_near(const Axis& axis, double coordinate) {
  return axis.spacing(
      static_cast<int>(std::clamp(std::round(axis.place_of(coordinate)), 0.0, axis.n - 1.0)));
}

std::string position_of(const Grid& grid, Point point, std::string_view unit) {
  const auto [x, y] = grid.frame.to_map({point.x, point.y});
  if (grid.is_flume() && !grid.frame.is_turned()) return fmt::format("x = {:.9g}{}", x, unit);
  return fmt::format("x = {:.9g}{}, y = {:.9g}{}", x, unit, y, unit);
}

std::string position_of(const Grid& grid, std::size_t column) {
  return position_of(grid, node_at(grid, static_cast<int>(column % grid.x.n),
                                   static_cast<int>(column / grid.x.n)));
}

std::string position_of(const Grid& grid, const ForcingFigures::Peak& peak) {
  return fmt::format("{}, t = {:.6g} s", position_of(grid, peak.column), peak.time);
}

double distance_from(const Grid& grid, Side side, Point point) {
  const double at = ends_x(side) ? point.x : point.y;
  return is_lower(side) ? at - axis_across(grid, side).lower : axis_across(grid, side).upper - at;
}

bool makes_waves(const Site& site, Side side) {
  const Paddle* paddle = site.paddle(side);
  return site.zone(side).generates() || (paddle && !paddle->measured_velocity);
}

void for_nodes_along(const Grid& grid, Side side, double width,
                     const std::function<void(std::size_t, double)>& visit) {
  const Axis& across = axis_across(grid, side);
  const Axis& along = ends_x(side) ? grid.y : grid.x;
  const int edge = is_lower(side) ? 0 : across.n - 1;
  for (int a = edge; a >= 0 && a < across.n; a += is_lower(side) ? 1 : -1) {
    if (std::abs(across.node(a) - across.node(edge)) > width + 1e-6 * across.spacing(a)) return;
    for (int b = 0; b < along.n; ++b) {
      visit(ends_x(side) ? grid.index(a, b) : grid.index(b, a),
            across.cell_width(a) * along.cell_width(b));
    }
  }
}

DepthSummary depth_along(const Site& site, Side side, double width) {
  std::vector<double> depths;
  double excess = 0;  // over the first depth, so that the mean of a flat bed is exact
  double area = 0;
  const double spacing = axis_across(site.grid, side).least_spacing();
  // The fringe of a moving shore is no water for waves.
  const double fringe = site.has_moving_shore ? std::ranges::max(site.depth) / 100 : 0;
  for (; depths.empty(); width = std::max(1.5 * width, width + spacing)) {
    for_nodes_along(site.grid, side, width, [&](std::size_t column, double cell) {
      // Before the site has walls, only the depth tells land from water.
      if (!site.is_wet(column) || !(site.depth[column] > fringe)) return;
      depths.push_back(site.depth[column]);
      excess += cell * (depths.back() - depths.front());
      area += cell;
    });
  }
  const auto [least, greatest] = std::ranges::minmax(depths);
  return {.least = least, .mean = depths.front() + excess / area, .greatest = greatest};
}

DepthSummary depth_overall(const Site& site) {
  return depth_along(site, south, site.grid.y.length());
}

}  // namespace undula
