// The sections `domain` and `grid`.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "grid/sigma.hpp"
#include "input/gis/map.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

Axis read_range(const Entry& entry) {
  const std::vector<double> ends = entry.numbers(2, 2, "[lower, upper]");
  if (!(ends[0] < ends[1] && std::isfinite(ends[1] - ends[0]))) {
    entry.refuse("cannot run from {} to {}. Write it as [lower, upper].", ends[0], ends[1]);
  }
  if (std::max(-ends[0], ends[1]) > limits::metres || ends[1] - ends[0] < 1 / limits::metres) {
    entry.refuse("from {} to {} m is out of all proportion. Check its units.", ends[0], ends[1]);
  }
  return {.lower = ends[0], .upper = ends[1], .n = 2};
}

int nodes_for_spacing(const Entry& entry, const Axis& axis) {
  const double spacing = entry.positive();
  const double intervals = std::round(axis.length() / spacing);
  const double nodes = axis.periodic ? intervals : intervals + 1;
  if (nodes < 2 || nodes > limits::nodes_along_axis) {
    entry.refuse("{} m gives {:g} nodes over {:g} m, where 2 to {} are needed. Change the spacing.",
                 spacing, nodes, axis.length(), limits::nodes_along_axis);
  }
  const double actual = axis.length() / intervals;
  if (std::abs(actual / spacing - 1) > 0.01) {
    entry.warn(
        "{} m does not divide {:g} m, so the spacing is {:g} m. Give a spacing that does, or the "
        "number of nodes.",
        spacing, axis.length(), actual);
  }
  return static_cast<int>(nodes);
}

int read_count(const Entry& grid, const std::string& label, const Axis& axis) {
  const Entry count = grid["n" + label];
  const Entry size = grid.either("n" + label, "d" + label);
  if (!size.given()) {
    size.refuse("is missing. Give the number of nodes n{0}, or their spacing d{0} in metres.",
                label);
  }
  if (!count.given()) {
    count.set(nodes_for_spacing(size, axis));
    size.erase();
  }
  if (label == "y" && count.number() == 1) {
    count.refuse(
        "must be at least 2, because the domain has a y range. For a flume, leave out both "
        "domain.y and grid.ny.");
  }
  return count.integer(2, limits::nodes_along_axis);
}

void read_levels(const Entry& section, Grid& grid) {
  const Entry levels = section["nz"].or_default(grid.nz);
  if (levels.number() < grid.order) {
    levels.refuse("{} levels are too few for order {}. Give at least {}, or lower grid.order.",
                  levels.number(), grid.order, grid.order);
  }
  grid.nz = levels.integer(grid.order, Grid::max_levels);
  const Entry stretch = section["stretch"].or_default(grid.stretch);
  grid.stretch = stretch.non_negative();
  if (const double most = greatest_stretch(grid.nz, grid.order); grid.stretch > most) {
    stretch.refuse("can be at most {} with {} levels at order {}. Lower it{}.", most, grid.nz,
                   grid.order, grid.nz < 13 ? ", or raise grid.nz to 13" : "");
  }
}

}  // namespace

MapFrame read_frame(const Entry& root) {
  const Entry origin = root["domain"]["origin"];
  const Entry rotation = root["domain"]["rotation"];
  const std::vector<double> at =
      origin.given() ? origin.numbers(2, 2, "[east, north]") : std::vector<double>(2);
  const double degrees = rotation.given() ? std::remainder(rotation.number(), 360) : 0;
  return {{at[0], at[1]}, degrees * (std::numbers::pi / 180)};
}

Grid read_domain(const Entry& root) {
  Grid grid;
  grid.frame = read_frame(root);
  grid.x = read_range(root["domain"]["x"]);
  if (const Entry y = root["domain"]["y"]; y.given()) grid.y = read_range(y);

  const Entry order = root["grid"]["order"].or_default(grid.order);
  const double value = order.number();
  if (value != 2 && value != 4 && value != 6 && value != 8) {
    order.refuse("cannot be {}. Use 2, 4, 6 or 8.", value);
  }
  grid.order = static_cast<int>(value);
  return grid;
}

void read_map(const Entry& root, Draft& result) {
  const std::optional<Crs> map = read_map_crs(root);
  if (!map) return;
  result.site->crs_name = map->name;
  result.site->crs_wkt = map->wkt;
  const Grid& grid = result.site->grid;
  const auto [x, y] =
      grid.frame.to_map({(grid.x.lower + grid.x.upper) / 2, (grid.y.lower + grid.y.upper) / 2});
  if (is_mirrored(*map, x, y)) {
    root["domain"]["crs"].refuse(
        "{} shows the Earth mirrored, so directions would count the wrong way round. Give another, "
        "such as the site's UTM zone, and the domain in its coordinates.",
        map->name);
  }
  const double distortion = distortion_at(*map, x, y);
  if (distortion <= 0.005) return;
  root["domain"]["crs"].warn(
      "{} in the middle of the domain, at [{:.9g}, {:.9g}]. Choose a system that is made for the "
      "site, such as its UTM zone, and give the domain in its coordinates.",
      std::isnan(distortion)
          ? map->name + " does not reach the Earth"
          : fmt::format("lengths on {} are off by {:.3g}%", map->name, 100 * distortion),
      x, y);
}

void read_nodes(const Entry& root, Grid& grid) {
  const Entry section = root["grid"];
  read_levels(section, grid);
  grid.x.n = read_count(section, "x", grid.x);
  if (!grid.is_flume()) {
    grid.y.n = read_count(section, "y", grid.y);
  } else if (const Entry size = section.either("ny", "dy");
             size.given() && (size.name() == "dy" || size.number() != 1)) {
    size.refuse("has no use in a flume. Remove it, or give domain.y to make a basin.");
  }
  if (static_cast<double>(grid.columns()) * grid.nz > limits::grid_points) {
    section.refuse("{} x {} x {} points fit no machine. Use fewer.", grid.x.n, grid.y.n, grid.nz);
  }
}

std::array<double, 2> point_on_grid(const Entry& entry, std::span<const double> on_map,
                                    const Grid& grid) {
  const MapFrame& frame = grid.frame;
  if (on_map.size() == 1 && frame.is_turned()) {
    entry.refuse("needs both x and y on the map, because the grid is turned.");
  }
  const auto [x, y] =
      frame.to_grid({on_map[0], on_map.size() == 1 ? frame.origin()[1] : on_map[1]});
  if (!grid.is_flume()) return {x, y};
  if (frame.is_identity() && y != 0) {
    entry.refuse(
        "has a y of {}, but a flume has no y. Write it as [x], with a decimal point and not a "
        "decimal comma.",
        y);
  }
  if (std::abs(y) > 0.01 * grid.x.length()) {
    const auto [east, north] = frame.to_map({x, 0});
    entry.refuse("lies {:.4g} m beside the flume. Its nearest point is [{:.10g}, {:.10g}].",
                 std::abs(y), east, north);
  }
  return {x, 0};
}

std::array<double, 2> read_point(const Entry& entry, const Grid& grid, bool y_optional) {
  const std::vector<double> point =
      entry.numbers(grid.is_flume() || y_optional ? 1 : 2, 2, grid.is_flume() ? "[x]" : "[x, y]");
  if (point.size() == 1 && !grid.is_flume()) entry.append(grid.frame.origin()[1]);
  return point_on_grid(entry, point, grid);
}

}  // namespace undula::input
