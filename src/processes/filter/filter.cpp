#include "surface/filter.hpp"

#include <algorithm>
#include <numbers>

#include "grid/discretisation.hpp"
#include "surface/state.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// The share of a sawtooth that a step removes: 3.2 in each of its periods, whatever the step. With
/// half that, short waves on a steep crest grow over some 200 periods.
double share_of_sawtooth(const Model& model, double spacing, double depth) {
  const double omega = angular_frequency(std::numbers::pi / spacing, depth, model.site->gravity);
  const double periods = model.numerics.time_step * omega / (2 * std::numbers::pi);
  return 3.2 * model.numerics.filter_strength * periods;
}

/// The shares of the two axes add up, and may not exceed the whole.
double share_along(const Model& model, const Axis& axis) {
  if (axis.n == 1) return 0;
  return std::min(model.site->grid.is_flume() ? 1 : 0.5,
                  share_of_sawtooth(model, axis.spacing(), std::ranges::max(model.site->depth)));
}

}  // namespace

SurfaceFilter::SurfaceFilter(Executor& executor, const Model& model)
    : executor_(executor),
      region_{layout_of(model.site->grid), halo_of(model.site->grid)},
      open_{.row = region_.layout.row,
            .share_x = share_along(model, model.site->grid.x),
            .share_y = share_along(model, model.site->grid.y)},
      lists_(executor) {
  if (!model.site->walls) return;
  const auto beside_walls = [&](Graph::Id id) {
    return std::min(
        0.5, share_of_sawtooth(model, model.site->grid.least_spacing(), model.site->depth[id]));
  };
  const Places places(*model.site->walls, model.site->grid, max_halo);
  const auto stencils =
      filter_stencils(*model.site->walls, {open_.share_x, open_.share_y, beside_walls},
                      [&](Graph::Id id) { return places.owns(id); });
  beside_walls_ = {.list = lists_.nodes(places, stencils),
                   .weights = lists_.weights<double>(places, stencils),
                   .halo = region_.halo};
}

void SurfaceFilter::apply(SurfaceFields from, SurfaceFields to) {
  open_.from = beside_walls_.from = from;
  open_.to = beside_walls_.to = to;
  executor_.for_each_node(region_, open_);
  for_each_listed(executor_, beside_walls_.list, beside_walls_);
  exchange(executor_, region_, to);
}

}  // namespace undula
