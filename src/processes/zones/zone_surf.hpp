// The part of a zone that crosses the surf: (Z8).
#pragma once

#include <fmt/format.h>

#include "grid/saved_field.hpp"
#include "kernels/surface/zone_surf.hpp"
#include "model/incident.hpp"
#include "processes/processes.hpp"

namespace undula {

/// Every rank keeps one for each such zone, even if it has no part of it.
template <class Real>
class ZoneSurf {
 public:
  /// `rate` is the zone's gamma at each node of the crossing axis.
  ZoneSurf(Context& context, Side side, const Region& zone, const IncidentAlong& bed,
           const double* rate)
      : context_(context),
        side_(side),
        zone_(zone),
        places_(static_cast<int>(bed.surf().size()) + max_lanes),
        surf_(axis_table(executor_, bed.surf())),
        rate_(rate) {
    for (const int axis : {0, 1}) {
      std::vector<double> speeds;
      for (const Point velocity : bed.velocity())
        speeds.push_back(axis == 0 ? velocity.x : velocity.y);
      speeds_.at(axis) = axis_table(executor_, speeds);
      means_.at(axis) = {executor_, std::size_t{2} * places_};
    }
  }

  static bool is_needed(const Site& site, const std::optional<IncidentAlong>& bed) {
    return bed && site.has_shallows() && std::ranges::max(bed->surf()) > 0;
  }

  [[nodiscard]] const double* surf() const { return surf_.data(); }
  [[nodiscard]] SurfMeans means(const Stage& stage) const {
    const double* both = means_.at(stage.start_slot()).data();
    return {both, both + places_};
  }

  void add_rates(const Stage& stage, const ZoneLevel* level, std::array<double*, 2> rates) {
    if (zone_.own().is_empty()) return;
    executor_.for_each_node(zone_.own(),
                            RelaxInSurf<Real>{.water = water(stage, level),
                                              .means = means(stage),
                                              .crosses_x = ends_x(side_),
                                              .rate = rate_,
                                              .surf = surf_.data(),
                                              .speed = {speeds_[0].data(), speeds_[1].data()},
                                              .rates = rates,
                                              .lively = context_.lively});
  }

  /// Finds the means for the step after the one that starts from `state`.
  void follow(const Stage& state, const ZoneLevel* level) {
    constexpr double periods_of_lag = 5;
    Region edge = zone_;
    int& first = ends_x(side_) ? edge.i0 : edge.j0;
    int& last = ends_x(side_) ? edge.i1 : edge.j1;
    (is_lower(side_) ? first : last) = is_lower(side_) ? last - 1 : first + 1;
    const Buffer<double>& next = means_.at(1 - state.slot);
    if (context_.layout.is_split)
      executor_.queue().clear(next.data(), next.size() * sizeof(double));
    const double lag = periods_of_lag * context_.model.sea.highest()->wave.period();
    executor_.for_each_index(
        static_cast<int>(edge.own().count()),
        FollowSurf<Real>{water(state, level), edge.own(), ends_x(side_) ? 0 : 1, places_,
                         std::min(context_.model.numerics.time_step / lag, 1.0), means(state).level,
                         next.data()});
    executor_.merge(next.data(), 2 * places_);
  }

  void save(StateWriter& writer, const Stage& state) const {
    writer.write_list(saved_name(), means_.at(state.slot).download());
  }

  void restore(const StateReader& reader, const Stage& state) {
    if (!reader.has(saved_name())) return;
    reader.read(saved_name(), {{means_[0].size()}}, [&](std::size_t, std::span<std::byte> bytes) {
      means_.at(state.slot).upload(values_in<double>(bytes));
    });
  }

 private:
  [[nodiscard]] std::string saved_name() const {
    return fmt::format("state/surf_means_{}", side_names.at(side_));
  }

  [[nodiscard]] SurfWater<Real> water(const Stage& stage, const ZoneLevel* level) const {
    const LaplaceSolver<Real>& solver = context_.solver.as<Real>();
    const auto [along_x, along_y] = context_.shared<ShoreState<Real>>().conductance;
    return {face_grid<Real>(context_), solver.depth().data(), stage.surface.eta,
            solver.surface(),          {along_x, along_y},    level};
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  Side side_;
  Region zone_;
  int places_;  ///< Their number, with room for the lanes beyond the end.
  Buffer<double> surf_;
  const double* rate_;
  std::array<Buffer<double>, 2> speeds_;
  std::array<Buffer<double>, 2> means_;  ///< Step n goes from number n % 2 to the other.
};

}  // namespace undula
