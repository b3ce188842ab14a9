// Waves from a gauge's record.
#include <numeric>

#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// The share of the energy that is 5% of the rms elevation.
constexpr double notable = 0.0025;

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

/// A gauge's noise reaches to frequencies that no grid carries, so the default leaves those out.
OmegaRange kept_range(const Train& train, const Sea& whole, const OmegaLeaving& omega_leaving,
                      double least_top) {
  const Numbers& key = train.keys.frequencies;
  double top =
      std::max(std::min(omega_below(whole, 0.9999), 8 * omega_below(whole, 0.5)), least_top);
  if (omega_leaving(notable / 2) > top) top = omega_leaving(notable / 25);
  const auto [low, high] = band_of(train, {0, rounded_up(top / two_pi)});
  const OmegaRange range{two_pi * low, std::min(two_pi * high, whole.components.back().omega)};
  const double lost = share_of(whole, ShareBy::energy,
                               [&](const Component& wave) { return range.excludes(wave.omega); });
  if (lost > 0.99) key.refuse("leaves out the record. Widen it, and give it in hertz.");
  if (lost > notable && !key.given()) {
    key.warn(
        "{:.0f}% of the record's rms lies above {:g} Hz, and is left out as noise. Give [0, {:g}] "
        "to keep it, or [0, {:g}] to accept this.",
        100 * std::sqrt(lost), high, rounded_up(omega_below(whole, 1 - notable / 2) / two_pi),
        high);
  }
  return range;
}

bool has_zone(const Train& train) {
  return train.side && !train.site.paddle(*train.side);
}

/// The order is 2 unless a paddle of first order or a current rules that out. `harmonic` is the
/// share of the second harmonic in Stokes's wave of the record's crest.
bool is_second_order(const Train& train, double harmonic) {
  const bool by_paddle =
      train.side && !has_zone(train) && train.site.paddle(*train.side)->order == 1;
  const bool on_current = std::abs(train.drift) > 1e-9;
  Number& order = train.keys.order;
  if (order.or_choose(by_paddle || on_current ? 1 : 2) == 2) {
    if (!on_current) return true;
    order.refuse("a record is carried along a current by linear theory alone. Use 1.");
  }
  // The record's bound waves go in as free ones, and the flow adds them once more.
  constexpr double tolerable = 0.0175;  // which costs about 5% of the rms
  if (harmonic <= tolerable) return false;
  if (on_current) {
    train.keys.warn(
        "on a current this record is made by linear theory, and may be missed by over 5% rms. "
        "Check it with a gauge at `position`.");
  } else if (by_paddle) {
    train.keys.warn(
        "a paddle makes this record by linear theory, and may miss it by over 5% rms. Give it "
        "`order: 2`.");
  } else {
    order.warn(
        "this record is too steep for linear theory, and may be missed by over 5% rms. Use 2.");
  }
  return false;
}

/// The waves' way to the gauge from the wall of the zone that makes them.
UpstreamMarch way_to_gauge(const Train& train, OmegaRange range, double median) {
  const double inward = has_zone(train) ? inward_part(train.direction, *train.side) : 0;
  if (inward < 0.1) return {};
  const Zone zone = train.site.zone(*train.side);
  const double from_wall = distance_from(train.grid, *train.side, train.position);
  const double speed = std::sqrt(train.gravity * train.depth);
  const auto damping_to = [=](double upstream) {
    const double s = std::clamp(1 - (from_wall - upstream * inward) / zone.width, 0.0, 1.0);
    return Zone::rate_at_wall * zone.strength / 4 * speed * std::pow(s, 4) / inward;
  };
  const auto damping = [=](double upstream) { return damping_to(upstream) - damping_to(0); };
  // Further than this, the time that it takes buys nothing: the phases are lost.
  const double farthest = 30 * two_pi / train.wavenumber(median);
  return {
      std::min(from_wall / inward, farthest), train.depth, train.gravity, median, range, damping};
}

/// The linear waves that arrive as the record once the flow has worked on them.
Sea free_waves(const Train& train, const EvenSamples& record, RecordRequest request,
               const SecondOrder& theory, double median) {
  // Shorter waves are moved by more than their length, and their phases cannot be followed.
  const double followed = angular_frequency(1.2 / theory.height, train.depth, train.gravity);
  const double high = std::max(theory.range.high, std::min(followed, 4 * median));
  if (!theory.is_too_long) request.march = way_to_gauge(train, {theory.range.low, high}, median);
  Sea sea = record_sea(
      theory.is_too_long ? allow_for_steepening(record, way_to_gauge(train, request.range, median))
                         : free_part(record, request, theory.range),
      request);
  sea.current = train.state.current;  // It crosses their way, so their frequencies stand.
  return sea;
}

