// Waves from a gauge's record.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "grid/sampling.hpp"
#include "input/fields.hpp"
#include "input/resolution.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "input/time_series.hpp"
#include "input/trains.hpp"
#include "waves/dispersion.hpp"
#include "waves/record.hpp"
#include "waves/record_band.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
/// The share of the energy that is 5% of the rms elevation.
constexpr double notable = 0.0025;

/// The greatest distance from still water.
double checked_crest(const Entry& train, const TimeSeries& series, double depth) {
  const auto [lowest, highest] = std::ranges::minmax(series.values);
  if (lowest == highest) train["column"].refuse("the record is flat. Name another column.");
  const auto count = static_cast<double>(series.values.size());
  const double mean = std::accumulate(series.values.begin(), series.values.end(), 0.0) / count;
  const double reading = train["offset"].number() + mean / series.unit;
  if (lowest > 0.1 * (highest - lowest) || highest < -0.1 * (highest - lowest)) {
    train["offset"].refuse(
        "the record never comes near still water. Give the reading at still water; its mean is "
        "{:.6g}.",
        reading);
  }
  if (std::max(highest, -lowest) >= depth) {
    train["units"].refuse(
        "the record runs from {:.4g} to {:.4g} m, in {:.4g} m of water. Check the units.", lowest,
        highest, depth);
  }
  double variance = 0;
  for (const double value : series.values) variance += (value - mean) * (value - mean) / count;
  if (mean * mean > variance / 2 && lowest * highest < 0) {
    train["offset"].warn(
        "the record's mean is {:.3g} m from still water, and comes in as a long wave. If the gauge "
        "was not zeroed, give {:.6g}.",
        mean, reading);
  }
  return std::max(highest, -lowest);
}

/// The highest frequency that the flow may add to a record's, and that must be made to cancel it.
double highest_harmonic(const Sea& whole, const SecondOrder& theory) {
  if (!theory.is_too_long) return 2 * std::min(theory.range.high, omega_below(whole, 0.95));
  return std::min(16 * omega_below(whole, 0.5),
                  angular_frequency(3 / whole.depth, whole.depth, whole.gravity));
}

/// A gauge's noise reaches to frequencies that no grid carries, so the default leaves those out.
OmegaRange read_range(const Entry& entry, const Sea& whole, const WavesInRecord& waves,
                      double least_top) {
  double top =
      std::max(std::min(omega_below(whole, 0.9999), 8 * omega_below(whole, 0.5)), least_top);
  if (waves.omega_leaving(notable / 2) > top) top = waves.omega_leaving(notable / 25);
  const auto [low, high] = read_frequencies(entry, {0, rounded_up(top / two_pi)});
  const OmegaRange range{two_pi * low, std::min(two_pi * high, whole.components.back().omega)};
  const double lost = share_of(whole, Weight::energy, [&](const Component& wave) {
    return wave.omega < range.low || wave.omega > range.high;
  });
  if (lost > 0.99) entry.refuse("leaves out the record. Widen it, and give it in hertz.");
  if (lost > notable && entry.was_left_out()) {
    entry.warn(
        "{:.0f}% of the record's rms lies above {:g} Hz, and is left out as noise. Give "
        "[0, {:g}] to keep it, or [0, {:g}] to accept this.",
        100 * std::sqrt(lost), high, rounded_up(omega_below(whole, 1 - notable / 2) / two_pi),
        high);
  }
  return range;
}

double reach_of(const Placement& place, const Grid& grid) {
  const auto along = [](const Axis& axis, double from, double part) {
    return std::abs(part) * std::max(std::abs(axis.lower - from), std::abs(axis.upper - from));
  };
  return along(grid.x, place.x0, std::cos(place.direction)) +
         along(grid.y, place.y0, std::sin(place.direction));
}

double distance_from_wall(const Placement& place, const Grid& grid) {
  const Side side = place.side.value();
  const Axis& axis = axis_across(grid, side);
  const double at = side == west || side == east ? place.x0 : place.y0;
  return side == west || side == south ? at - axis.lower : axis.upper - at;
}

/// Waves that should have left the generating side before t = 0 never reach the gauge.
void warn_of_missed_start(const Entry& train, const Placement& place, const TimeSeries& series,
                          const SteadyWave& wave, const Model& model) {
  if (!place.side || place.at_start) return;
  const Side side = *place.side;
  const double from_wall = distance_from_wall(place, model.site->grid);
  const double speed = group_speed(wave.wavenumber, wave.depth, model.site->gravity) + place.drift;
  // A zone's waves are whole from about its middle.
  const double made_at = model.site->paddle(side) ? 0 : wave.length();
  const double travel = (from_wall - made_at) / speed + train["ramp"].number();
  double missed = 0;
  double all = 0;
  for (std::size_t i = 0; i < series.times.size(); ++i) {
    if (series.times[i] < 0) continue;
    all += series.values[i] * series.values[i];
    if (series.times[i] < travel) missed = all;
  }
  if (missed <= notable * all) return;
  train["start"].warn(
      "waves take about {:.2g} s to reach `position`, and until then the record is not reproduced. "
      "Start {:g} s earlier, or add `initial: waves`.",
      travel, rounded_up(2 * std::max(travel, from_wall / speed)));
}

