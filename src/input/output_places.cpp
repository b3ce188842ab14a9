#include "input/output_places.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "input/gaps.hpp"
#include "input/gis/place_file.hpp"
#include "input/sections.hpp"
#include "kernels/layout.hpp"
#include "walls/sites.hpp"

namespace undula::input {
namespace {

/// A share of the depth. A point meant to be on the bed may miss the grid's bed by this much.
constexpr double bed_slack = 1e-3;

/// `value` is along the grid.
template <class Blamed>
double inside(const Blamed& place, double value, const Grid& grid, char label,
              std::string_view noun) {
  const Axis& axis = label == 'x' ? grid.x : grid.y;
  // A place on the edge of a turned grid can only be typed to so many digits.
  const double rounding = (grid.frame.is_turned() ? 1e-5 : 1e-9) * axis.length();
  if (value >= axis.lower - rounding && value <= axis.upper + rounding) {
    return std::clamp(value, axis.lower, axis.upper);
  }
  if (grid.frame.is_turned()) {
    place.refuse(
        "lies outside the domain, at {} = {:.9g} along the turned grid, which runs from {} to {}. "
        "Give the {}'s place on the map.",
        label, value, axis.lower, axis.upper, noun);
  }
  const double shift = grid.frame.origin()[label == 'x' ? 0 : 1];
  place.refuse("{} = {} lies outside the domain. Move the {} to between {} and {}.", label,
               value + shift, noun, axis.lower + shift, axis.upper + shift);
}

/// `read` gives an item's x, y and z, which are written as `form`.
template <class Read>
std::vector<Gauge> read_places(const Entry& places, const Grid& grid, std::string_view noun,
                               std::string_view form, const Read& read) {
  std::vector<Gauge> found;
  for (const Entry& item : places.items()) {
    const std::string name = places.is_map() ? item.name() : std::to_string(found.size() + 1);
    if (name.empty()) places.refuse("has a {} with an empty name. Name it.", noun);
    if (places.is_list() && item.is_map()) {
      item.refuse("cannot be a section. To name the {}s, write `name: {}` with no dash before it.",
                  noun, form);
    }
    const auto [x, y, z] = read(item);
    found.push_back({name, inside(item, x, grid, 'x', noun), inside(item, y, grid, 'y', noun), z});
  }
  return found;
}

std::array<double, 3> read_position(const Entry& item, const Grid& grid) {
  const std::vector<double> at =
      grid.is_flume() ? item.numbers(2, 3, "[x, z]") : item.numbers(3, 3, "[x, y, z]");
  if (grid.is_flume() && grid.frame.is_identity() && at.size() == 3 && at[1] != 0) {
    item.refuse("has a y of {}, but a flume has no y. Write it as [x, z].", at[1]);
  }
  const auto [x, y] = point_on_grid(item, std::span(at).first(at.size() - 1), grid);
  return {x, y, at.back()};
}

/// The first of the nodes within `range`, and their number.
std::pair<int, int> nodes_within(const Entry& range, const Axis& axis) {
  if (!range.given()) return {0, axis.n};
  if (axis.n == 1) range.refuse("is given, but a flume has no y. Remove it.");
  const std::vector<double> ends = range.numbers(2, 2, "[lower, upper]");
  constexpr double slack = 1e-6;
  const auto place = [&](double position) { return (position - axis.lower) / axis.spacing(); };
  const double first = std::max(std::ceil(place(ends[0]) - slack), 0.0);
  const double last = std::min(std::floor(place(ends[1]) + slack), axis.n - 1.0);
  if (first > last) {
    range.refuse(
        "holds no node: they lie from {:g} to {:g}, {:g} m apart. Give [lower, upper] around some "
        "of them.",
        axis.lower, axis.node(axis.n - 1), axis.spacing());
  }
  return {static_cast<int>(first), static_cast<int>(last - first) + 1};
}

/// A paddle leaves a kink in the mirrored flow, which spoils the stencils that reach its wall. The
/// filter's is the widest.
int clear_nodes(const Model& model) {
  return model.numerics.filter_strength > 0 ? max_halo + 1 : model.site->grid.order / 2;
}

bool is_near_a_paddle(const Model& model, double x, double y) {
  const Grid& grid = model.site->grid;
  return std::ranges::any_of(std::array{west, east, south, north}, [&](Side side) {
    if (!model.site->paddle(side)) return false;
    const bool across_x = side == west || side == east;
    const Axis& axis = across_x ? grid.x : grid.y;
    const double wall = side == west || side == south ? axis.lower : axis.upper;
    return std::abs((across_x ? x : y) - wall) < (clear_nodes(model) - 1e-6) * axis.spacing();
  });
}

bool is_near_absorbing_wall(const Walls& walls, Point point) {
  const Grid& grid = walls.grid();
  return std::ranges::any_of(walls.absorbing(), [&](const AbsorbingNode& node) {
    const auto [i, j] = walls.graph().cell(node.id);
    const Point way = Point{grid.x.node(i), grid.y.node(j)} + node.to_wall - point;
    return std::hypot(way.x / grid.x.spacing(), way.y / grid.y.spacing()) < 1.99;
  });
}

/// "'a' lies", or "'a', 'b', 'c' and 7 more lie".
std::string subject_of(const Words& names) {
  constexpr std::size_t most = 3;
  std::vector<std::string> shown;
  for (std::size_t n = 0; n < std::min(most, names.size()); ++n)
    shown.push_back(in_quotes(names[n]));
  if (names.size() > most) shown.push_back(fmt::format("{} more", names.size() - most));
  return listed(Words(shown.begin(), shown.end()), "and") + (names.size() == 1 ? " lies" : " lie");
}

/// Blames a file's row or point, as an Entry does a key.
struct Row {
  std::string place;

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) const {
    throw InputError(place + ": " + fmt::format(message, std::forward<Args>(args)...));
  }
};

}  // namespace

