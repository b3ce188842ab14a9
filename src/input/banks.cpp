// Where the bed that is solved for is not the one that was given: steep banks, and narrow land.
#include <algorithm>
#include <cmath>
#include <optional>

#include "grid/bed_roughness.hpp"
#include "input/coast.hpp"
#include "input/fields.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

/// Long waves run faster by half of it. Any coast gains a little, along its foot.
constexpr double most_added_volume = 0.05;

std::size_t column_at(const Grid& grid, int i, int j) {
  return grid.index(image_of(i, grid.x), grid.is_flume() ? 0 : image_of(j, grid.y));
}

/// Whether a node is the top of a shoal or reef in open water.
bool is_crest(const Model& model, int i, int j) {
  const double depth = model.site->depth[model.site->grid.index(i, j)];
  bool falls = false;
  for (const auto& [a, b] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
    const std::size_t beside = column_at(model.site->grid, i + a, j + b);
    if (!model.site->is_wet(beside) || model.site->depth[beside] < depth) return false;
    falls = falls || model.site->depth[beside] > depth;
  }
  return falls;
}

/// Whether a node is beyond the foot of any cliff: five cells of deepening take the depth from an
/// eighth of that outside to all of it.
bool is_offshore(const Model& model, int i, int j) {
  constexpr int reach = 5;
  for (int b = -reach; b <= reach; ++b) {
    for (int a = -reach; a <= reach; ++a) {
      if (!model.site->is_wet(column_at(model.site->grid, i + a, j + b))) return false;
    }
  }
  return true;
}

/// Of the wet nodes that `counts`, the one that gained most, if that is over `least`.
std::optional<std::size_t> most_deepened(const Model& model, const std::vector<double>& given,
                                         double least, const NodeFilter& counts) {
  std::optional<std::size_t> worst;
  for (int j = 0; j < model.site->grid.y.n; ++j) {
    for (int i = 0; i < model.site->grid.x.n; ++i) {
      const std::size_t column = model.site->grid.index(i, j);
      const double gain = model.site->depth[column] - given[column];
      if (gain <= least || !model.site->is_wet(column) || !counts(i, j)) continue;
      least = gain;
      worst = column;
    }
  }
  return worst;
}

/// A cliff that becomes a wall is no cause for a warning. A reef that is cut down is, as waves
/// break on it.
void warn_of_deepening(const Entry& entry, const Model& model, const std::vector<double>& given,
                       double given_mean) {
  const double added = depth_overall(model).mean / given_mean - 1;
  const bool is_widespread = added > most_added_volume;
  const std::optional<std::size_t> worst =
      most_deepened(model, given, is_widespread ? 0 : given_mean / 4, [&](int i, int j) {
        return is_widespread || is_crest(model, i, j) || is_offshore(model, i, j);
      });
  if (!worst) return;
  entry.warn(
      "has {} too steep for the grid, so the bed was deepened: most at {}, from {:.3g} to {:.3g} "
      "m, and in all by {:.2g}% of the water's volume. Refine the grid, or raise coast.min_depth "
      "to make a wall there.",
      is_widespread ? "banks" : "a reef or shelf", position_of(model.site->grid, *worst),
      given[*worst], model.site->depth[*worst], 100 * added);
}

/// Land on the way from a node to the next, where no node beside that way shows any.
std::optional<Point> hidden_land(const Model& model, const Field& bed, double min_depth, int i,
                                 int j, bool along_x) {
  const Grid& grid = model.site->grid;
  const int di = along_x ? 1 : 0;
  const int dj = 1 - di;
  for (const int aside : {-1, 0, 1}) {
    for (const int on : {0, 1}) {
      const std::size_t column =
          column_at(grid, i + on * di + aside * dj, j + on * dj + aside * di);
      if (model.site->depth[column] < min_depth) return {};
    }
  }
  for (const double share : {0.25, 0.5, 0.75}) {
    const Point at{grid.x.node(i) + (along_x ? share * grid.x.spacing() : 0),
                   grid.y.node(j) + (along_x ? 0 : share * grid.y.spacing())};
    if (bed(at.x, at.y) <= 0) return at;
  }
  return {};
}

/// Only a condition or a profile with a dry point is searched, as the search costs more than the
/// bed itself. What is smooth shows at the nodes, as a rough bed.
bool may_hide_land(const Entry& section) {
  if (section["depth"].given())
    return section["depth"].text().find_first_of("<>") != std::string::npos;
  if (!section["profile"].given()) return false;
  const double level = section["water_level"].number();
  return std::ranges::any_of(section["profile"].items(), [&](const Entry& item) {
    return item.items().back().number() + level <= 0;
  });
}

}  // namespace

void warn_of_hidden_land(const Entry& root, const Model& model, double min_depth) {
  if (!may_hide_land(root["bathymetry"])) return;
  const Grid& grid = model.site->grid;
  const Field bed = bed_between_nodes(root, grid);
  std::optional<Point> at;
  for (int j = 0; j < grid.y.n && !at; ++j) {
    for (int i = 0; i < grid.x.n && !at; ++i) {
      if (i + 1 < grid.x.n) at = hidden_land(model, bed, min_depth, i, j, true);
      if (j + 1 < grid.y.n && !at) at = hidden_land(model, bed, min_depth, i, j, false);
    }
  }
  if (!at) return;
  bed_entry(root).warn(
      "has land between the nodes at {}, which the grid misses, so waves pass through it. Widen "
      "it, refine the grid, or draw it in `structures`.",
      position_of(grid, *at));
}

Deepening fit_bed(const Entry& root, Draft& model) {
  if (!model.site->walls) return {};
  const std::vector<double> given = model.site->depth;
  const double mean = depth_overall(model).mean;
  const Deepening change = fit_bed_to_walls(*model.site->walls, model.site->depth);
  warn_of_deepening(root["bathymetry"], model, given, mean);
  return change;
}

}  // namespace undula::input
