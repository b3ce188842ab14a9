// Generation and absorption zones, as terms in the surface's equations.
#include <algorithm>
#include <cmath>
#include <list>

#include "processes/processes.hpp"
#include "processes/zones/matching.hpp"
#include "processes/zones/second_order.hpp"
#include "processes/zones/tide_gain.hpp"
#include "processes/zones/train_tables.hpp"
#include "processes/zones/zone_rates.hpp"
#include "processes/zones/zone_sums.hpp"
#include "processes/zones/zone_surf.hpp"
#include "stepping/initial_fields.hpp"
#include "stepping/sampled_sea.hpp"

namespace undula {
namespace {

/// A zone takes what lasts longer than this as the mean, and not as groups.
constexpr double periods_of_mean = 10;

IrregularWaves irregular_waves(const Model& model, Side side) {
  IrregularWaves waves{model.sea.made_seas(), model.sea.plane_waves};
  for (const WaveSource& source : model.sea.sources) {
    if (!source.corrected.at(side)) continue;
    waves.seas.at(source.sea.value()).components.clear();
    if (source.bound_waves) waves.plane_waves.at(*source.bound_waves) = nullptr;
    waves.plane_waves.push_back(source.corrected.at(side));
  }
  std::erase(waves.plane_waves, nullptr);
  return waves.carried_by(model.site->grid);
}

struct ZoneFields {
  VorticalFields vortical{};
  Field<double>* variance = nullptr;  ///< Step n goes from plane n % 2 to the other.
  /// The rates of eta and of phi for each axis that has a zone. Opposite zones do not overlap.
  std::array<std::array<Field<double>*, 2>, 2> rates{};
  Field<double>* reach =
      nullptr;  ///< The values of `reach_of_waves`, if there are walls or a shore.
};

template <class Real>
class Zones final : public Process {
 public:
  Zones(Context& context, const ZoneFields& fields)
      : context_(context), vortical_(fields.vortical), variance_(fields.variance) {
    const Model& model = context.model;
    const Site& site = *model.site;
    context.between_strips = {.layout = context.layout,
                              .i0 = strip_of(site, west).i1,
                              .j0 = strip_of(site, south).j1,
                              .i1 = strip_of(site, east).i0,
                              .j1 = strip_of(site, north).j0};
    if (fields.reach != nullptr) {
      fields.reach->upload_own(reach_of_waves(model));
      reach_ = fields.reach->data();
    }
    for (const int axis : {0, 1}) {
      const auto [eta, phi] = fields.rates.at(axis);
      if (eta == nullptr) continue;
      context.strip_rates.at(axis) = {eta->data(), phi->data()};
      rates_.at(axis) = axis_table(context.executor, relaxation_rates(model, axis));
    }
    for (const int axis : {0, 1}) {
      if (!has_zone(site, axis)) continue;
      sums_.emplace_back(context, axis == 0, rates_.at(axis).data(), context.strip_rates.at(axis),
                         depth_);
      for (const Side side : sides_of(axis)) add_zone(side, sums_.back());
    }
  }

  void prepare(std::int64_t step) override {
    for (SampledSea& sea : seas_) sea.prepare(step);
    for (SecondOrderSources& sources : sources_) sources.strength().prepare(step);
  }

  void begin_step(std::int64_t /*step*/) override {
    const double time_step = context_.model.numerics.time_step;
    const Extremes& tides = context_.model.site->tide_range;
    context_.executor.queue().run_aside([&] {
      context_.executor.for_each_index(TimeFactors::moments,
                                       ZoneLevels{tide_.data(),
                                                  static_cast<int>(tide_.size()),
                                                  ramp_,
                                                  context_.steps_done,
                                                  time_step,
                                                  levels_.data(),
                                                  gains_.data(),
                                                  static_cast<int>(gains_.size()),
                                                  {tides.least, tides.greatest}});
      for (SampledSea& sea : seas_) sea.begin_step();
      for (SecondOrderSources& sources : sources_) sources.strength().begin_step();
      for (const TrainTables& trains : trains_) {
        const auto count = static_cast<int>(trains.terms.size());
        context_.executor.for_each_index(
            TimeFactors::moments * count,
            TimeFactors{trains.terms.data(), count, context_.steps_done, time_step,
                        trains.factors.data()});
      }
    });
  }