bool has_zone(const Placement& place, const Model& model) {
  return place.side && !model.site->paddle(*place.side);
}

/// The second, unless a paddle or a current rules it out. `harmonic` is that of Stokes's wave of
/// its crest.
bool read_order(const Entry& train, const Placement& place, double harmonic, const Model& model) {
  const bool by_paddle = place.side && !has_zone(place, model);
  const bool on_current = std::abs(place.drift) > 1e-9;
  const Entry order = train["order"].or_default(by_paddle || on_current ? 1 : 2);
  if (order.integer(1, 2) == 2) {
    if (on_current)
      order.refuse("a record is carried along a current by linear theory alone. Use 1.");
    return true;
  }
  // The record's bound waves go in as free ones, and the flow adds them once more.
  constexpr double tolerable = 0.0175;  // which costs about 5% of the rms
  if (harmonic <= tolerable) return false;
  if (on_current) {
    train.warn(
        "on a current this record is made by linear theory, and may be missed by over 5% rms. "
        "Check it with a gauge at `position`.");
  } else if (by_paddle) {
    train.warn(
        "a paddle makes this record by linear theory, and may miss it by over 5% rms. Use a "
        "generation zone.");
  } else {
    order.warn(
        "this record is too steep for linear theory, and may be missed by over 5% rms. Use 2.");
  }
  return false;
}

/// From the wall of the zone that makes the waves.
UpstreamMarch march_of(const Placement& place, OmegaRange range, double median,
                       const Model& model) {
  if (!has_zone(place, model)) return {};
  const double inward = inward_part(place.direction, *place.side);
  if (inward < 0.1) return {};
  const double width = model.site->zone(*place.side).width;
  const double from_wall = distance_from_wall(place, model.site->grid);
  const double speed = std::sqrt(model.site->gravity * place.depth);
  const double rate = Zone::rate_at_wall * model.site->zone(*place.side).strength;
  const auto damping_to = [=](double upstream) {
    const double s = std::clamp(1 - (from_wall - upstream * inward) / width, 0.0, 1.0);
    return rate / 4 * speed * std::pow(s, 4) / inward;
  };
  // Further than this, the time that it takes buys nothing: the phases are lost.
  const double farthest = 30 * two_pi / wavenumber_of(median, place.depth, model.site->gravity);
  return {std::min(from_wall / inward, farthest),
          place.depth,
          model.site->gravity,
          median,
          range,
          [=](double upstream) { return damping_to(upstream) - damping_to(0); }};
}

/// The linear waves that arrive as the record once the flow has worked on them.
Sea free_waves(const EvenSamples& record, RecordRequest request, const SecondOrder& theory,
               double median, const Placement& place, const Model& model) {
  if (theory.is_too_long) {
    return record_sea(allow_for_steepening(record, march_of(place, request.range, median, model)),
                      request);
  }
  // Shorter waves are moved by more than their length, and their phases cannot be followed.
  const double followed = angular_frequency(1.2 / theory.height, place.depth, model.site->gravity);
  const double high = std::max(theory.range.high, std::min(followed, 4 * median));
  request.march = march_of(place, {theory.range.low, high}, median, model);
  return record_sea(free_part(record, request, theory.range), request);
}

void warn_of_other_depth(const Entry& train, const Placement& place, const SteadyWave& wave,
                         const Model& model) {
  if (!place.side) return;
  const Grid& grid = model.site->grid;
  const double there =
      value_at(grid, model.site->depth, std::clamp(place.x0, grid.x.lower, grid.x.upper),
               std::clamp(place.y0, grid.y.lower, grid.y.upper));
  if (std::abs(length_at_depth(wave, there, model.site->gravity) / wave.length() - 1) > 0.01) {
    train["position"].warn(
        "the water is {:.3g} m deep there, but the record is carried to it as over a level bed of "
        "{:.3g} m, so it will not be reproduced. Level the bed from the generating side to it.",
        there, place.depth);
  }
}

/// The limits are where errors of 5% were measured to begin.
void warn_of_lost_shape(const Entry& train, const Placement& place, const SteadyWave& wave,
                        bool is_too_long, const Grid& grid) {
  if (!place.side) return;
  const double crest = wave.height / 2;
  const double steepening = crest / wave.depth * distance_from_wall(place, grid) / wave.length();
  const bool is_steep = wave.wavenumber * crest > 0.2;
  if (!is_steep && (!is_too_long || steepening <= 0.15)) return;
  train.warn("this record changes its shape so fast that it may be missed by more than 5% rms. {}",
             is_steep ? "It is near breaking wherever it is made: check it with a gauge at "
                        "`position`, or use a record from deeper water."
                      : "Put `position` nearer the generating side, at the inner edge of a narrow "
                        "zone, and check it with a gauge.");
}

}  // namespace

