// A steep sea outruns the linear waves that its zone aims at, and comes out low. In shallow water a
// paddle's comes out high. Both depend on the zone, the spectrum and the grid, so a gain is found
// on a level flume, by the secant method. The trial's sea has groups as high as the real one's, so
// the gain does not depend on the seed. It acts in zones and at paddles, but not on `initial:
// waves`.
#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "kernels/elementary.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"
#include "simulation/blank_flume.hpp"
#include "simulation/corrections.hpp"
#include "simulation/simulation.hpp"
#include "waves/dispersion.hpp"
#include "waves/sample_sea.hpp"

namespace undula {
namespace {

/// Shares of Hm0: the error that needs no correction, that which one correction surely mends, and
/// that which is warned of.
constexpr double good_error = 0.005;
constexpr double small_error = 0.035;
constexpr double fair_error = 0.02;
/// A sea that lacks more is breaking, and more from the wave maker would only break sooner.
constexpr double largest_gain = 1.1;

/// The seas that one side makes, of which the first is the highest.
using Seas = std::vector<WaveSource*>;

Seas seas_of(SeaState& state, Side side) {
  Seas seas;
  for (WaveSource& source : state.sources) {
    const bool comes_in = source.side == side && inward_part(source.direction, side) > 0;
    if (source.kind == WaveSource::Kind::random && comes_in && source.corrections > 0)
      seas.push_back(&source);
  }
  std::ranges::stable_sort(seas, std::greater(), [](auto* one) { return one->wave.height; });
  return seas;
}

SampleSea sample_for(const Model& model, const Seas& seas) {
  constexpr int periods = 50;
  const Sea& highest = model.sea.seas[seas[0]->sea.value()];
  std::vector<Component> all;
  for (const WaveSource* source : seas) {
    const auto goes_along = [&](const Component& wave) {
      return wave.kx * std::cos(source->direction) + wave.ky * std::sin(source->direction) > 0;
    };
    std::ranges::copy_if(model.sea.seas[source->sea.value()].components, std::back_inserter(all),
                         goes_along);
  }
  SampleSea sample = sample_of(std::move(all), periods, highest.depth, highest.gravity);
  sample.sea.ramp = 2 * seas[0]->wave.period();
  sample.sea.bound = highest.bound;
  // Waves that cross each other bind little in shallow water.
  sample.sea.bound.share *= 1 - ramp(seas[0]->spread / degree, 0.0, 20.0);
  return sample;
}

/// Lower seas miss their height by less than `good_error`.
bool is_steep(const SteadyWave& peak, double hm0) {
  return peak.wavenumber * hm0 / std::tanh(peak.kh()) > 0.14 ||
         second_harmonic_share(peak.wavenumber, hm0, peak.depth) > 0.1;
}

/// In metres. The grid that a surf zone elsewhere needs would cost ten times as much, for nothing.
double spacing_for(const Grid& grid, const WaveSource& source, double gravity) {
  const SteadyWave& peak = source.wave;
  const bool may_break = peak.height > 0.28 * peak.depth;
  const double enough =
      std::min(peak.length() / (may_break ? 64 : 32), shortest_wave(source, gravity).length() / 8);
  return std::max(spacing_along(grid, source.direction), enough);
}

/// In seconds, by the rules of a chosen step.
double step_for(const WaveSource& source, double hm0, double spacing, double gravity) {
  const SteadyWave& peak = source.wave;
  const double speed = hm0 * peak.omega / std::tanh(peak.kh());
  const double fastest =
      angular_frequency(pi / spacing, peak.depth, gravity) + speed * pi / spacing;
  return std::min({peak.period() / 40, two_pi / source.short_omega / 20, 2 / fastest});
}

/// A level flume with a copy of the wave maker.
class SeaTrial {
 public:
  SeaTrial(const Model& model, const WaveSource& source, SampleSea sample) {
    const Side side = source.side.value();
    const SteadyWave& peak = source.wave;
    const double gravity = sample.sea.gravity;
    const double cosine = std::max(inward_part(source.direction, side), 0.25);
    const double width = model.site->zone(side).width / cosine;
    // The local waves of a paddle reach about as far as this.
    first_ = width > 0 ? width : peak.length() / 2;
    last_ = first_ + peak.length();
    const double spacing = spacing_for(model.site->grid, source, gravity);
    const double longest_step = step_for(source, figures_of(sample.sea).hm0, spacing, gravity);
    steps_in_repeat_ = static_cast<int>(std::ceil(sample.repeat / longest_step));
    const double step = sample.repeat / steps_in_repeat_;
    flume_ = blank_flume(
        model, source,
        {0, last_, 1.5 * peak.length(), spacing, step, [&](double /*x*/) { return peak.depth; }});
    Site& site = flume_.own_site();
    put_wave_maker(model.site->sides[side], width, site);
    if (Zone* zone = std::get_if<Zone>(&site.sides[west])) zone->strength /= cosine;
    std::erase_if(sample.sea.components,
                  [&](const Component& wave) { return !site.grid.carries(wave.kx, 0, 3); });
    const double slowest =
        group_speed(wavenumber_of(source.short_omega, peak.depth, gravity), peak.depth, gravity);
    const double filling = 2 * sample.sea.ramp + (last_ - width / 2) / slowest;
    flume_.numerics.steps = steps_in_repeat_ + static_cast<int>(filling / step);
    SeaState& state = flume_.sea;
    state.seas = {sample.sea};
    if (site.paddle(west)) return;
    const bool is_returned = model.sea.passing_flux.length() == 0;
    (is_returned ? state.returned_flux : state.passing_flux) = flux_of(sample.sea);
    state.set_down = set_down_of(sample.sea);
  }

