// Warnings of land and structures that will not act as they were meant to.
#include "advice/advice.hpp"
#include "advice/gaps.hpp"
#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "model/outlines.hpp"

namespace undula::input {
namespace {

/// Whether a corner of the cell around a point is no land.
bool is_by_water(const Review& review, Point point) {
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

/// Whether a structure passes one end of a periodic axis, and does not reach the other.
bool is_cut_by_a_seam(const Structure& structure, const Grid& grid) {
  const auto is_cut = [](const Axis& axis, double lower, double upper) {
    const double slack = 0.01 * axis.least_spacing();
    return axis.periodic && ((lower < axis.lower - slack && upper < axis.upper - slack) ||
                             (upper > axis.upper + slack && lower > axis.lower + slack));
  };
  const auto [lower, upper] = bounds_of(structure.outlines);
  return is_cut(grid.x, lower.x, upper.x) || is_cut(grid.y, lower.y, upper.y);
}

/// `parts` are the structures that one item of `structures` makes.
void advise_on_item(Review& review, const std::string& key, std::span<const Structure> parts) {
  const Grid& grid = review.grid;
  bool is_in_domain = false;
  std::vector<const Structure*> in_water;
  for (const Structure& part : parts) {
    const std::vector<Point> points = points_along(part, grid);
    is_in_domain = is_in_domain || !points.empty();
    const auto is_wet = [&](Point point) { return is_by_water(review, point); };
    if (std::ranges::any_of(points, is_wet)) in_water.push_back(&part);
  }
  if (in_water.empty()) {
    return review.warn(key,
                       "lies wholly {}, so no wave meets it. Check its place, which is in the "
                       "map's x and y, or remove it.",
                       is_in_domain ? "on land" : "outside the domain");
  }
  if (std::ranges::any_of(in_water,
                          [&](const auto* one) { return is_cut_by_a_seam(*one, grid); })) {
    review.warn(key,
                "crosses a periodic side, where it is cut off and does not come in at the other. "
                "Shift the domain to hold all of it, or draw it beyond both sides.");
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

void warn_of_gaps(Review& review) {
  const std::vector<Gap> gaps = narrow_gaps(*review.site.walls);
  if (gaps.empty()) return;
  const auto [structure, middle, width] = gaps.front();
  review.warn(fmt::format("structures.{}", review.model.notes.structure_items[structure]),
              "leaves a gap of only {:.3g} m at {}{}. Water passes, but the grid cannot follow its "
              "flow there. Close the gap with an overlap, or refine the grid to {:g} m.",
              width, position_of(review.grid, middle),
              gaps.size() == 1 ? "" : fmt::format(", the narrowest of {}", gaps.size()),
              rounded_down(width / fewest_cells));
}

void advise_on_wave_maker(Review& review, Side side) {
  const Site& site = review.site;
  if (site.zone(side).type != Zone::Type::generation && !site.paddle(side)) return;
  bool is_clear = true;
  for_nodes_along(site.grid, side, site.zone(side).width, [&](std::size_t column, double) {
    is_clear &= site.walls->graph().kind(static_cast<Graph::Id>(column)) == Graph::Kind::open;
  });
  if (is_clear) return;
  review.warn(key_of_side(side), "land or a structure {}",
              site.paddle(side)
                  ? "meets this paddle, which moves only where there is water, so its waves will "
                    "diffract. If that is not meant, keep the side clear."
                  : "lies in this generation zone, which imposes the waves of open water around "
                    "it. Disregard the result near there, or move the side further out.");
}

}  // namespace

void advise_on_structures(Review& review) {
  if (!review.site.walls) return;
  const std::span structures = review.site.walls->obstacles().structures;
  const std::vector<std::size_t>& items = review.model.notes.structure_items;
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    end = std::ranges::upper_bound(items, items[first]) - items.begin();
    advise_on_item(review, fmt::format("structures.{}", items[first]),
                   structures.subspan(first, end - first));
  }
  warn_of_gaps(review);
  for (const Side side : all_sides) advise_on_wave_maker(review, side);
}

}  // namespace undula::input