  /// A GPU finds the terms beside the solve.
  void before_solve(const Stage& stage) override {
    const ZoneLevel* level = levels_.data() + stage.half_steps;
    context_.executor.queue().run_aside([&] {
      for (const Strip& strip : strips_) compare_with_target(strip, stage);
      for (ZoneSums& sums : sums_) sums.integrate(stage.vortical, level);
      for (Matching<Real>& matching : matchings_) matching.remember(stage);
      for (Matching<Real>& matching : matchings_) matching.add_flow(stage, level);
      for (SecondOrderSources& sources : sources_) sources.add(stage, level);
    });
  }

  void add_rates(const Stage& stage) override {
    if (surfs_.empty()) return;
    context_.executor.rejoin();
    const ZoneLevel* level = levels_.data() + (stage.number() + 1) / 2;
    for (ZoneSurf<Real>& surf : surfs_) {
      surf.add_rates(stage, level, rates_of(vortical_));
      if (stage.is_whole()) surf.follow(stage, level);
    }
  }

  void save(StateWriter& writer, const Stage& state) const override {
    for (const ZoneSurf<Real>& surf : surfs_) surf.save(writer, state);
    for (const Matching<Real>& matching : matchings_) matching.save(writer, state);
  }

  void restore(const StateReader& reader, const Stage& state) override {
    for (ZoneSurf<Real>& surf : surfs_) surf.restore(reader, state);
    for (Matching<Real>& matching : matchings_) matching.restore(reader, state);
  }

 private:
  /// This rank's part of a zone.
  struct Strip {
    Region region;
    int axis;  ///< The axis that crosses it.
    double own_set_down;
    Buffer<double> set_down;  ///< In metres at each place along it.
    const ZoneSurf<Real>* surf;
    std::optional<double> release;
    const TrainTables* trains = nullptr;
    SampledSea* sea = nullptr;
  };

  void add_zone(Side side, ZoneSums& sums) {
    const Model& model = context_.model;
    if (model.site->zone(side).type == Zone::Type::none) return;
    const int axis = ends_x(side) ? 0 : 1;
    const Region whole = strip_of(*model.site, side);
    const int places = axis_along(context_.grid, side).n;
    const auto bed = IncidentAlong::of(model, side, relaxation_rates(model, 1 - axis));
    if (needs_matching(model)) {
      std::vector<double> shares(places, 1);
      for (int n = 0; n < places && bed; ++n) shares[n] = bed->calm()[n];
      matchings_.emplace_back(context_, context_.solver.as<Real>().basis(), side, whole,
                              std::array<const double*, 2>{rates_[0].data(), rates_[1].data()},
                              shares);
    }
    const ZoneSurf<Real>* surf = nullptr;
    if (ZoneSurf<Real>::is_needed(*model.site, bed))
      surf = &surfs_.emplace_back(context_, side, whole, *bed, rates_.at(axis).data());
    for (const Sea& sea : SecondOrderSources::seas_for(model, side)) {
      if (SecondOrderSources::nodes(*model.site, side).own().is_empty()) break;
      sources_.emplace_back(context_, side, sea, rate_at_wall(model, side), reach_);
    }
    if (whole.own().is_empty()) return;
    sums.add(side, whole, drift_in(model, side), surf != nullptr ? surf->surf() : nullptr);
    const bool generates = holds_incident(model, side);
    const std::vector<double> level(places, generates ? model.sea.set_down : 0);
    Strip& strip = strips_.emplace_back(
        Strip{whole.own(), axis, own_set_down_in(model, whole),
              axis_table(context_.executor, bed ? bed->set_down() : level), surf});
    if (absorbs_groups(model, side)) strip.release = release_in(model, whole);
    if (!generates) return;
    IrregularWaves waves = irregular_waves(model, side);
    waves.bed = bed ? &*bed : nullptr;
    if (!waves.empty()) strip.sea = &seas_.emplace_back(context_, waves, whole);
    strip.trains =
        &trains_.emplace_back(context_.executor, context_.grid, model.sea.waves, waves.bed);
  }