  /// The Hm0 in the first wavelength beyond the wave maker, over that of the sample.
  [[nodiscard]] double share_made(double gain) const {
    Model flume = flume_;
    flume.sea.sources[0].gain = gain;
    return 4 * std::sqrt(variance_in(flume)) / figures_of(flume.sea.seas[0]).hm0;
  }

 private:
  [[nodiscard]] double variance_in(const Model& flume) const {
    const Axis& x = flume.site->grid.x;
    const auto first = static_cast<int>(std::ceil(x.place_of(first_)));
    std::vector<double> sums(static_cast<int>(x.place_of(last_)) + 1 - first);
    double squares = 0;
    Simulation simulation(flume, cpu_device(1));
    for (std::int64_t left = flume.numerics.steps; left > 0; --left) {
      simulation.step();
      if (left > steps_in_repeat_) continue;
      const std::vector<double> eta = simulation.eta();
      for (std::size_t n = 0; n < sums.size(); ++n) {
        sums[n] += eta[first + n];
        squares += eta[first + n] * eta[first + n];
      }
    }
    for (const double sum : sums) squares -= sum * sum / steps_in_repeat_;
    return squares / steps_in_repeat_ / static_cast<double>(sums.size());
  }

  double first_;  ///< The metres from the wall between which the sea is measured.
  double last_;
  int steps_in_repeat_;
  Model flume_;
};

struct Outcome {
  double uncorrected = 1;  ///< The share of Hm0 that is made with a gain of 1,
  double made = 1;         ///< and with `gain`.
  double gain = 1;
};

/// A trial that breaks down ends the search. The run itself will say why, if it does so too.
Outcome search(const SeaTrial& trial, int most, double least_gain) {
  Outcome best;
  try {
    best.made = best.uncorrected = trial.share_made(1);
    for (double response = 1; most > 0 && std::abs(best.made - 1) > good_error; --most) {
      const double wanted = best.gain * std::pow(best.made, -1 / response);
      const double gain = std::clamp(wanted, least_gain, largest_gain);
      if (gain == best.gain) break;
      const bool is_sure = gain == wanted && std::abs(best.made - 1) < small_error * response;
      const double made = is_sure ? 1 : trial.share_made(gain);
      if (std::abs(made - 1) >= std::abs(best.made - 1)) break;
      response = std::log(made / best.made) / std::log(gain / best.gain);
      best = {best.uncorrected, made, gain};
    }
  } catch (const NumericalError&) {
    return best;
  }
  return best;
}

void report(const Outcome& found, WaveSource& source, Model& model) {
  if (found.gain != 1) {
    source.note += fmt::format(
        "{}on a flume Hm0 came out {:.1f}% {}, so the wave maker's waves are {} by {:.1f}%",
        source.note.empty() ? "" : "\n", 100 * std::abs(found.uncorrected - 1),
        found.gain > 1 ? "low" : "high", found.gain > 1 ? "raised" : "lowered",
        100 * std::abs(found.gain - 1));
  }
  if (found.made > 1 - fair_error) return;
  model.warnings.push_back(fmt::format(
      "{}on a flume this sea has only {:.0f}% of its Hm0 just beyond the wave maker, as its "
      "highest waves break there or are too short for the grid. Make it in deeper water, or "
      "refine the grid.",
      source.place, 100 * found.made));
}

}  // namespace

void correct_seas(Model& model) {
  for (const Side side : all_sides) {
    const Seas seas = seas_of(model.sea, side);
    if (seas.empty()) continue;
    WaveSource& highest = *seas[0];
    double hm0 = 0;
    for (const WaveSource* source : seas) hm0 = std::hypot(hm0, source->wave.height);
    // No gain mends a grid this coarse, which is warned of.
    const bool is_resolved =
        highest.wave.length() > 8 * spacing_along(model.site->grid, highest.direction);
    if (!is_steep(highest.wave, hm0) || !is_resolved) continue;
    // Listed amplitudes are of first order, so what their bound waves add is no excess.
    const double least_gain = highest.type == "components" ? 1 : 1 / largest_gain;
    const Outcome found =
        search({model, highest, sample_for(model, seas)}, highest.corrections, least_gain);
    report(found, highest, model);
    for (WaveSource* source : seas) {
      source->gain = found.gain;
      source->share_made = std::abs(found.made - 1) > good_error ? found.made : 1;
      source->corrections = 0;
    }
  }
}

}  // namespace undula
