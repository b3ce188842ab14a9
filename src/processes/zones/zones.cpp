// Generation and absorption zones, as terms in the surface's equations.
#include <algorithm>
#include <cmath>

#include "grid/discretisation.hpp"
#include "processes/processes.hpp"
#include "processes/zones/targets.hpp"
#include "processes/zones/zone_sums.hpp"
#include "stepping/sampled_sea.hpp"
#include "stepping/wetness.hpp"

namespace undula {
namespace {

bool has_zone(const Model& model, int axis) {
  const auto is_zone = [&](int side) { return model.site->zone(side).type != Zone::Type::none; };
  return is_zone(2 * axis) || is_zone(2 * axis + 1);
}

/// The limit on a rate, in 1/s. RK4 is stable up to 2.78 a step, and in a corner two zones add up.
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

/// No water comes through the wall, so a wave starts there with a dent that the zone must fill.
/// On a solitary wave the dent rides with the crest, faster than any linear wave, and a dent that
/// is left lowers the wave for good. This factor on the rate leaves exp(-9) of it.
double strengthening(const Model& model, const Zone& zone) {
  double factor = 1;
  for (const WaveSource& source : model.sea.sources) {
    if (zone.type != Zone::Type::generation || source.kind != WaveSource::Kind::solitary) continue;
    const double speed_at_crest = 3 * std::sqrt(1 + source.wave.height / source.wave.depth) - 2;
    factor = std::max(factor, 1.5 * speed_at_crest);
  }
  return factor;
}

IrregularWaves irregular_waves(const Model& model) {
  return IrregularWaves{model.sea.seas, model.sea.plane_waves}.carried_by(model.site->grid);
}

Region strip_of(const Site& site, int side) {
  return strip_along(site.grid, side, site.zone(side).nodes(side < 2 ? site.grid.x : site.grid.y));
}

/// Fills in a zone's rate of relaxation, in 1/s, at its nodes of the axis that it lies across.
void set_rates(const Model& model, int side, std::vector<double>& rate) {
  const Zone zone = model.site->zone(side);
  const Axis& across = side < 2 ? model.site->grid.x : model.site->grid.y;
  // A long wave crosses the zone and back with exp(-12) of its height.
  const double speed =
      std::sqrt(model.site->gravity * mean_depth(model, strip_of(*model.site, side))) +
      std::abs(side < 2 ? model.sea.current.x : model.sea.current.y);
  const double at_wall =
      Zone::rate_at_wall * zone.strength * strengthening(model, zone) * speed / zone.width;
  for (int from_wall = 0; from_wall < zone.nodes(across); ++from_wall) {
    const double s = 1 - from_wall * across.even_spacing() / zone.width;
    rate[side % 2 == 0 ? from_wall : across.n - 1 - from_wall] =
        std::min(at_wall * s * s * s, fastest_rate(model));
  }
}

struct ZoneFields {
  /// The rates of eta and of phi for each axis that has a zone. Opposite zones do not overlap.
  std::array<std::array<Field<double>*, 2>, 2> rates{};
  Field<double>* reach = nullptr;  ///< The values of `reach_of_waves`, if there are walls.
};

class Zones final : public Process {
 public:
  Zones(Context& context, const ZoneFields& fields) : context_(context) {
    const Model& model = context.model;
    context.between_strips = between(model);
    if (model.site->has_generation_zone()) {
      targets_.emplace(context.executor, model, context.steps_done);
    }
    if (fields.reach != nullptr) {
      fields.reach->upload_own(reach_of_waves(model));
      reach_ = fields.reach->data();
    }
    for (const int axis : {0, 1}) {
      const auto [eta, phi] = fields.rates.at(axis);
      if (eta == nullptr) continue;
      context.strip_rates.at(axis) = {eta->data(), phi->data()};
      add_zones_across(axis);
    }
  }

  void prepare(std::int64_t step) override {
    for (const auto& sea : seas_) sea->prepare(step);
  }