WaveSource read_record(const Entry& train, const Placement& place, Draft& model) {
  if (runs_along_periodic_axis(place.direction, model.site->grid)) {
    train.refuse("a record's waves do not fit a periodic axis. Use walls or zones along it.");
  }
  const TimeSeries series = read_time_series(train, false);
  const double crest = checked_crest(train, series, place.depth);
  const EvenSamples record = series.evenly();
  const Sea whole{.components = fourier_components(record, record.last() - record.first),
                  .depth = place.depth,
                  .gravity = model.site->gravity};
  const auto wave_of = [&](double omega) {
    return linear_wave({.height = 2 * crest,
                        .period = two_pi / omega,
                        .depth = place.depth,
                        .gravity = model.site->gravity});
  };
  const auto wavenumber_below = [&](double share) {
    return wave_of(omega_below(whole, share)).wavenumber;
  };
  const double harmonic = second_harmonic_share(wavenumber_below(0.5), crest, place.depth);
  // A pulse in shallow water has energy down to zero frequency, where bound waves have no bound.
  const double deciding_k = wavenumber_below(wavenumber_below(0.5) * place.depth < 0.3 ? 0.1 : 0.5);
  const bool is_second = read_order(train, place, harmonic, model);
  const SecondOrder theory{
      crest, second_order_range(whole, crest),
      second_harmonic_share(deciding_k, crest, place.depth) > largest_second_harmonic};
  const double least_top = is_second ? highest_harmonic(whole, theory) : 0;
  const WavesInRecord waves(record, omega_below(whole, 0.5));
  const RecordRequest request{.depth = place.depth,
                              .gravity = model.site->gravity,
                              .direction = place.direction,
                              .range = read_range(train["frequencies"], whole, waves, least_top),
                              .reach = place.hindrance() * reach_of(place, model.site->grid)};
  if (!(silence_for(record, request) / record.step < limits::padded_samples)) {
    train.refuse(
        "the waves are needed too far from the record. Bring `position` and `start` nearer, or "
        "lower the highest of the `frequencies`.");
  }
  Sea sea = record_sea(record, request);
  const double median = omega_below(sea, 0.5);
  put_on_current(train, place, model, Weight::energy, sea);
  const double own_median = omega_below(sea, 0.5);
  // In water that is not shallow, harmonics are bound, and longer than free waves of their
  // frequency.
  const double bound_share = theory.is_too_long ? 0 : harmonic * harmonic;
  const double short_omega =
      std::min(omega_below(sea, 1 - notable), std::max((theory.is_too_long ? 8 : 2.5) * median,
                                                       waves.omega_leaving(notable + bound_share)) *
                                                  (own_median / median));
  // A zone has no width until every train is read. Then they are read again.
  if (is_second && (!has_zone(place, model) || model.site->zone(*place.side).width > 0)) {
    sea = free_waves(record, request, theory, median, place, model);
    sea.current = model.sea.current;  // It crosses their way, so their frequencies stand.
  }

  const double period = two_pi / median;
  // Long enough to spare the zone a jolt, and short enough to keep the record's first waves.
  static_cast<void>(train["ramp"].or_default(place.at_start ? 0 : rounded_down(period / 4)));
  WaveSource source = add_sea(train, place, std::move(sea), period, model, theory);
  source.kind = WaveSource::Kind::group;
  source.wave = wave_of(own_median);
  source.short_omega = short_omega;
  source.note = fmt::format(
      "{} samples from t = {:.2f} to {:.2f} s; Tp is their median period, and waves down to {:.3g} "
      "s matter",
      series.times.size(), series.times.front(), series.times.back(), two_pi / short_omega);
  // Short waves that ride on much longer ones are the last to arrive.
  const double rider = std::min(short_omega, waves.omega_leaving(4 * notable));
  warn_of_missed_start(train, place, series, wave_of(rider > 4 * median ? rider : own_median),
                       model);
  warn_of_other_depth(train, place, source.wave, model);
  if (is_second)
    warn_of_lost_shape(train, place, source.wave, theory.is_too_long, model.site->grid);
  return source;
}

void aim_records(const Entry& root, Draft& model) {
  const bool has_zone = model.site->has_generation_zone();
  if (!has_zone || std::ranges::count(model.sea.sources, "record", &WaveSource::type) == 0) return;
  std::vector<WaveSource> sources = std::exchange(model.sea.sources, {});
  model.sea.waves.clear();
  model.sea.seas.clear();
  model.sea.plane_waves.clear();
  std::vector<std::string> given_before;
  read_trains(root.warning_into(given_before), model);
  model.sea.sources = std::move(sources);
}

}  // namespace undula::input