/// Waves that should have left the generating side before t = 0 never reach the gauge.
void warn_of_missed_start(const Train& train, const TimeSeries& series, const SteadyWave& wave) {
  const double from_wall = distance_from(train.grid, train.side.value(), train.position);
  const double speed = group_speed(wave.wavenumber, wave.depth, train.gravity) + train.drift;
  // A zone's waves are whole from about its middle.
  const double travel =
      (from_wall - (has_zone(train) ? wave.length() : 0)) / speed + train.keys.ramp();
  double missed = 0;
  double all = 0;
  for (std::size_t i = 0; i < series.times.size(); ++i) {
    if (series.times[i] < 0) continue;
    all += series.values[i] * series.values[i];
    if (series.times[i] < travel) missed = all;
  }
  if (missed <= notable * all) return;
  train.keys.series.start.warn(
      "waves take about {:.2g} s to reach `position`, and until then the record is not reproduced. "
      "Start {:g} s earlier, or add `initial: waves`.",
      travel, rounded_up(2 * std::max(travel, from_wall / speed)));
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

WaveSource add_record(const Train& train, const TimeSeries& series) {
  if (periodic_axis_along(train.direction, train.grid)) {
    train.keys.refuse("a record's waves do not fit a periodic axis. Use walls or zones along it.");
  }
  const double crest = checked_crest(train, series);
  const EvenSamples record = series.evenly();
  const Sea whole{.components = fourier_components(record, record.last() - record.first),
                  .depth = train.depth,
                  .gravity = train.gravity};
  const auto wave_of = [&](double omega) { return train.linear(2 * crest, two_pi / omega); };
  const auto k_below = [&](double share) { return wave_of(omega_below(whole, share)).wavenumber; };
  const double harmonic = second_harmonic_share(k_below(0.5), crest, train.depth);
  // A pulse in shallow water has energy down to zero frequency, where bound waves have no bound.
  const double deciding_k = k_below(k_below(0.5) * train.depth < 0.3 ? 0.1 : 0.5);
  const bool is_second = is_second_order(train, harmonic);
  SecondOrder theory{
      crest, second_order_range(whole, crest),
      second_harmonic_share(deciding_k, crest, train.depth) > largest_second_harmonic};
  const OmegaLeaving omega_leaving = waves_above_noise(record, omega_below(whole, 0.5));
  const double least_top = is_second ? highest_harmonic(whole, theory) : 0;
  const RecordRequest request =
      record_request(train, record, kept_range(train, whole, omega_leaving, least_top));
  Sea sea = record_sea(record, request);
  const double median = omega_below(sea, 0.5);
  const double period = two_pi / median;
  // A record that keeps its longest waves brings its own mean level.
  theory.lasts = request.range.low > 0 && stirred_seconds(record) > lasting_periods * period;
  put_on_current(train, ShareBy::energy, sea);
  const double own_median = omega_below(sea, 0.5);
  // Unless the water is shallow, harmonics are bound, and longer than free waves of their
  // frequency.
  const double top = theory.is_too_long
                         ? std::max(8 * median, omega_leaving(notable))
                         : std::max(2.5 * median, omega_leaving(notable + harmonic * harmonic));
  const double short_omega = std::min(omega_below(sea, 1 - notable), top * (own_median / median));
  const auto aimed = [=] { return free_waves(train, record, request, theory, median); };
  if (is_second && has_zone(train)) aim_later(train, theory, period, aimed);
  if (is_second && !has_zone(train)) sea = aimed();

  // Long enough to spare the zone a jolt, and short enough to keep the record's first waves.
  train.keys.ramp.or_choose(train.at_start ? 0 : rounded_down(period / 4));
  WaveSource source = add_sea(train, std::move(sea), period, theory);
  source.kind = WaveSource::Kind::group;
  source.wave = wave_of(own_median);
  source.short_omega = short_omega;
  source.note = fmt::format(
      "{} samples from t = {:.2f} to {:.2f} s; Tp is their median period, and waves down to {:.3g} "
      "s matter",
      series.times.size(), series.times.front(), series.times.back(), two_pi / short_omega);
  if (!train.side || train.at_start) return source;
  // Short waves that ride on much longer ones are the last to arrive.
  const double rider = std::min(short_omega, omega_leaving(4 * notable));
  warn_of_missed_start(train, series, wave_of(rider > 4 * median ? rider : own_median));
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
