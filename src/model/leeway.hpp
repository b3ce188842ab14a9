// What `solver.tolerance: auto` allows a model's solves: (M9).
#pragma once

#include <algorithm>

#include "base/numbers.hpp"
#include "kernels/elementary.hpp"
#include "kernels/laplace/convergence.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"

namespace undula {

/// At a cliff the error stays in a few columns, where the mean does not see it and it may grow.
inline bool has_leeway(const Model& model) {
  return model.numerics.solver.has_leeway && steepest_bed(*model.site) < 0.7;
}

inline Leeway leeway_of(const Model& model, const std::int64_t* steps_done) {
  if (!has_leeway(model)) return {};
  const Site& site = *model.site;
  // Long-crested groups focus, which magnifies any difference.
  const auto is_spread = [](const WaveSource& source) { return source.spread >= 10 * degree; };
  const bool are_spread = !site.grid.is_flume() && !model.sea.sources.empty() &&
                          std::ranges::all_of(model.sea.sources, is_spread);
  // So do regular waves that are near the highest.
  double steepness = 0;
  for (const WaveSource& source : model.sea.sources) {
    if (source.kind == WaveSource::Kind::random) continue;
    steepness = std::max(steepness, steepness_at_depth(source, source.wave.depth, site.gravity));
  }
  const bool may_leave = site.has_side<Zone>() || (site.walls && !site.walls->absorbing().empty());
  return {.budget = (are_spread ? 0.45 : 0.24) * ramp(steepness, 0.7, 0.5),
          .cells = static_cast<double>(std::max({600, site.grid.x.n, site.grid.y.n})),
          .cells_a_step = may_leave ? 0.0 : 2.0,
          .steps_done = steps_done};
}

/// Returns the `per_surf` of `weight_in_tests`, in 1/m. The surf of a single event is its result.
inline double per_surf_depth(const Model& model) {
  const Site& site = *model.site;
  const auto lasts = [](const WaveSource& source) {
    return source.kind == WaveSource::Kind::regular || source.kind == WaveSource::Kind::random;
  };
  if (!site.has_shallows() || !has_leeway(model) || std::ranges::none_of(model.sea.sources, lasts))
    return 0;
  const double depth =
      std::min(5 * height_of_motion(site, model.sea), std::ranges::max(site.depth));
  return depth > 0 ? 1 / depth : 0;
}

}  // namespace undula
