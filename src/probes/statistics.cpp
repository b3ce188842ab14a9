// Maps of the elevation's statistics, gathered on the device so that a long run needs no snapshots.
#include "kernels/flow/statistics.hpp"

#include <cmath>

#include "base/numbers.hpp"
#include "grid/saved_field.hpp"
#include "model/filling.hpp"
#include "probes/probes.hpp"
#include "probes/tide_fit.hpp"
#include "processes/processes.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

constexpr double undefined = NAN;
/// In metres. A smaller deviation is rounding, which has no period or skewness.
constexpr double least_deviation = 1e-12;

/// The sums are the planes of the `Moments`, and then those of the `Totals`.
constexpr int totals = Moments::planes;
using Sums = std::array<Field<double>*, totals + Totals::planes>;

constexpr std::array<const char*, std::tuple_size_v<Sums>> saved_sums{
    "statistics/mean", "statistics/squares",   "statistics/cubes",        "statistics/max",
    "statistics/min",  "statistics/rate_mean", "statistics/rate_squares", "statistics/breaking",
    "statistics/dry",  "statistics/flux_x",    "statistics/flux_y",       "statistics/depth"};

/// What is known of one node: its number of samples, and the sums that a statistic has asked for.
struct Node {
  double samples;
  std::array<double, 3> sums;
  const MapFrame& frame;
  double time_step;

  /// The standard deviation from a sum of squares.
  [[nodiscard]] double deviation(int n) const { return std::sqrt(sums.at(n) / samples); }
  /// The first two sums must be the squares of the elevation and of its rate.
  [[nodiscard]] double if_moving(double value) const {
    return deviation(0) > least_deviation && deviation(1) > 0 ? value : undefined;
  }
  /// The sums must be the fluxes along the grid and the depth.
  [[nodiscard]] double current(int axis) const {
    return frame.vector_to_map({sums[0] / sums[2], sums[1] / sums[2]}).at(axis);
  }
};

struct Statistic {
  Quantity quantity;
  std::vector<int> sums;
  double (*value)(const Node&) = [](const Node& node) { return node.sums[0]; };
  bool is_of_water = true;  ///< It has no value where the water never came.
};

const std::vector<int> flow_sums{totals + Totals::flux_x, totals + Totals::flux_y,
                                 totals + Totals::depth};

const std::array<Statistic, 10> statistics{
    {{{"hm0", "significant wave height", "m", "sea_surface_wave_significant_height"},
      {Moments::squares},
      [](const Node& node) { return 4 * node.deviation(0); }},
     {{"tm02", "mean wave period", "s",
       "sea_surface_wave_mean_period_from_variance_spectral_density_second_frequency_moment"},
      {Moments::squares, Moments::rate_squares},
      [](const Node& node) {
        // The rate is a change over one step, which is a little less than the true one.
        const double half_turn = node.time_step / 2 * node.deviation(1) / node.deviation(0);
        return node.if_moving(pi * node.time_step / std::asin(std::min(half_turn, 1.0)));
      }},
     {{"mean", "mean surface elevation", "m"}, {Moments::mean}},
     {{"max", "highest surface elevation", "m"}, {Moments::highest}},
     {{"min", "lowest surface elevation", "m"}, {Moments::lowest}},
     {{"skewness", "skewness of the surface elevation", "1"},
      {Moments::squares, Moments::rate_squares, Moments::cubes},
      [](const Node& node) {
        return node.if_moving(node.sums[2] / node.samples / std::pow(node.deviation(0), 3));
      }},
     {{"breaking", "share of the time in a breaker", "1"},
      {totals + Totals::in_breaker},
      [](const Node& node) { return node.sums[0] / node.samples; }},
     {{"u_mean", "mean current along x", "m s-1"},
      flow_sums,
      [](const Node& node) { return node.current(0); }},
     {{"v_mean", "mean current along y", "m s-1"},
      flow_sums,
      [](const Node& node) { return node.current(1); }},
     {{"wet", "share of the time under water", "1"},
      {totals + Totals::dry},
      [](const Node& node) { return 1 - node.sums[0] / node.samples; },
      false}}};

template <class Real>
class Statistics final : public Process {
 public:
  Statistics(Context& context, const EvolvingField* eta, const Sums& sums,
             const TideFit::Sums& of_tide)
      : context_(context), eta_(eta), sums_(sums) {
    if (context.model.sea.tide) tide_.emplace(context, of_tide);
    context.solver.as<Real>().keep_potential();
  }

  /// Adds the present state. Steps may be taken again, so this is no part of one.
  void gather() {
    const Stage state = context_.stepper.solved();
    GatherStatistics<Real> kernel{
        .flow = context_.flow<Real>(),
        .before = state.step > 0 ? eta_->copies.at(1 - state.slot).data() : nullptr,
        .per_step = 1 / context_.model.numerics.time_step,
        .eta = state.surface.eta,
        .wet = context_.wet_test<Real>(),
        .count = static_cast<double>(++samples_)};
    for (int n = 0; n < Moments::planes; ++n) kernel.moments.at(n) = sums_.at(n)->data();
    context_.executor.for_each_node({context_.layout}, kernel);
    GatherTotals<Real> plain{.fluxes = face_fluxes<Real>(context_),
                             .wet = context_.wet_test<Real>(),
                             .eta = state.surface.eta,
                             .breakers = context_.shared<Breakers<Real>>().damping};
    for (int n = 0; n < Totals::planes; ++n) plain.totals.at(n) = sums_.at(totals + n)->data();
    context_.executor.for_each_node({context_.layout}, plain);
    if (tide_) tide_->gather(state);
  }