  void begin_step(std::int64_t /*step*/) override {
    if (!targets_) return;
    context_.executor.queue().run_aside([&] {
      for (const auto& sea : seas_) sea->begin_step();
      targets_->begin_step();
    });
  }

  /// A GPU finds the terms beside the solve.
  void before_solve(const Stage& stage) override {
    if (axes_[0].strips.empty() && axes_[1].strips.empty()) return;
    context_.executor.queue().run_aside([&] {
      for (const int axis : {0, 1}) find_rates(axis, stage);
    });
  }

 private:
  struct Strip {
    Region region;
    bool generates;
    SampledSea* sea = nullptr;
  };

  /// The zones at the two ends of one axis.
  struct AxisZones {
    std::vector<Strip> strips;  ///< The zones of which this rank has a part.
    Buffer<double> rate;
    ZoneSums sums;
  };

  void add_zones_across(int axis) {
    const Model& model = context_.model;
    const IrregularWaves waves = irregular_waves(model);
    AxisZones& zones = axes_.at(axis);
    zones.sums = {context_.executor, context_.grid};
    zones.sums.set_openings(axis == 0 ? context_.wetness.open_x : context_.wetness.open_y);
    std::vector<double> rate(axis == 0 ? context_.grid.x.n : context_.grid.y.n);
    for (const int side : {2 * axis, 2 * axis + 1}) {
      const Zone::Type type = model.site->zone(side).type;
      Strip strip{strip_of(*model.site, side), type == Zone::Type::generation};
      if (type == Zone::Type::none || strip.region.own().is_empty()) continue;
      set_rates(model, side, rate);
      zones.sums.add(side, strip.region);
      if (strip.generates && !waves.empty()) {
        seas_.push_back(std::make_unique<SampledSea>(context_, waves, strip.region));
        strip.sea = seas_.back().get();
      }
      zones.strips.push_back(strip);
    }
    zones.rate = axis_table(context_.executor, rate);
  }

  void find_rates(int axis, const Stage& stage) {
    AxisZones& zones = axes_.at(axis);
    if (zones.strips.empty()) return;
    const SurfaceFields rates = context_.strip_rates.at(axis);
    const TargetWaves waves = targets_ ? targets_->waves(stage.half_steps) : TargetWaves{};
    for (const auto& [region, generates, sea] : zones.strips) {
      const SampledWaves irregular = sea != nullptr ? sea->waves(stage.half_steps) : SampledWaves{};
      context_.executor.for_each_node(region.own(),
                                      CompareWithTarget{.target = generates ? waves : TargetWaves{},
                                                        .irregular = irregular,
                                                        .state = stage.surface,
                                                        .rates = rates,
                                                        .rate = zones.rate.data(),
                                                        .crosses_x = axis == 0,
                                                        .reach = reach_});
    }
    zones.sums.integrate(zones.rate.data(), rates.phi);
  }

  Context& context_;
  std::array<AxisZones, 2> axes_;
  std::vector<std::unique_ptr<SampledSea>> seas_;
  std::optional<Targets> targets_;
  const double* reach_ = nullptr;
};

}  // namespace

void add_zones(Registry& registry) {
  const Site& site = *registry.model().site;
  if (!site.has_side<Zone>()) return;
  ZoneFields fields;
  for (const int axis : {0, 1}) {
    if (!has_zone(registry.model(), axis)) continue;
    fields.rates.at(axis) = {&registry.field(), &registry.field()};
  }
  if (site.has_generation_zone() && site.walls) fields.reach = &registry.field();
  const IrregularWaves waves = irregular_waves(registry.model());
  for (const Side side : all_sides) {
    if (site.zone(side).type != Zone::Type::generation || waves.empty()) continue;
    registry.reserve({SampledSea::bytes(waves, strip_of(site, side))});
  }
  registry.process<Zones>(fields);
}

}  // namespace undula
