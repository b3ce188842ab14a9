// The places at which outputs are taken.
#include <set>

#include "setup/files/place_file.hpp"
#include "setup/steps.hpp"
#include "walls/sites.hpp"

namespace undula::input {
namespace {

/// The share of the depth by which a point that is meant to be on the bed may miss the grid's.
constexpr double bed_slack = 1e-3;

/// Moves a place that is outside the domain only by rounding onto its edge. Of any other it returns
/// what is wrong, and of one inside nothing.
std::optional<std::string> bring_inside(Gauge& place, const Grid& grid, std::string_view noun) {
  for (const int n : {0, 1}) {
    const Axis& axis = n == 0 ? grid.x : grid.y;
    double& value = n == 0 ? place.x : place.y;
    // A place on the edge of a turned grid can only be typed to so many digits.
    const double rounding = (grid.frame.is_turned() ? 1e-5 : 1e-9) * axis.length();
    if (value >= axis.lower - rounding && value <= axis.upper + rounding) {
      value = std::clamp(value, axis.lower, axis.upper);
    } else if (grid.frame.is_turned()) {
      return fmt::format(
          "lies outside the domain, at {} = {:.9g} along the turned grid, which runs from {} to "
          "{}. Give the {}'s place on the map.",
          "xy"[n], value, axis.lower, axis.upper, noun);
    } else {
      const double shift = grid.frame.origin()[n];
      return fmt::format("{} = {} lies outside the domain. Move the {} to between {} and {}.",
                         "xy"[n], value + shift, noun, axis.lower + shift, axis.upper + shift);
    }
  }
  return {};
}

/// `locate` gives an item's x, y and z, which are written as `form`.
std::vector<Gauge> places_of(List<Numbers>& key, const Grid& grid, std::string_view noun,
                             std::string_view form, const std::function<Gauge(Numbers&)>& locate) {
  if (!key.given()) key.refuse("is missing. Give {}.", key.meaning());
  std::vector<Gauge> found;
  for (Numbers& item : key.items()) {
    if (item.name().empty()) key.refuse("has a {} with an empty name. Name it.", noun);
    if (key.is_list() && item.is_map()) {
      item.refuse("cannot be a section. To name the {}s, write `name: {}` with no dash before it.",
                  noun, form);
    }
    Gauge& place = found.emplace_back(locate(item));
    place.name = key.is_map() ? item.name() : std::to_string(found.size());
    if (const auto fault = bring_inside(place, grid, noun)) item.refuse("{}", *fault);
  }
  return found;
}

/// The first of the nodes within `range`, and their number.
std::pair<int, int> nodes_within(Numbers& range, const Axis& axis) {
  if (!range.given()) return {0, axis.n};
  if (axis.n == 1) range.refuse("is given, but a flume has no y. Remove it.");
  constexpr double slack = 1e-6;
  const double first = std::max(std::ceil(axis.place_of(range()[0]) - slack), 0.0);
  const double last = std::min(std::floor(axis.place_of(range()[1]) + slack), axis.n - 1.0);
  if (first <= last) return {static_cast<int>(first), static_cast<int>(last - first) + 1};
  range.refuse(
      "holds no node: they lie from {:g} to {:g}, {:g} m apart. Give [lower, upper] around some of "
      "them.",
      axis.lower, axis.node(axis.n - 1), spacing_near(axis, range()[0]));
}

}  // namespace

std::vector<Gauge> read_gauge_file(PlaceFile& file, const Grid& grid) {
  const Places read = read_places(file, grid);
  const Shapes& shapes = read.shapes;
  if (!read.has_y && !grid.is_flume()) {
    file.refuse("{} has no column of y. Give each gauge an x and a y.", file());
  }
  if (shapes.points.size() > limits::places) {
    file.refuse("has {} points, and the limit is {}. Use fewer.", shapes.points.size(),
                limits::places);
  }
  std::set<std::string> taken;
  std::vector<Gauge> gauges;
  for (std::size_t n = 0; n < shapes.points.size(); ++n) {
    const auto [x, y] =
        point_on_grid(file, std::span(shapes.points[n]).first(read.has_y ? 2 : 1), grid);
    Gauge gauge{shapes.names.empty() ? std::to_string(n + 1) : shapes.names[n], x, y};
    std::optional<std::string> fault = bring_inside(gauge, grid, "gauge");
    if (gauge.name.empty() || !taken.insert(gauge.name).second) {
      fault = fmt::format("the name {} is empty or taken. Give each gauge its own.",
                          in_quotes(gauge.name));
    }
    if (fault && read.is_table) refuse_line(file(), read.lines[n], *fault);
    if (fault) throw InputError(fmt::format("{}: point {}: {}", file(), n + 1, *fault));
    gauges.push_back(std::move(gauge));
  }
  file.reading = fmt::format("{}; {}, from {}", shapes.source, counted(gauges.size(), "gauge"),
                             in_quotes(gauges[0].name));
  return gauges;
}

std::vector<Gauge> gauges_of(List<Numbers>& key, const Grid& grid, std::string_view noun) {
  return places_of(key, grid, noun, "[x, y]", [&](Numbers& item) {
    const auto [x, y] = point_of(item, grid);
    return Gauge{.x = x, .y = y};
  });
}

std::vector<Gauge> flow_points_of(List<Numbers>& key, const Site& site) {
  const Grid& grid = site.grid;
  const Form form = grid.is_flume() ? Form{2, 3, "[x, z]"} : Form{3, 3, "[x, y, z]"};
  std::vector<Gauge> points = places_of(key, grid, "point", form.shown, [&](Numbers& item) {
    const std::span<const double> at = item(form);
    if (grid.is_flume() && grid.frame.is_identity() && at.size() == 3 && at[1] != 0) {
      item.refuse("has a y of {}, but a flume has no y. Write it as [x, z].", at[1]);
    }
    const auto [x, y] = point_on_grid(item, at.first(at.size() - 1), grid);
    return Gauge{.x = x, .y = y, .z = at.back()};
  });
  for (std::size_t n = 0; n < points.size(); ++n) {
    const double depth = value_at(grid, site.walls.get(), site.depth, {points[n].x, points[n].y});
    if (std::isnan(depth) || points[n].z >= -depth * (1 + bed_slack)) continue;
    key.items()[n].refuse(
        "z = {} lies under the bed, which is at z = {:.6g} there. Raise the point.", points[n].z,
        -depth);
  }
  return points;
}

Patch patch_of(PatchSpec& keys, const Grid& grid) {
  const auto [i0, nx] = nodes_within(keys.x, grid.x);
  const auto [j0, ny] = nodes_within(keys.y, grid.y);
  return {i0, j0, nx, ny};
}

}  // namespace undula::input
