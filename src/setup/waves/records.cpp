// Waves from a gauge's record.
#include <numeric>

#include "model/approach.hpp"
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

/// The order is 2 unless a paddle of first order or a current rules that out.
bool is_second_order(const Train& train) {
  const bool by_paddle =
      train.side && !has_zone(train) && train.site.paddle(*train.side)->order == 1;
  const bool on_current = std::abs(train.drift) > 1e-9;
  Number& order = train.keys.order;
  if (order.or_choose(by_paddle || on_current ? 1 : 2) == 1) return false;
  if (on_current)
    order.refuse("a record is carried along a current by linear theory alone. Use 1.");
  return true;
}

/// The way from the generating side to the gauge, where the bed must count as it lies.
std::optional<Approach> slope_to_gauge(const Train& train, const std::optional<Approach>& way,
                                       double median) {
  if (!way || way->is_level_at(train.depth)) return {};
  // The outer half of a zone will be level.
  const bool is_in_zone = has_zone(train) && way->length() < two_pi / train.wavenumber(median);
  return is_in_zone ? std::nullopt : way;
}

/// What keeps a flume from standing for the case, with its remedy. It is empty if nothing does.
std::string_view bar_to_flume(const Train& train, const std::optional<Approach>& way, bool slopes) {
  if (!train.side) return "no side makes its waves. Make them in a generation zone";
  if (std::abs(train.drift) > 1e-9) return "it rides on a current. Check it with a gauge there";
  if (!way) {
    return "its waves have no straight way through open water to `position`. Move that, or check "
           "it with a gauge";
  }
  if (slopes && way->cosine() < 0.9999)
    return "its waves turn on the way to `position`. Check it with a gauge there";
  return {};
}

/// The most corrections on a flume. `harmonic` is the share of the second harmonic in Stokes's wave
/// of the record's crest. A gauge that `is_cut_off` from the side is missed at any height.
int corrections_for(const Train& train, std::string_view bar, double harmonic, bool is_cut_off) {
  constexpr double tolerable = 0.0175;  // Theory alone then misses about 5% of the rms.
  Number& key = train.keys.corrections;
  const bool is_linear = train.keys.order.given() && train.keys.order() == 1;
  const auto count = static_cast<int>(key.or_choose(is_linear || !bar.empty() ? 0 : 8));
  if (count > 0 && !bar.empty()) key.refuse("no flume can correct this record, as {}.", bar);
  if (key.given() || count > 0 || !train.side || (harmonic <= tolerable && !is_cut_off))
    return count;
  if (bar.empty()) {
    train.keys.order.warn(
        "this record is too steep for linear theory, and may be missed by over 5% rms. Use 2.");
  } else {
    train.keys.warn("this record may be missed by over 5% rms. No flume can correct it, as {}.",
                    bar);
  }
  return 0;
}

/// Turns the waves at the gauge into those that must come in for them.
void carry_to_side(const Approach& slope, double depth, Sea& sea) {
  for (Component& wave : sea.components) {
    const std::complex<double> change = slope.change_of(wave.omega, depth);
    const double stretch =
        wavenumber_of(wave.omega, depth, sea.gravity) / std::hypot(wave.kx, wave.ky);
    wave = {wave.amplitude / std::abs(change), wave.omega, stretch * wave.kx, stretch * wave.ky,
            wave.phase - std::arg(change)};
  }
  sea.depth = depth;
}

/// Waves that should have left the generating side before t = 0 never reach the gauge.
void warn_of_missed_start(const Train& train, const TimeSeries& series, const SteadyWave& wave,
                          const std::optional<Approach>& slope) {
  const double from_wall = distance_from(train.grid, train.side.value(), train.position);
  const double speed = slope
                           ? slope->length() / slope->travel_time(wave.omega, slope->length())
                           : group_speed(wave.wavenumber, wave.depth, train.gravity) + train.drift;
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
                 double way) {
  const auto k_below = [&](double share) { return train.wavenumber(omega_below(whole, share)); };
  // A pulse in shallow water has energy down to zero frequency, where bound waves have no bound.
  const double deciding_k = k_below(k_below(0.5) * train.depth < 0.3 ? 0.1 : 0.5);
  const bool is_second = is_second_order(train);
  Analysis found{second_harmonic_share(k_below(0.5), crest, train.depth),
                 {crest, second_order_range(whole, crest),
                  second_harmonic_share(deciding_k, crest, train.depth) > largest_second_harmonic}};
  SecondOrder& theory = found.theory;
  const OmegaLeaving omega_leaving = waves_above_noise(record, omega_below(whole, 0.5));
  // A zone's waves are whole from about its middle.
  const double free_way = way - (has_zone(train) ? two_pi / k_below(0.5) : 0);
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
          ? std::max(8 * median, omega_leaving(notable))
          : std::max(2.5 * median, omega_leaving(notable + found.harmonic * found.harmonic));
  found.short_omega = std::min(omega_below(sea, 1 - notable), top * (found.median / median));
  // Short waves that ride on much longer ones are the last to arrive.
  const double rider = std::min(found.short_omega, omega_leaving(4 * notable));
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
  const auto way = train.side
                       ? Approach::to(train.site, *train.side, train.direction, train.position)
                       : std::nullopt;
  const auto slope = slope_to_gauge(train, way, omega_below(whole, 0.5));
  Train at_gauge = train;
  whole.depth = at_gauge.depth = slope ? slope->depth_at(0) : train.depth;
  Analysis found =
      analyse(at_gauge, samples, whole, checked_crest(at_gauge, series), way ? way->length() : 0);
  if (slope) carry_to_side(*slope, train.depth, found.free);
  const double shoaling = slope ? std::abs(slope->change_of(found.median, train.depth)) : 1;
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
  record.corrections = corrections_for(
      train, bar_to_flume(train, way, slope.has_value()), found.harmonic,
      !way && train.side && distance_from(train.grid, *train.side, train.position) > 0);
  record.flux = train.state.returned_flux - means.returned_flux;
  record.set_down = train.state.set_down - means.set_down;
  record.place = located(train.keys.place(), train.keys.path(), "");
  if (record.corrections > 0) {
    source.record = std::make_shared<GaugeRecord>(std::move(record));
  } else if (train.side && !train.at_start) {
    warn_of_missed_start(train, series, wave_of(found.last_omega), slope);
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
