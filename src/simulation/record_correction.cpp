// Corrects the wave maker of a record until a gauge on a flume repeats it.
//
// Theory gives the first waves. Adding a gauge's miss to their signal does not converge for steep
// waves, because short ones arrive with their phases turned. But the equations hold backwards in
// time too, so each correction takes two runs. A piston at the gauge sends an aim, reversed in
// time, back to the wave maker, which then makes what arrived. The gauge's miss is added to the
// aim, which at first is the record. The way there and back cancels, so only the piston's own error
// of about 10% is left, and each correction takes out about two thirds of it.
#include <fmt/format.h>

#include <numeric>

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "kernels/surface/ramp.hpp"
#include "simulation/corrections.hpp"
#include "simulation/flume.hpp"

namespace undula {
namespace {

/// Shares of the record's rms: the miss that needs no correction, and that which is warned of.
constexpr double good_miss = 0.025;
constexpr double fair_miss = 0.05;
/// A correction that leaves more than this share of the miss is the last.
constexpr double stalling = 0.85;

/// The rms of what a gauge lacks in three spans of time, over that of the whole record.
struct Miss {
  double all = HUGE_VAL;
  double reached = HUGE_VAL;  ///< From when the faster waves can have come.
  double late = HUGE_VAL;     ///< From when nearly all can have.

  /// Waves that would have had to set out before t = 0 stay in the miss, and may hide a gain.
  [[nodiscard]] bool gains_on(const Miss& before) const {
    return reached < stalling * before.reached ||
           (late > good_miss && late < stalling * before.late);
  }
};

/// A record at the times of the flume's steps.
class Target {
 public:
  Target(const Model& model, const WaveSource& source, const Approach& approach, const Flume& flume)
      : band_(source.record->band), step_(flume.step()), period_(source.wave.period()) {
    const EvenSamples record = within_band(source.record->samples, band_);
    const Sea& sea = model.sea.seas[source.sea.value()];
    // A zone's waves are whole from about its middle.
    const double free_way = flume.length() - flume.zone_width() / 2;
    is_made_at_gauge_ = approach.length() < flume.zone_width() / 2;
    const auto arrival = [&](double share) {
      const double time = sea.ramp + approach.travel_time(omega_below(sea, share), free_way);
      return std::max(record.first, model.sea.starts_with_seas ? -period_ : time);
    };
    first_ = arrival(0.9);
    reached_ = arrival(0.3);
    // The whole record is taken unless that is far more than the run needs. A run that is extended
    // then keeps its waves.
    const double needed = model.notes.end_time + 20 * period_ +
                          approach.travel_time(source.short_omega, flume.length());
    last_ = record.last() < 2 * needed ? record.last() : needed;
    std::vector<double> times(record.values.size());
    for (std::size_t n = 0; n < times.size(); ++n)
      times[n] = record.first + record.step * static_cast<double>(n);
    const Spline spline(times, record.values);
    for (int n = 0; n * step_ < last_ + period_ / 2; ++n) {
      const double time = n * step_;
      values_.push_back(spline.spans(time) && time <= last_ ? spline(time) : 0);
    }
  }

  [[nodiscard]] const std::vector<double>& values() const { return values_; }
  [[nodiscard]] bool has_waves() const { return rms(values_) > 0; }
  /// The time in seconds from which nearly all of the waves can have reached the gauge.
  [[nodiscard]] double first() const { return std::max(first_, 0.0); }
  [[nodiscard]] double last() const { return last_; }
  /// Whether the case's own waves, unlike the flume's, are at the gauge from the start.
  [[nodiscard]] bool is_made_at_gauge() const { return is_made_at_gauge_; }

  /// What the gauge lacks, within the band and the times that the wave maker can reach.
  [[nodiscard]] std::vector<double> shortfall(const std::vector<double>& measured) const {
    return lack(measured, reached_);
  }
  [[nodiscard]] Miss miss(const std::vector<double>& measured) const {
    const auto from = [&](double time) { return rms(lack(measured, time)) / rms(values_); };
    return {from(-period_), from(reached_), from(first_)};
  }

