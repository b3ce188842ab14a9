// Warnings of land and structures that will not act as they were meant to.
#include <algorithm>
#include <cmath>

#include "input/coast.hpp"
#include "input/fields.hpp"
#include "input/gaps.hpp"
#include "input/outlines.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

/// Whether a corner of the cell around a point is deep enough.
bool is_by_water(Point point, const Model& model, double min_depth) {
  const Grid& grid = model.site->grid;
  const auto i = static_cast<int>(std::floor((point.x - grid.x.lower) / grid.x.spacing()));
  const auto j = static_cast<int>(std::floor((point.y - grid.y.lower) / grid.y.spacing()));
  return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int corner) {
    return model.site->depth[model.site->walls->graph().id(i + corner % 2, j + corner / 2)] >=
           min_depth;
  });
}

/// From the lower corner to the upper.
Segment bounds_of(const Structure& structure) {
  Segment box{structure.outlines.front().front(), structure.outlines.front().front()};
  for (const Outline& line : structure.outlines) {
    for (const auto [x, y] : line) {
      box.from = {std::min(box.from.x, x), std::min(box.from.y, y)};
      box.to = {std::max(box.to.x, x), std::max(box.to.y, y)};
    }
  }
  return box;
}

double size_of(const Structure& structure) {
  const auto [lower, upper] = bounds_of(structure);
  return std::max(upper.x - lower.x, upper.y - lower.y);
}

/// Whether it passes one end of a periodic axis, and does not reach the other.
bool is_cut_by_a_seam(const Structure& structure, const Grid& grid) {
  const auto is_cut = [](const Axis& axis, double lower, double upper) {
    const double slack = 0.01 * axis.spacing();
    return axis.periodic && ((lower < axis.lower - slack && upper < axis.upper - slack) ||
                             (upper > axis.upper + slack && lower > axis.lower + slack));
  };
  const auto [lower, upper] = bounds_of(structure);
  return is_cut(grid.x, lower.x, upper.x) || is_cut(grid.y, lower.y, upper.y);
}

/// `parts` all come from one item.
void advise_on_item(std::span<const ListedStructure> parts, const Model& model, double min_depth) {
  const Grid& grid = model.site->grid;
  bool is_in_domain = false;
  std::vector<const Structure*> in_water;
  for (const ListedStructure& part : parts) {
    const std::vector<Point> points = points_along(part.structure, grid);
    is_in_domain = is_in_domain || !points.empty();
    const auto is_wet = [&](Point point) { return is_by_water(point, model, min_depth); };
    if (std::ranges::any_of(points, is_wet)) in_water.push_back(&part.structure);
  }
  const Entry& item = parts.front().item;
  if (in_water.empty()) {
    item.warn(
        "lies wholly {}, so no wave meets it. Check its place, which is in the map's x and y, or "
        "remove it.",
        is_in_domain ? "on land" : "outside the domain");
    return;
  }
  const auto is_cut = [&](const Structure* one) { return is_cut_by_a_seam(*one, grid); };
  if (std::ranges::any_of(in_water, is_cut)) {
    item.warn(
        "crosses a periodic side, where it is cut off and does not come in at the other. Shift "
        "the domain to hold all of it, or draw it beyond both sides.");
  }
  const Structure& smallest =
      *std::ranges::min(in_water, {}, [](const Structure* one) { return size_of(*one); });
  const double size = size_of(smallest);
  if (size >= 0.99 * fewest_cells * std::max(grid.x.spacing(), grid.y.spacing())) return;
  item.warn(
      "is only {:.3g} m across at {}, too small for the grid to follow the flow around it. Refine "
      "the grid to {:g} m, or leave it out if the waves are much longer.",
      size, position_of(grid, smallest.outlines.front().front()),
      rounded_down(size / fewest_cells));
}

void warn_of_gaps(const std::vector<ListedStructure>& structures, const Model& model) {
  const std::vector<Gap> gaps = narrow_gaps(*model.site->walls);
  if (gaps.empty()) return;
  const Gap& gap = gaps.front();
  structures[gap.structure].item.warn(
      "leaves a gap of only {:.3g} m at {}{}. Water passes, but the grid cannot follow its flow "
      "there. Close the gap with an overlap, or refine the grid to {:g} m.",
      gap.width, position_of(model.site->grid, gap.middle),
      gaps.size() == 1 ? "" : fmt::format(", the narrowest of {}", gaps.size()),
      rounded_down(gap.width / fewest_cells));
}

}  // namespace

void advise_on_obstacles(const std::vector<ListedStructure>& structures, const Model& model,
                         double min_depth) {
  for (auto first = structures.begin(); first != structures.end();) {
    const auto last = std::find_if(first, structures.end(), [&](const ListedStructure& part) {
      return !part.item.is(first->item);
    });
    advise_on_item({first, last}, model, min_depth);
    first = last;
  }
  warn_of_gaps(structures, model);
}

void advise_on_wave_makers(const Entry& root, const Model& model) {
  if (!model.site->walls) return;
  for (const Side side : {west, east, south, north}) {
    const Zone zone = model.site->zone(side);
    if (zone.type != Zone::Type::generation && !model.site->paddle(side)) continue;
    if (!has_walls_along(model, side, zone.width)) continue;
    if (model.site->paddle(side)) {
      side_entry(root, side)
          .warn(
              "land or a structure meets this paddle, which moves only where there is water, so "
              "its waves will diffract. If that is not meant, keep the side clear.");
      continue;
    }
    side_entry(root, side)
        .warn(
            "land or a structure lies in this generation zone, which imposes the waves of open "
            "water around it. Disregard the result near there, or move the side further out.");
  }
}

}  // namespace undula::input
