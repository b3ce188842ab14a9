// Regular waves: linear and stream-function.
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// A number of wavelengths so small that it is rounding.
constexpr double no_waves = 1e-9;

/// Computes a wave, or nothing if stream-function theory does not converge.
std::optional<SteadyWave> try_wave(std::string_view type, const WaveRequest& request) {
  try {
    return type == "linear" ? linear_wave(request) : stream_function_wave(request);
  } catch (const std::domain_error&) {
    return {};
  }
}

SteadyWave compute_wave(TrainSpec& keys, const WaveRequest& request) {
  if (std::optional<SteadyWave> wave = try_wave(keys.type(), request)) return *wave;
  const double highest = highest_height(request);
  const bool is_low = request.height < 0.1 * highest;
  keys.member(is_low ? "type" : "height")
      ->refuse(
          "stream-function theory does not converge for this wave, at {:.3g}% of the highest "
          "possible {:.4g} m and about {:.3g} depths long. {}",
          100 * request.height / highest, highest, linear_wave(request).length() / request.depth,
          is_low ? "It is too long for that theory, but low: use `type: linear`."
                 : "Make it lower or shorter.");
}

/// The period through the water, in seconds, of the wave that has the request's at a fixed point.
double period_on_current(const Train& train, WaveRequest request) {
  const double wanted = two_pi / request.period;
  const double height = request.height;
  double omega = omega_on_current(train.keys.period, wanted, train);
  double slope = 1 + train.drift / group_speed(train.wavenumber(omega), train.depth, train.gravity);
  // Height makes a wave faster, so linear theory only starts the secants.
  double change = 0;
  double before = 0;
  for (int pass = 0; pass < 30; ++pass) {
    request.period = two_pi / omega;
    request.height = std::min(height, 0.97 * highest_height(request));
    if (!std::isnormal(request.height)) return request.period;
    const double miss = omega + compute_wave(train.keys, request).wavenumber * train.drift - wanted;
    if (std::abs(miss) < 1e-10 * wanted) return request.period;
    if (change != 0) slope = (miss - before) / change;
    change = std::clamp(-miss / slope, -0.1 * omega, 0.1 * omega);
    omega += change;
    before = miss;
  }
  train.keys.period.refuse(
      "the current all but blocks this wave, so that none of its height has this period. Lengthen "
      "it, or slow the current.");
}

WaveRequest request_of(const Train& train) {
  TrainSpec& keys = train.keys;
  WaveRequest request{.height = keys.height(), .depth = train.depth, .gravity = train.gravity};
  Number& size = either(keys.period, keys.length);
  if (!size.given()) size.refuse("is missing. Give the period in seconds, or `length` in metres.");
  (keys.period.given() ? request.period : request.length) = size();
  // The potential of a current cannot repeat along a periodic axis, so the zones add it there.
  if (is_returned(train) && !periodic_axis_along(train.direction, train.grid)) {
    request.mean_flow = WaveRequest::MeanFlow::mass;
  }
  if (train.drift != 0 && request.period > 0 && std::isnormal(highest_height(request))) {
    request.period = period_on_current(train, request);
  }
  const double highest = highest_height(request);
  if (!std::isnormal(highest)) {
    size.refuse("{} is out of all proportion to the depth. Check its units.", size());
  }
  if (request.height < highest) return request;
  keys.height.refuse(
      "a wave of {} m cannot exist: the highest of this {} in {:g} m of water{} is {:.4g} m. Lower "
      "the height.",
      request.height, size.name(), train.depth, train.drift == 0 ? "" : " on this current",
      highest);
}

/// A linear wave lacks the bound second harmonic of Stokes's theory, and sheds a free one instead.
void warn_if_too_steep_for_linear(const Train& train, const WaveRequest& request,
                                  const SteadyWave& wave) {
  constexpr double tolerable = 0.07;  // of the first harmonic
  if (second_harmonic_share(wave.wavenumber, wave.height, wave.depth) < tolerable) return;
  constexpr std::string_view trouble =
      "this wave is too steep for linear theory at its depth, and will change shape as it travels.";
  // Stream-function theory is known to converge within these bounds, and trying it takes time.
  const bool is_safe =
      wave.length() <= 50 * wave.depth && wave.height <= 0.95 * highest_height(request);
  if (is_safe || try_wave("stream_function", request)) {
    return train.keys.type.warn("{} Use stream_function.", trouble);
  }
  // In shallow water the second harmonic needs a distance x: it grows as 3 H k x / (8 h), for the
  // height H, the wavenumber k and the depth h.
  const double distance = std::hypot(train.grid.x.length(), train.grid.y.length());
  const double grown = 3 * wave.height * wave.wavenumber * distance / (8 * wave.depth);
  if (wave.wavenumber * wave.depth < 0.1 && grown < tolerable) return;
  train.keys.height.warn(
      "{} Stream-function theory does not converge for it: lower the height if the shape matters.",
      trouble);
}

/// The wave as a fixed point sees it.
SteadyWave in_place(SteadyWave wave, double drift) {
  wave.omega += wave.wavenumber * drift;
  return wave;
}

/// A train as one axis sees it.
struct AlongAxis {
  Axis axis;
  char label;
  double density;  ///< Wavelengths to the metre, with the sign of the direction.