  void read(const Statistic& statistic, std::span<double> map) const {
    std::vector<std::vector<double>> sums;
    sums.reserve(statistic.sums.size());
    for (const int sum : statistic.sums) sums.push_back(context_.model.site->inside(download(sum)));
    const std::vector<double> dry = context_.model.site->inside(download(totals + Totals::dry));
    for (std::size_t n = 0; n < map.size(); ++n) {
      Node node{static_cast<double>(samples_),
                {},
                context_.grid.frame,
                context_.model.numerics.time_step};
      for (std::size_t s = 0; s < sums.size(); ++s) node.sums.at(s) = sums[s][n];
      const bool is_known = samples_ > 0 && (dry[n] < node.samples || !statistic.is_of_water);
      map[n] = is_known ? statistic.value(node) : undefined;
    }
  }

  /// The times in seconds of the first and the last sample, and the sea that was made between them.
  [[nodiscard]] std::vector<Attribute> window() const {
    const Schedule& schedule = context_.model.output.statistics;
    const auto time_of = [&](std::int64_t sample) {
      const auto step = static_cast<double>(schedule.first + sample * schedule.every);
      return samples_ > 0 ? step * context_.model.numerics.time_step : undefined;
    };
    const double start = context_.model.numerics.start_time;
    std::vector<Attribute> all{{"start", start + time_of(0)},
                               {"end", start + time_of(samples_ - 1)}};
    const double incident = incident_hm0(context_.model, time_of(0), time_of(samples_ - 1));
    if (incident >= 0) all.push_back({"incident_hm0", incident});
    return all;
  }

  void save(StateWriter& writer, const Stage& /*state*/) const override {
    writer.write_number("statistics/samples", samples_);
    if (samples_ == 0) return;  // The sums are zero, and would only make the checkpoint larger.
    for (std::size_t n = 0; n < sums_.size(); ++n) {
      save_field(writer, saved_sums.at(n), *sums_.at(n), context_.layout);
    }
    if (tide_) tide_->save(writer);
  }

  void restore(const StateReader& reader, const Stage& /*state*/) override {
    samples_ = reader.number<std::int64_t>("statistics/samples");
    if (samples_ == 0) return;
    // Format 1 has no dry nodes and no fluxes. A mean current over a part of the window would pass
    // for that of the whole, so there is none.
    const bool has_flow = reader.has(saved_sums.back());
    for (std::size_t n = 0; n < (has_flow ? sums_.size() : totals + Totals::dry); ++n) {
      restore_field(reader, saved_sums.at(n), *sums_.at(n), context_.layout);
    }
    if (!has_flow) sums_.back()->upload(std::vector(context_.grid.columns(), undefined));
    if (tide_) tide_->restore(reader);
  }

 private:
  /// The squares and the cubes are those of the waves alone.
  [[nodiscard]] std::vector<double> download(int sum) const {
    if (!tide_ || (sum != Moments::squares && sum != Moments::cubes))
      return sums_.at(sum)->download();
    std::vector<double> squares = sums_[Moments::squares]->download();
    std::vector<double> cubes = sums_[Moments::cubes]->download();
    tide_->take_out(samples_, sums_[Moments::mean]->download(), squares, cubes);
    return sum == Moments::squares ? squares : cubes;
  }

  Context& context_;
  const EvolvingField* eta_;
  Sums sums_;
  std::optional<TideFit> tide_;
  std::int64_t samples_ = 0;
};

}  // namespace

void add_statistics(Registry& registry) {
  const Model& model = registry.model();
  if (model.output.statistics.count() == 0) return;
  Sums sums{};
  for (Field<double>*& sum : sums) sum = &registry.field();
  registry.reserve({.saved_per_column = sums.size() * sizeof(double)});
  const TideFit::Sums of_tide = model.sea.tide ? TideFit::declare(registry) : TideFit::Sums{};
  const Patch patch = model.site->inside();
  Output output{{"statistics"}, model.output.statistics, patch};
  output.group.is_final = true;
  registry.in_precision([&]<class Real>(Real) {
    if (!model.site->has_shallows()) registry.reserve({Field<Real>::bytes(registry.layout(), 1)});
    const auto probe =
        registry.process<Statistics<Real>>(&registry.evolving().front(), sums, of_tide);
    output.group.attributes = [probe] { return probe->window(); };
    for (const Statistic& statistic : statistics) {
      output.group.constants.push_back(
          {statistic.quantity, dimensions_of(patch), field_storage(model),
           [probe, &statistic](std::span<double> map) { probe->read(statistic, map); }});
    }
    output.gather = [probe] { probe->gather(); };
  });
  registry.output(output);
}

}  // namespace undula