std::vector<Gauge> read_gauge_file(const Entry& root, const Grid& grid) {
  const Entry file = root["output"]["gauges"]["file"];
  const PlaceFile read = read_points(root, root["output"]["gauges"], grid);
  const Shapes& shapes = read.shapes;
  if (!read.has_y && !grid.is_flume()) {
    file.refuse("{} has no column of y. Give each gauge an x and a y.", file.text());
  }
  if (shapes.points.size() > limits::places) {
    file.refuse("has {} points, and the limit is {}. Use fewer.", shapes.points.size(),
                limits::places);
  }
  std::set<std::string> taken;
  std::vector<Gauge> gauges;
  for (std::size_t n = 0; n < shapes.points.size(); ++n) {
    const Row row{read.is_table ? fmt::format("{}:{}", file.text(), read.lines[n])
                                : fmt::format("{}: point {}", file.text(), n + 1)};
    const std::string name = shapes.names.empty() ? std::to_string(n + 1) : shapes.names[n];
    if (name.empty() || !taken.insert(name).second) {
      row.refuse("the name {} is empty or taken. Give each gauge its own.", in_quotes(name));
    }
    const auto [x, y] =
        point_on_grid(file, std::span(shapes.points[n]).first(read.has_y ? 2 : 1), grid);
    gauges.push_back(
        {name, inside(row, x, grid, 'x', "gauge"), inside(row, y, grid, 'y', "gauge")});
  }
  file.tell_reading("{}; {} gauge{}, from {}", shapes.source, gauges.size(),
                    gauges.size() == 1 ? "" : "s", in_quotes(gauges[0].name));
  return gauges;
}

std::vector<Gauge> read_gauges(const Entry& places, const Grid& grid, std::string_view noun) {
  return read_places(places, grid, noun, "[x, y]", [&](const Entry& item) {
    const auto [x, y] = read_point(item, grid, false);
    return std::array{x, y, 0.0};
  });
}

std::vector<Gauge> read_flow_points(const Entry& places, const Model& model) {
  const Grid& grid = model.site->grid;
  std::vector<Gauge> points =
      read_places(places, grid, "point", grid.is_flume() ? "[x, z]" : "[x, y, z]",
                  [&](const Entry& item) { return read_position(item, grid); });
  const std::vector<Entry> items = places.items();
  for (std::size_t n = 0; n < points.size(); ++n) {
    const double depth =
        value_at(grid, model.site->walls.get(), model.site->depth, {points[n].x, points[n].y});
    if (std::isnan(depth) || points[n].z >= -depth * (1 + bed_slack)) continue;
    items[n].refuse("z = {} lies under the bed, which is at z = {:.6g} there. Raise the point.",
                    points[n].z, -depth);
  }
  return points;
}

Patch read_region(const Entry& region, const Grid& grid) {
  const auto [i0, nx] = nodes_within(region["x"], grid.x);
  const auto [j0, ny] = nodes_within(region["y"], grid.y);
  return {i0, j0, nx, ny};
}

void advise_on_dry_places(const Entry& output, const Model& model, const OutputPlan& plan) {
  if (!model.site->walls) return;
  const auto advise = [&](const Entry& entry, const std::vector<Gauge>& places, auto is_astray,
                          std::string_view what) {
    Words names;
    for (const Gauge& place : places) {
      if (is_astray(Point{place.x, place.y})) names.push_back(place.name);
    }
    if (!names.empty()) entry.warn("{} {}", subject_of(names), what);
  };
  const auto is_dry = [&](Point at) {
    return footing_of(model.site->walls.get(), at) == Footing::dry;
  };
  const auto is_astride = [&](Point at) { return is_on_thin_wall(*model.site->walls, at); };
  const auto is_by_absorber = [&](Point at) {
    return is_near_absorbing_wall(*model.site->walls, at) && !is_dry(at);
  };
  for (const auto& [entry, places] : {std::pair(output["gauges"], &plan.gauges),
                                      {output["kinematics"]["points"], &plan.points},
                                      {output["kinematics"]["columns"], &plan.columns}}) {
    advise(entry, *places, is_dry,
           "on land or in a structure, where the result holds NaN. For values, choose a place in "
           "the water or on a wall's face.");
    advise(entry, *places, is_astride,
           "on a thin wall, and could be on either side. Choose a place a hundredth of a cell or "
           "more towards the side that you mean.");
    if (places == &plan.gauges) continue;
    advise(entry, *places, is_by_absorber,
           "within two cells of a wall that absorbs, where the water flows on through it as at no "
           "real one. Choose a place further out.");
  }
}

void advise_on_paddles(const Entry& output, const Model& model, const OutputPlan& plan) {
  const auto advise = [&](const Entry& entry, const std::vector<Gauge>& places) {
    const auto is_near = [&](const Gauge& at) { return is_near_a_paddle(model, at.x, at.y); };
    if (std::ranges::none_of(places, is_near)) return;
    entry.warn(
        "reaches a paddle, beside which the grid cannot follow velocity and acceleration. "
        "Keep {} spacings of the grid away from it.",
        clear_nodes(model));
  };
  advise(output["kinematics"]["points"], plan.points);
  advise(output["kinematics"]["columns"], plan.columns);
  const auto [i0, j0, nx, ny] = plan.volume;
  if (nx == 0) return;
  const Grid& grid = model.site->grid;
  advise(output["volume"], {{"", grid.x.node(i0), grid.y.node(j0)},
                            {"", grid.x.node(i0 + nx - 1), grid.y.node(j0 + ny - 1)}});
}

}  // namespace undula::input