  [[nodiscard]] double count() const { return density * axis.length(); }
  /// The nearest density at which a whole number of waves fits, if the axis needs that.
  [[nodiscard]] double nearest() const {
    return axis.periodic ? std::round(count()) / axis.length() : density;
  }
};

/// With walls across the other axis, turning the train is enough and keeps its period. `density`
/// fits its periodic axis, and `other` is changed to keep the length.
bool turn_to_fit(double length, double density, double& other) {
  if (std::abs(other) * length < no_waves || std::abs(density) * length >= 1) return false;
  other = std::copysign(std::sqrt(1 / (length * length) - density * density), other);
  return true;
}

/// Describes the nearest wave that repeats over the periodic axes.
std::string nearest_fit(const Train& train, WaveRequest request, double length, const AlongAxis& x,
                        const AlongAxis& y) {
  Point fit{x.nearest(), y.nearest()};
  const bool is_turned = (!y.axis.periodic && turn_to_fit(length, fit.x, fit.y)) ||
                         (!x.axis.periodic && turn_to_fit(length, fit.y, fit.x));
  if (fit.length() * length < no_waves) {  // under half a wave to the box
    const bool mostly_x = std::abs(x.count()) >= std::abs(y.count());
    const AlongAxis& main = mostly_x ? x : y;
    (mostly_x ? fit.x : fit.y) = std::copysign(1 / main.axis.length(), main.density);
  }
  // Adding zero turns -0 into 0, and rounding drops what is left of sin(pi).
  const double on_map = train.grid.frame.direction_to_map(std::atan2(fit.y, fit.x));
  std::string direction =
      fmt::format("direction {:.9g}", std::round(on_map / degree * 1e8) / 1e8 + 0.0);
  if (is_turned) return direction;
  request.period = 0;
  request.length = 1 / std::hypot(fit.x, fit.y);
  const auto wave = request.height < highest_height(request) ? try_wave(train.keys.type(), request)
                                                             : std::nullopt;
  return fmt::format("length {:.9g} m ({}) and {}", request.length,
                     wave ? fmt::format("period {:.8g} s", in_place(*wave, train.drift).period())
                          : "with a lower height",
                     direction);
}

/// Refuses a wave that would jump across the ends of a periodic axis.
void check_periodic_fit(const Train& train, const WaveRequest& request, const SteadyWave& wave) {
  constexpr double allowed_misfit = 1e-3;  // wavelengths over the axis: a typed number's rounding
  const double length = wave.length();
  const AlongAxis x{train.grid.x, 'x', std::cos(train.direction) / length};
  const AlongAxis y{train.grid.y, 'y', std::sin(train.direction) / length};
  for (const AlongAxis& along : {x, y}) {
    if (!along.axis.periodic) continue;
    if (std::abs(along.count() - std::round(along.count())) <= allowed_misfit) continue;
    either(train.keys.period, train.keys.length)
        .refuse(
            "the periodic {} axis holds {:.4f} of these waves, and must hold a whole number. The "
            "nearest that fit have {}.",
            along.label, std::abs(along.count()), nearest_fit(train, request, length, x, y));
  }
}

/// Between periodic sides, the start of an oblique wave also makes the wave of the same length
/// along its zone that runs along that zone, and never leaves. This is half of their beat, in
/// seconds. A ramp of three such halves makes none of it.
double half_a_beat(const Train& train, const SteadyWave& wave) {
  constexpr double most_periods = 40;
  if (!train.side || !axis_along(train.grid, *train.side).periodic) return 0;
  const double k = wave.wavenumber;
  const double along = k * std::abs(inward_part(train.direction, ends_of(*train.side)[0]));
  const auto omega = [&](double one) { return angular_frequency(one, train.depth, train.gravity); };
  return std::min(pi / (omega(k) - omega(along)), most_periods * wave.period());
}

}  // namespace

WaveSource add_regular_wave(const Train& train) {
  const WaveRequest request = request_of(train);
  const SteadyWave wave = compute_wave(train.keys, request);
  WaveSource source{
      .wave = wave, .drift = train.drift, .direction = train.direction, .short_omega = wave.omega};
  check_gets_in(train, group_speed(wave.wavenumber, train.depth, train.gravity));
  train.state.waves.push_back(
      {.wave = in_place(wave, train.drift),
       .direction = train.direction,
       .phase = std::remainder(train.keys.phase(), 360) * degree -
                train.turned_by_start(in_place(wave, train.drift).omega),
       .x0 = train.position.x,
       .y0 = train.position.y,
       .ramp = train.ramp(std::max(std::min(source.local_period(), 10 * wave.period()),
                                   half_a_beat(train, wave)))});
  // A wave that has its own current needs none from the zones.
  const Point way{std::cos(train.direction), std::sin(train.direction)};
  add_means(train, (wave.current == 0 ? wave.flux() : 0) * way,
            set_down(wave.eta_harmonics[0], wave.wavenumber, wave.depth));
  if (!train.side && !train.at_start) return source;
  if (train.keys.type() == "linear") warn_if_too_steep_for_linear(train, request, wave);
  check_periodic_fit(train, request, wave);
  return source;
}

}  // namespace undula::input