  void compare_with_target(const Strip& strip, const Stage& stage) {
    CompareWithTarget compare{.level = levels_.data() + stage.half_steps,
                              .set_down = strip.set_down.data(),
                              .own_set_down = strip.own_set_down,
                              .state = stage.surface,
                              .rates = context_.strip_rates.at(strip.axis),
                              .rate = rates_.at(strip.axis).data(),
                              .crosses_x = strip.axis == 0,
                              .reach = reach_,
                              .depth = context_.model.site->has_shallows() ? depth_ : nullptr};
    if (strip.release) {
      compare.release = *strip.release;
      compare.variance = variance_->data(stage.start_slot());
      if (stage.number() == Stage::count - 1)
        compare.next_variance = variance_->data(1 - stage.start_slot());
      const Model& model = context_.model;
      compare.share_of_step = std::min(
          1.0, model.numerics.time_step / (periods_of_mean * model.sea.highest()->wave.period()));
    }
    if (strip.surf != nullptr) {
      compare.surf = strip.surf->surf();
      compare.set_up = strip.surf->means(stage).level;
    }
    if (strip.trains != nullptr)
      compare.target = strip.trains->waves(stage.half_steps, context_.grid);
    if (strip.sea != nullptr) compare.irregular = strip.sea->waves(stage.half_steps);
    context_.executor.for_each_node(strip.region, compare);
  }

  Context& context_;
  std::vector<Strip> strips_;
  std::array<Buffer<double>, 2> rates_;  ///< The `relaxation_rates` of x and of y.
  std::vector<ZoneSums> sums_;
  std::list<SampledSea> seas_;
  std::list<TrainTables> trains_;
  std::list<Matching<Real>> matchings_;
  std::list<SecondOrderSources> sources_;
  std::list<ZoneSurf<Real>> surfs_;
  VorticalFields vortical_;
  Field<double>* variance_;
  const double* reach_ = nullptr;
  const double* depth_ = context_.solver.as<Real>().depth().data();
  Buffer<Instruction> tide_{context_.executor, context_.model.sea.tide.code};
  Buffer<double> gains_{context_.executor, tide_gains(context_.model)};
  double ramp_ = context_.model.sea.longest_ramp();
  Buffer<ZoneLevel> levels_{context_.executor, TimeFactors::moments};
};

}  // namespace

void add_zones(Registry& registry) {
  const Site& site = *registry.model().site;
  if (!site.has_side<Zone>()) return;
  ZoneFields fields{registry.vortical()};
  for (const int axis : {0, 1}) {
    if (has_zone(site, axis)) fields.rates.at(axis) = {&registry.field(), &registry.field()};
  }
  if (site.has_generation_zone() && (site.walls || site.has_moving_shore))
    fields.reach = &registry.field();
  for (const Side side : all_sides) {
    if (site.zone(side).type == Zone::Type::none) continue;
    if (absorbs_groups(registry.model(), side) && fields.variance == nullptr)
      fields.variance = &registry.field({"state/zone_variance", 0, 2});
    const Region strip = strip_of(site, side);
    if (needs_matching(registry.model())) {
      registry.in_precision([&]<class Real>(Real) {
        registry.reserve(Matching<Real>::cost(registry.model(), strip));
      });
    }
    for (const Sea& sea : SecondOrderSources::seas_for(registry.model(), side))
      registry.reserve({pair_signal_bytes(sea, axis_along(site.grid, side).n)});
    IrregularWaves waves = irregular_waves(registry.model(), side);
    const auto bed = IncidentAlong::of(registry.model(), side);
    waves.bed = bed ? &*bed : nullptr;
    if (holds_incident(registry.model(), side) && !waves.empty())
      registry.reserve({SampledSea::bytes(site.grid, waves, strip)});
  }
  registry.in_precision([&]<class Real>(Real) { registry.process<Zones<Real>>(fields); });
}

}  // namespace undula
