#include "surface/relaxation.hpp"

#include <algorithm>
#include <cmath>

#include "grid/discretisation.hpp"
#include "stepping/wetness.hpp"

namespace undula {
namespace {

bool has_zone(const Model& model, int axis) {
  const auto is_zone = [&](int side) { return model.site->zone(side).type != Zone::Type::none; };
  return is_zone(2 * axis) || is_zone(2 * axis + 1);
}

/// RK4 is stable for rates up to 2.78 a step, and in a corner two zones add up.
double fastest_rate(const Model& model) {
  return (has_zone(model, 0) && has_zone(model, 1) ? 1 : 1.5) / model.numerics.time_step;
}

Region between(const Model& model) {
  const auto nodes = [&](Side side, const Axis& axis) {
    return model.site->zone(side).nodes(axis);
  };
  const Grid& grid = model.site->grid;
  return {layout_of(grid),
          0,
          nodes(west, grid.x),
          nodes(south, grid.y),
          grid.x.n - nodes(east, grid.x),
          grid.y.n - nodes(north, grid.y)};
}

double mean_depth(const Model& model, const Region& region) {
  double sum = 0;
  double count = 0;
  for (int j = region.j0; j < region.j1; ++j) {
    for (int i = region.i0; i < region.i1; ++i) {
      if (!model.site->is_wet(model.site->grid.index(i, j))) continue;
      sum += model.site->depth[model.site->grid.index(i, j)];
      ++count;
    }
  }
  return sum / std::max(count, 1.0);
}

/// The wall takes a dent out of a wave that a zone makes, and the zone must fill it as it crosses.
/// On a solitary wave it rides with the crest, faster than any linear wave, and a dent that is left
/// lowers the wave for good. This factor on the rate leaves exp(-9) of it.
double strengthening(const Model& model, const Zone& zone) {
  double factor = 1;
  for (const WaveSource& source : model.sea.sources) {
    if (zone.type != Zone::Type::generation || source.kind != WaveSource::Kind::solitary) continue;
    const double speed_at_crest = 3 * std::sqrt(1 + source.wave.height / source.wave.depth) - 2;
    factor = std::max(factor, 1.5 * speed_at_crest);
  }
  return factor;
}

}  // namespace

Relaxation::Relaxation(Executor& executor, const Model& model, Openings openings,
                       const std::int64_t* steps_done)
    : executor_(executor),
      between_zones_(between(model)),
      axes_{zones_across(0, model), zones_across(1, model)} {
  if (model.site->has_generation_zone()) targets_.emplace(executor, model, steps_done);
  if (targets_ && model.site->walls) {
    reach_ = Field<double>(executor, layout_of(model.site->grid));
    reach_.upload_own(reach_of_waves(model));
  }
  axes_[0].sums.set_openings(openings.open_x);
  axes_[1].sums.set_openings(openings.open_y);
  const IrregularWaves waves =
      IrregularWaves{model.sea.seas, model.sea.plane_waves}.carried_by(model.site->grid);
  for (AxisZones& zones : axes_) {
    for (Strip& strip : zones.strips) {
      if (!strip.generates || waves.empty()) continue;
      strip.sea = std::make_unique<SampledSea>(executor, model.site->grid, waves, strip.region,
                                               model.numerics.time_step, steps_done);
    }
  }
}

Relaxation::AxisZones Relaxation::zones_across(int axis, const Model& model) {
  if (!has_zone(model, axis)) return {};
  const Layout layout = layout_of(model.site->grid);
  const Axis& across = axis == 0 ? model.site->grid.x : model.site->grid.y;
  AxisZones zones{.rates = State(executor_, layout), .sums = {executor_, model.site->grid}};
  std::vector<double> rate(across.n);
  for (const int end : {0, 1}) {
    const Zone zone = model.site->zone(2 * axis + end);
    if (zone.type == Zone::Type::none) continue;
    const int nodes = zone.nodes(across);
    const Region region = strip_along(model.site->grid, 2 * axis + end, nodes);
    if (region.own().is_empty()) continue;
    // A long wave crosses the zone and back with exp(-12) of its height.
    const double speed = std::sqrt(model.site->gravity * mean_depth(model, region)) +
                         std::abs(axis == 0 ? model.sea.current.x : model.sea.current.y);
    const double at_wall =
        Zone::rate_at_wall * zone.strength * strengthening(model, zone) * speed / zone.width;
    for (int from_wall = 0; from_wall < nodes; ++from_wall) {
      const double s = 1 - from_wall * across.spacing() / zone.width;
      rate[end == 0 ? from_wall : across.n - 1 - from_wall] =
          std::min(at_wall * s * s * s, fastest_rate(model));
    }
    zones.sums.add(2 * axis + end, region);
    zones.strips.push_back({region, zone.type == Zone::Type::generation});
  }
  zones.rate = axis_table(executor_, rate);
  return zones;
}

void Relaxation::prepare(std::int64_t step) {
  for_each_sea([&](SampledSea& sea) { sea.prepare(step); });
}

void Relaxation::begin_step() {
  if (!targets_) return;
  executor_.queue().run_aside([&] {
    for_each_sea([](SampledSea& sea) { sea.begin_step(); });
    targets_->begin_step();
  });
}

void Relaxation::update(SurfaceFields state, int half_steps) {
  if (axes_[0].strips.empty() && axes_[1].strips.empty()) return;
  executor_.queue().run_aside([&] { find_rates(state, half_steps); });
}

void Relaxation::find_rates(SurfaceFields state, int half_steps) {
  const TargetWaves waves = targets_ ? targets_->waves(half_steps) : TargetWaves{};
  for (const int axis : {0, 1}) {
    AxisZones& zones = axes_.at(axis);
    if (zones.strips.empty()) continue;
    for (const Strip& strip : zones.strips) {
      executor_.for_each_node(
          strip.region.own(),
          CompareWithTarget{.target = strip.generates ? waves : TargetWaves{},
                            .irregular = strip.sea ? strip.sea->waves(half_steps) : SampledWaves{},
                            .state = state,
                            .rates = zones.rates.fields(),
                            .rate = zones.rate.data(),
                            .crosses_x = axis == 0,
                            .reach = reach_.data()});
    }
    zones.sums.integrate(zones.rate.data(), zones.rates.phi.data());
  }
}

std::array<SurfaceFields, 2> Relaxation::rates() const {
  return {axes_[0].rates.fields(), axes_[1].rates.fields()};
}

}  // namespace undula
