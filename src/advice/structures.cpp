// Warnings of land and structures that will not act as they were meant to.
#include <set>

#include "advice/advice.hpp"
#include "base/numbers.hpp"
#include "grid/split.hpp"
#include "model/passages.hpp"

namespace undula::input {
namespace {

/// Structures smaller than so many cells get a warning.
constexpr double fewest_cells = 2;

/// Whether a corner of the cell around a stretch's middle is no land.
bool is_by_water(const Review& review, const Stretch& stretch) {
  const Point point = in_metres(review.grid, stretch.segment.at(0.5));
  const auto i = static_cast<int>(std::floor(review.grid.x.place_of(point.x)));
  const auto j = static_cast<int>(std::floor(review.grid.y.place_of(point.y)));
  return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int corner) {
    const auto column = review.site.walls->graph().id(i + corner % 2, j + corner / 2);
    return !review.model.notes.coast.is_land[column];
  });
}

double size_of(const Structure* structure) {
  const auto [lower, upper] = bounds_of(structure->outlines);
  return std::max(upper.x - lower.x, upper.y - lower.y);
}

/// `stretches` are those of one item of `structures`, which may make several structures.
void advise_on_item(Review& review, const std::string& key, std::span<const Stretch> stretches) {
  const Grid& grid = review.grid;
  std::set<const Structure*> in_water;
  for (const Stretch& one : stretches) {
    if (!is_by_water(review, one)) continue;
    in_water.insert(&review.site.walls->obstacles().structures[one.structure]);
  }
  if (in_water.empty()) {
    return review.warn(key,
                       "lies wholly {}, so no wave meets it. Check its place, which is in the "
                       "map's x and y, or remove it.",
                       stretches.empty() ? "outside the domain" : "on land");
  }
  const Structure* smallest = std::ranges::min(in_water, {}, size_of);
  const double size = size_of(smallest);
  const Point at = smallest->outlines.front().front();
  const double cell = std::max(spacing_near(grid.x, at.x), spacing_near(grid.y, at.y));
  if (size >= 0.99 * fewest_cells * cell) return;
  review.warn(key,
              "is only {:.3g} m across at {}, too small for the grid to follow the flow around it. "
              "Refine the grid to {:g} m, or leave it out if the waves are much longer.",
              size, position_of(grid, at), rounded_down(size / fewest_cells));
}

/// A channel between thin walls shares its cells with the water outside, which has their nodes.
void warn_of_closed_channels(Review& review) {
  const Walls& walls = *review.site.walls;
  for (const Passage& passage : review.model.notes.long_passages) {
    const Point middle = 0.5 * (passage.gap.mouths[0].at + passage.gap.mouths[1].at);
    if (passage.structure == Passage::no_structure || walls.anchor(middle)) continue;
    return review.warn(
        fmt::format("structures.{}", review.model.notes.structure_items[passage.structure]),
        "leaves a channel of only {:.3g} m at {}, which the grid closes. Draw its banks as "
        "polygons "
        "that are a cell thick, or refine the grid to {:g} m.",
        passage.width, position_of(review.grid, middle), rounded_down(passage.width));
  }
}

void advise_on_wave_maker(Review& review, Side side) {
  const Site& site = review.site;
  if (site.zone(side).type != Zone::Type::generation && !site.paddle(side)) return;
  bool is_clear = true;
  const Graph& graph = site.walls->graph();
  for_nodes_along(site.grid, side, site.zone(side).width, [&](std::size_t column, double) {
    const auto i = static_cast<int>(column % site.grid.x.n);
    const auto j = static_cast<int>(column / site.grid.x.n);
    // A side that absorbs marks its nodes as cut too.
    const bool is_on_absorber = site.walls->is_open_end(i, 0) || site.walls->is_open_end(j, 1);
    const Graph::Kind kind = graph.kind(static_cast<Graph::Id>(column));
    is_clear &= kind == Graph::Kind::open || (kind == Graph::Kind::cut && is_on_absorber);
  });
  const Region wall = strip_along(site.grid, side, 1);
  for (int j = wall.j0; j < wall.j1; ++j) {
    for (int i = wall.i0; i < wall.i1; ++i) {
      const auto [a, b] = ends_x(side) ? std::pair(i, j + 1) : std::pair(i + 1, j);
      is_clear &= a == site.grid.x.n || b == site.grid.y.n ||
                  is_joined_behind(site, a, b, ends_x(side) ? 1 : 0);
    }
  }
  if (is_clear) return;
  review.warn(key_of_side(side), "land or a structure {}",
              site.paddle(side)
                  ? "meets this paddle, which moves only where there is water, so its waves will "
                    "diffract. If that is not meant, keep the side clear."
                  : "lies in this generation zone, which imposes the waves of open water around "
                    "it. Disregard the result near there, or move the side further out.");
}

}  // namespace

bool is_on_thin_wall(const Walls& walls, Point point) {
  const Point place = in_cells(walls.grid(), point);
  for (const Structure& structure : walls.obstacles().structures) {
    if (!structure.is_thin) continue;
    for (const Outline& line : structure.outlines) {
      for (const Segment& side : sides_of(line, false, walls.grid())) {
        if ((side.nearest_to(place) - place).length() < touching) return true;
      }
    }
  }
  return false;
}

void advise_on_structures(Review& review) {
  if (!review.site.walls) return;
  const Walls& walls = *review.site.walls;
  const std::vector<std::size_t>& items = review.model.notes.structure_items;
  std::vector<Stretch> stretches;
  std::size_t first_of_item = 0;
  for (std::size_t n = 0; n < items.size(); ++n) {
    const Structure& structure = walls.obstacles().structures[n];
    for (const Outline& outline : structure.outlines) {
      add_stretches(outline, !structure.is_thin, n, review.grid, stretches);
    }
    if (n + 1 < items.size() && items[n + 1] == items[n]) continue;
    advise_on_item(review, fmt::format("structures.{}", items[n]),
                   std::span(stretches).subspan(first_of_item));
    first_of_item = stretches.size();
  }
  warn_of_closed_channels(review);
  for (const Side side : all_sides) advise_on_wave_maker(review, side);
}

}  // namespace undula::input
