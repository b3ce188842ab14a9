// Waves from a gauge's record.
#include <numeric>

#include "setup/waves/way_to_gauge.hpp"

namespace undula::input {
namespace {

/// A record that stirs the water for so many periods is a sea, and not a group.
constexpr double lasting_periods = 20;

/// The seconds that the record would take if its waves had an even height.
double stirred_seconds(const EvenSamples& record) {
  double squares = 0;
  double fourths = 0;
  for (const double value : record.values) {
    squares += value * value;
    fourths += std::pow(value, 4);
  }
  return 1.5 * record.step * squares * squares / fourths;
}

void check_still_water(SeriesKeys& keys, const TimeSeries& series) {
  const auto [lowest, highest] = std::ranges::minmax(series.values);
  if (lowest == highest) keys.column.refuse("the record is flat. Name another column.");
  const auto count = static_cast<double>(series.values.size());
  const double mean = std::accumulate(series.values.begin(), series.values.end(), 0.0) / count;
  const double reading = keys.offset() + mean / series.unit;
  if (lowest > 0.1 * (highest - lowest) || highest < -0.1 * (highest - lowest)) {
    keys.offset.refuse(
        "the record never comes near still water. Give the reading at still water; its mean is "
        "{:.6g}.",
        reading);
  }
  double variance = 0;
  for (const double value : series.values) variance += (value - mean) * (value - mean) / count;
  if (mean * mean <= variance / 2 || lowest * highest >= 0) return;
  keys.offset.warn(
      "the record's mean is {:.3g} m from still water, and comes in as a long wave. If the gauge "
      "was not zeroed, give {:.6g}.",
      mean, reading);
}

/// The record's greatest distance from still water, in metres.
double checked_crest(const Train& train, const TimeSeries& series) {
  const auto [lowest, highest] = std::ranges::minmax(series.values);
  if (std::max(highest, -lowest) < train.depth) return std::max(highest, -lowest);
  train.keys.series.units.refuse(
      "the record runs from {:.4g} to {:.4g} m, in {:.4g} m of water. Check the units.", lowest,
      highest, train.depth);
}

/// The highest frequency in rad/s that the flow may add to a record's, and that must be made to
/// cancel it.
double highest_harmonic(const Sea& whole, const SecondOrder& theory) {
  if (!theory.is_too_long) return 2 * std::min(theory.range.high, omega_below(whole, 0.95));
  return std::min(16 * omega_below(whole, 0.5),
                  angular_frequency(3 / whole.depth, whole.depth, whole.gravity));
}

/// A long wave that falls fast at the gauge has come from a steeper one, and `way` metres upstream
/// from a train of short ones. Returns their frequency in rad/s, or 0 if there are none.
double omega_of_undulations(const Train& train, const EvenSamples& record, double way) {
  double fall = 0;
  for (std::size_t n = 1; n < record.values.size(); ++n)
    fall = std::max(fall, (record.values[n - 1] - record.values[n]) / record.step);
  const double h = train.depth;
  const double to_shock = 2 * std::sqrt(train.gravity * h) * h / (3 * fall);
  if (way < 0.7 * to_shock) return 0;
  const auto [lowest, highest] = std::ranges::minmax(record.values);
  return angular_frequency(std::sqrt(3 * (highest - lowest) / h) / h, h, train.gravity);
}

/// A gauge's noise reaches to frequencies that no grid carries, so the default leaves those out.
OmegaRange kept_range(const Train& train, const Sea& whole, const OmegaLeaving& omega_leaving,
                      double least_top) {
  const Numbers& key = train.keys.frequencies;
  double top =
      std::max(std::min(omega_below(whole, 0.9999), 8 * omega_below(whole, 0.5)), least_top);
  if (omega_leaving(notable_energy / 2) > top) top = omega_leaving(notable_energy / 25);
  const auto [low, high] = band_of(train, {0, rounded_up(top / two_pi)});
  const OmegaRange range{two_pi * low, std::min(two_pi * high, whole.components.back().omega)};
  const double lost = share_of(whole, ShareBy::energy,
                               [&](const Component& wave) { return range.excludes(wave.omega); });
  if (lost > 0.99) key.refuse("leaves out the record. Widen it, and give it in hertz.");
  if (lost > notable_energy && !key.given()) {
    key.warn(
        "{:.0f}% of the record's rms lies above {:g} Hz, and is left out as noise. Give [0, {:g}] "
        "to keep it, or [0, {:g}] to accept this.",
        100 * std::sqrt(lost), high,
        rounded_up(omega_below(whole, 1 - notable_energy / 2) / two_pi), high);
  }
  return range;
}

/// The order is 2 unless a paddle of first order or a current rules that out.
bool is_second_order(const Train& train) {
  const bool by_paddle =
      train.side && !train.has_zone() && train.site.paddle(*train.side)->order == 1;
  const bool on_current = std::abs(train.drift) > 1e-9;
  Number& order = train.keys.order;
  if (order.or_choose(by_paddle || on_current ? 1 : 2) == 1) return false;
  if (on_current)
    order.refuse("a record is carried along a current by linear theory alone. Use 1.");
  return true;
}

RecordRequest record_request(const Train& train, const EvenSamples& record, OmegaRange range) {
  const Point along{std::abs(std::cos(train.direction)), std::abs(std::sin(train.direction))};
  RecordRequest request{train.depth, train.gravity, train.direction, range,
                        train.hindrance() * along.dot(train.reach())};
  if (silence_for(record, request) / record.step < limits::padded_samples) return request;
  train.keys.refuse(
      "the waves are needed too far from the record. Bring `position` and `start` nearer, or lower "
      "the highest of the `frequencies`.");
}

/// A record as theory sees it, in the depth of its gauge.
struct Analysis {
  double harmonic = 0;  ///< The share of the second harmonic in Stokes's wave of its crest.
  SecondOrder theory;
  OmegaRange band;
  Sea free;           ///< Its waves without those that are bound to them.
  double period = 0;  ///< The median one, in seconds at a fixed point.
  /// In rad/s: the median frequency, the highest that matters, and that of the last waves to
  /// arrive.
  double median = 0, short_omega = 0, last_omega = 0;
};

Analysis analyse(const Train& train, const EvenSamples& record, const Sea& whole, double crest,
                 double free_way) {
  const auto k_below = [&](double share) { return train.wavenumber(omega_below(whole, share)); };
  // A pulse in shallow water has energy down to zero frequency, where bound waves have no bound.
  const double deciding_k = k_below(k_below(0.5) * train.depth < 0.3 ? 0.1 : 0.5);
  const bool is_second = is_second_order(train);
  Analysis found{second_harmonic_share(k_below(0.5), crest, train.depth),
                 {crest, second_order_range(whole, crest),
                  second_harmonic_share(deciding_k, crest, train.depth) > largest_second_harmonic}};
  SecondOrder& theory = found.theory;
  const OmegaLeaving omega_leaving = waves_above_noise(record, omega_below(whole, 0.5));
  const double undulations =
      is_second && theory.is_too_long
          ? omega_of_undulations(train, within_band(record, {0, 8 * omega_below(whole, 0.5)}),
                                 free_way)
          : 0;
  found.band =
      kept_range(train, whole, omega_leaving,
                 is_second ? std::max(highest_harmonic(whole, theory), 2 * undulations) : 0);
  const RecordRequest request = record_request(train, record, found.band);
  Sea sea = record_sea(record, request);
  const double median = omega_below(sea, 0.5);
  found.period = two_pi / median;
  // A record that keeps its longest waves brings its own mean level.
  theory.lasts = found.band.low > 0 && stirred_seconds(record) > lasting_periods * found.period;
  put_on_current(train, ShareBy::energy, sea);
  found.median = omega_below(sea, 0.5);
  // Unless the water is shallow, harmonics are bound, and longer than free waves of their
  // frequency.
  const double top =
      theory.is_too_long
          ? std::max(8 * median, omega_leaving(notable_energy))
          : std::max(2.5 * median, omega_leaving(notable_energy + found.harmonic * found.harmonic));
  found.short_omega = std::min(omega_below(sea, 1 - notable_energy), top * (found.median / median));
  // Short waves that ride on much longer ones are the last to arrive.
  const double rider = std::min(found.short_omega, omega_leaving(4 * notable_energy));
  found.last_omega = rider > 4 * median ? rider : found.median;
  found.short_omega = std::max(found.short_omega, undulations);
  found.free = is_second && !theory.is_too_long
                   ? record_sea(free_part(record, request, theory.range), request)
                   : std::move(sea);
  found.free.current = train.state.current;
  return found;
}

WaveSource add_record(const Train& train, const TimeSeries& series) {
  if (periodic_axis_along(train.direction, train.grid)) {
    train.keys.refuse("a record's waves do not fit a periodic axis. Use walls or zones along it.");
  }
  GaugeRecord record{series.evenly()};
  const EvenSamples& samples = record.samples;
  Sea whole{.components = fourier_components(samples, samples.last() - samples.first),
            .gravity = train.gravity};
  const WayToGauge way(train, omega_below(whole, 0.5));
  Train at_gauge = train;
  whole.depth = at_gauge.depth = way.depth_at_gauge();
  Analysis found =
      analyse(at_gauge, samples, whole, checked_crest(at_gauge, series), way.free_length());
  way.carry_to_side(found.free);
  const double shoaling = way.shoaling(found.median);
  found.theory.height /= shoaling;
  const auto [lowest, highest] = std::ranges::minmax(samples.values);
  const double height = (std::max(highest, 0.0) - std::min(lowest, 0.0)) / shoaling;
  // Long enough to spare the zone a jolt, and short enough to keep the record's first waves.
  train.keys.ramp.or_choose(train.at_start ? 0 : rounded_down(found.period / 4));
  const SeaState means{.returned_flux = train.state.returned_flux,
                       .set_down = train.state.set_down};
  WaveSource source = add_sea(train, std::move(found.free), found.period, found.theory);
  const auto wave_of = [&](double omega) { return train.linear(height, two_pi / omega); };
  source.kind = WaveSource::Kind::group;
  source.wave = wave_of(found.median);
  source.short_omega = found.short_omega;
  source.note = fmt::format(
      "{} samples from t = {:.2f} to {:.2f} s; Tp is their median period, and waves down to {:.3g} "
      "s matter",
      series.times.size(), series.times.front(), series.times.back(), two_pi / found.short_omega);

  record.band = found.band;
  source.corrections = way.corrections(found.harmonic);
  record.flux = train.state.returned_flux - means.returned_flux;
  record.set_down = train.state.set_down - means.set_down;
  if (source.corrections > 0) {
    source.record = std::make_shared<GaugeRecord>(std::move(record));
  } else if (train.side && !train.at_start) {
    way.warn_of_missed_start(series, wave_of(found.last_omega));
  }
  return source;
}

}  // namespace

TrainBuilder open_record(TrainSpec& keys) {
  // Another release may derive these two otherwise, so a resumed run keeps its own.
  if (keys.type.stored() != nullptr && keys.type.stored()->text == "record") {
    keys.ramp.keep_stored();
    keys.frequencies.keep_stored();
  }
  TimeSeries series = read_time_series(keys.file, keys.series, Signal::elevation);
  check_still_water(keys.series, series);
  return [series = std::move(series)](const Train& train) { return add_record(train, series); };
}

}  // namespace undula::input
