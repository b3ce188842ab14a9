// The areas of `output.berths`, and the points at which their waves are sampled.
#include <set>

#include "setup/files/map.hpp"
#include "setup/steps.hpp"
#include "walls/sites.hpp"

namespace undula::input {
namespace {

/// This many points give the mean height of a standing wave over an area to a few percent.
constexpr std::size_t most_samples = 64;
constexpr std::size_t fewest_samples = 8;
constexpr int most_tries = 20'000;

struct DrawnBerth {
  std::string name;
  Structure area;  ///< In a flume, its one outline is its two ends.
  const Key* key;
};

Structure berth_in_flume(List<Numbers>& key, const Grid& grid) {
  if (!key.is_list() || key.items().size() != 2) {
    key.refuse("is no stretch of the flume. Give its ends, as [lower, upper].");
  }
  return {.outlines = {{point_of(key.items()[0], grid), point_of(key.items()[1], grid)}}};
}

std::vector<DrawnBerth> berths_in_case(BerthsSpec& keys, const Grid& grid) {
  std::vector<DrawnBerth> berths;
  for (List<Numbers>& key : keys.areas) {
    if (!key.given()) continue;
    berths.push_back({key.name(),
                      grid.is_flume() ? berth_in_flume(key, grid)
                                      : Structure{.outlines = {polygon_of(key, grid)}},
                      &key});
  }
  return berths;
}

std::vector<DrawnBerth> berths_in_file(OutlineFile& file, const Grid& grid) {
  if (grid.is_flume()) file.refuse("is for a basin. Give each berth as `name: [lower, upper]`.");
  const Shapes shapes = read_places(file, grid, &file.parts).shapes;
  std::vector<DrawnBerth> berths;
  const auto add = [&](std::span<const Shapes::Path> rings, const std::vector<std::string>& names,
                       std::size_t n) {
    const bool is_named = n < names.size() && !names[n].empty();
    berths.push_back({is_named ? names[n] : std::to_string(berths.size() + 1), {}, &file});
    for (const Shapes::Path& ring : rings) {
      berths.back().area.outlines.push_back(checked_ring(file, on_grid(ring, grid), grid, ""));
    }
  };
  for (std::size_t n = 0; n < shapes.polygons.size(); ++n) {
    add(shapes.polygons[n], shapes.polygon_names, n);
  }
  for (std::size_t n = 0; n < shapes.lines.size(); ++n) {
    add({&shapes.lines[n], 1}, shapes.line_names, n);
  }
  file.reading = fmt::format("{}; {}", shapes.source, counted(berths.size(), "berth"));
  return berths;
}

/// A box about the ring whose first side runs along its longest edge, so that a long berth at any
/// angle fills much of it.
std::array<Point, 3> box_about(const Outline& ring) {
  Point along{1, 0};
  double longest = 0;
  for (std::size_t n = 0; n < ring.size(); ++n) {
    const Point edge = ring[(n + 1) % ring.size()] - ring[n];
    if (edge.length() <= longest) continue;
    longest = edge.length();
    along = (1 / longest) * edge;
  }
  const Point across{-along.y, along.x};
  Outline turned;
  for (const Point at : ring) {
    turned.push_back({at.x * along.x + at.y * along.y, at.x * across.x + at.y * across.y});
  }
  const auto [lower, upper] = bounds_of({&turned, 1});
  return {lower.x * along + lower.y * across, (upper.x - lower.x) * along,
          (upper.y - lower.y) * across};
}

/// The waves in a zone are imposed or damped, and say nothing of the site.
bool lies_in_a_zone(const Site& site, Point at) {
  return std::ranges::any_of(all_sides, [&](Side side) {
    const double width = site.zone(side).width_inside();
    return width > 0 && distance_from(site.grid, side, at) < width;
  });
}

/// Points that cover the berth's water evenly, and are the same on every grid. A lattice could fall
/// in step with a standing wave, which this sequence of the plastic number never does.
std::vector<Point> samples_of(const Structure& area, const Site& site) {
  const Grid& grid = site.grid;
  const auto [corner, along, across] = box_about(area.outlines.front());
  const std::size_t wanted = grid.is_flume() ? most_samples / 2 : most_samples;
  std::vector<Point> samples;
  for (int n = 0; n < most_tries && samples.size() < wanted; ++n) {
    const Point at = corner + std::fmod(0.5 + 0.7548776662466927 * n, 1) * along +
                     std::fmod(0.5 + 0.5698402909980532 * n, 1) * across;
    Gauge place{.x = at.x, .y = at.y};
    if ((!grid.is_flume() && !is_inside(area, at)) || bring_inside(place, grid, "berth")) continue;
    const double depth = value_at(grid, site.walls.get(), site.depth, {place.x, place.y});
    if (depth > 0 && !lies_in_a_zone(site, at)) samples.push_back(at);
  }
  return samples;
}

}  // namespace

std::vector<Berth> berths_of(BerthsSpec& keys, const Site& site) {
  const std::vector<DrawnBerth> drawn = berths_in_case(keys, site.grid);
  if (keys.file.given() && !drawn.empty()) {
    drawn[0].key->refuse("conflicts with the `file`. Draw this berth there too.");
  }
  const auto all = keys.file.given() ? berths_in_file(keys.file, site.grid) : drawn;
  if (all.empty()) keys.refuse("names no berth. Give {}.", keys.meaning());
  if (all.size() > limits::berths) {
    keys.refuse("has {} berths, and the limit is {}. Use fewer.", all.size(), limits::berths);
  }
  std::set<std::string> taken;
  std::vector<Berth> berths;
  for (const auto& [name, area, key] : all) {
    if (name.empty() || !taken.insert(name).second) {
      key->refuse("the name {} is empty or taken. Give each berth its own.", in_quotes(name));
    }
    berths.push_back({name, area.outlines.front(), samples_of(area, site)});
    if (berths.back().samples.size() >= fewest_samples) continue;
    key->refuse(
        "the berth {}, which has a corner at {}, covers no water outside the zones. Move it{}.",
        in_quotes(name), position_of(site.grid, area.outlines[0][0]),
        keys.file.given() ? ", or give the file's `crs` or `xy_units`" : "");
  }
  return berths;
}

}  // namespace undula::input
