// A level bed under generation zones, whose waves are those of one depth.
#include <algorithm>
#include <cmath>

#include "input/fields.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

/// That of the train which enters most squarely.
double depth_of_waves(const Entry& flatten, const Model& model, Side side) {
  const auto inward = [&](const WaveSource& source) { return inward_part(source.direction, side); };
  const double depth = std::ranges::max_element(model.sea.sources, {}, inward)->wave.depth;
  for (const WaveSource& source : model.sea.sources) {
    if (std::abs(source.wave.depth - depth) <= 0.05 * depth) continue;
    flatten.warn(
        "levels the bed to {:.4g} m, but some waves are those of {:.4g} m. Give every train the "
        "same `depth`.",
        depth, source.wave.depth);
    break;
  }
  return depth;
}

/// 1 in the outer half of a zone, which does 15/16 of its work, and 0 from its inner edge on.
double level_share(double from_wall, double width) {
  const double s = std::clamp(2 * (1 - from_wall / width), 0.0, 1.0);
  return s * s * (3 - 2 * s);
}

void flatten(Draft& model, Side side, double level_depth) {
  const Grid& grid = model.site->grid;
  const Axis& axis = axis_across(grid, side);
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      const int node = side == west || side == east ? i : j;
      const int from_wall = side == west || side == south ? node : axis.n - 1 - node;
      double& depth = model.site->depth[grid.index(i, j)];
      if (depth <= 0) continue;
      depth = std::lerp(depth, level_depth,
                        level_share(from_wall * axis.spacing(), model.site->zone(side).width));
    }
  }
}

}  // namespace

void flatten_zones(const Entry& root, Draft& model) {
  for (const Side side : {west, east, south, north}) {
    if (model.site->zone(side).type != Zone::Type::generation) continue;
    const Entry entry = side_entry(root, side)["flatten"].or_default("false");
    if (entry.word() == "true") flatten(model, side, depth_of_waves(entry, model, side));
  }
}

}  // namespace undula::input