 private:
  [[nodiscard]] std::vector<double> lack(std::vector<double> measured, double from) const {
    std::ranges::transform(values_, measured, measured.begin(), std::minus());
    return within_band({0, step_, weighted(measured, from)}, band_).values;
  }
  [[nodiscard]] std::vector<double> weighted(std::vector<double> series, double from) const {
    for (std::size_t n = 0; n < series.size(); ++n) {
      const double time = step_ * static_cast<double>(n);
      const double inside = std::min(time - from, last_ - time);
      series[n] *= inside > 0 ? ramp_share(inside, period_ / 4) : 0;
    }
    return series;
  }
  static double rms(const std::vector<double>& series) {
    return std::sqrt(std::inner_product(series.begin(), series.end(), series.begin(), 0.0) /
                     static_cast<double>(series.size()));
  }

  OmegaRange band_;
  double step_;
  double period_;
  double first_ = 0;  ///< The times, in seconds, between which the record is compared.
  double last_ = 0;
  double reached_ = 0;  ///< The time from which enough of the waves have come to be corrected.
  bool is_made_at_gauge_ = false;
  std::vector<double> values_;
};

struct Trial {
  MadeWaves waves;
  Miss miss;
  int corrections = 0;
};

/// A trial that breaks down ends the search. The run itself will say why, if it does so too.
Trial best_trial(const Flume& flume, const Target& target, int most) {
  Trial best{flume.theory()};
  std::vector<double> aim = target.values();
  try {
    best.miss = target.miss(flume.measure(best.waves, aim.size()));
    Miss before;
    for (int count = 1; count <= most && best.miss.reached > good_miss; ++count) {
      MadeWaves waves = flume.origin_of(aim);
      const std::vector<double> measured = flume.measure(waves, aim.size());
      const Miss miss = target.miss(measured);
      if (miss.reached < best.miss.reached) best = {std::move(waves), miss, count};
      if (!miss.gains_on(before)) break;
      before = miss;
      std::ranges::transform(aim, target.shortfall(measured), aim.begin(), std::plus());
    }
  } catch (const NumericalError&) {
    return best;
  }
  return best;
}

void report(const Trial& best, const Target& target, WaveSource& source, Model& model) {
  const Miss& miss = best.miss;
  const bool starts_late = std::pow(miss.all, 2) - std::pow(miss.late, 2) > std::pow(fair_miss, 2);
  const double told = starts_late ? miss.late : miss.all;
  const std::string outcome =
      std::isfinite(told)
          ? fmt::format(
                "on a flume the record is missed by {:.1f}% rms from t = {:.3g} to {:.4g} s, after "
                "{} correction{}",
                100 * told, starts_late ? target.first() : 0.0, target.last(), best.corrections,
                best.corrections == 1 ? "" : "s")
          : "the flume on which the record was tried broke down";
  source.note += '\n' + outcome;
  const std::string& place = source.place;
  if (starts_late && !target.is_made_at_gauge()) {
    model.warnings.push_back(fmt::format(
        "{}waves take about {:.3g} s to reach `position`, and until then the record is not "
        "reproduced. Give a `start` that is {:g} s earlier, or add `initial: waves`.",
        place, target.first(), rounded_up(2 * target.first())));
  }
  if (told <= fair_miss) return;
  model.warnings.push_back(fmt::format(
      "{}{}. Its waves may break on the way, be too short for the grid, or have to set out before "
      "t = 0. Bring `position` nearer to the generating side, refine the grid, or give an earlier "
      "`start`.",
      place, outcome));
}

void correct(Model& model, WaveSource& source) {
  const auto approach =
      Approach::to(model.site->domain(), source.side.value(), source.direction, source.position);
  if (!approach) return;
  const Flume flume(model, source, *approach);
  const Target target(model, source, *approach, flume);
  if (!target.has_waves()) return;
  SeaState& sea = model.sea;
  Trial best = best_trial(flume, target, source.corrections);
  report(best, target, source, model);
  sea.seas[source.sea.value()] = std::move(best.waves.sea);
  if (!best.waves.corrected) return;
  for (const Side side : flume.sides()) source.corrected.at(side) = best.waves.corrected;
  // Those waves bring their own return current and set-down.
  sea.returned_flux = sea.returned_flux - source.record->flux;
  sea.set_down -= source.record->set_down;
}

}  // namespace

void correct_records(Model& model, const Tell& tell) {
  for (WaveSource& source : model.sea.sources) {
    if (!source.record) continue;
    if (tell) tell("Trying the record's waves on a flume, to correct them");
    correct(model, source);
    source.record = nullptr;
  }
}

}  // namespace undula
