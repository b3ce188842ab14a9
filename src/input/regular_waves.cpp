// Linear and stream-function waves.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "input/sections.hpp"
#include "input/trains.hpp"
#include "waves/dispersion.hpp"
#include "waves/highest_wave.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;

SteadyWave compute_wave(const Entry& train, const WaveRequest& request) {
  if (train["type"].word() == "linear") return linear_wave(request);
  try {
    return stream_function_wave(request);
  } catch (const std::domain_error&) {
    const double highest = highest_height(request);
    const bool is_low = request.height < 0.1 * highest;
    train[is_low ? "type" : "height"].refuse(
        "stream-function theory does not converge for this wave, at {:.3g}% of the highest "
        "possible {:.4g} m and about {:.3g} depths long. {}",
        100 * request.height / highest, highest, linear_wave(request).length() / request.depth,
        is_low ? "It is too long for that theory, but low: use `type: linear`."
               : "Make it lower or shorter.");
  }
}

/// The period through the water of the wave that has the request's at a fixed point.
double period_on_current(const Entry& train, WaveRequest request, const Placement& place) {
  const double wanted = two_pi / request.period;
  const double height = request.height;
  double omega = omega_on_current(train["period"], wanted, place, request.gravity);
  const double k = wavenumber_of(omega, request.depth, request.gravity);
  double slope = 1 + place.drift / group_speed(k, request.depth, request.gravity);
  // Height makes a wave faster, so linear theory only starts the secants.
  double change = 0;
  double before = 0;
  for (int pass = 0; pass < 30; ++pass) {
    request.period = two_pi / omega;
    request.height = std::min(height, 0.97 * highest_height(request));
    if (!std::isnormal(request.height)) return request.period;
    const double miss = omega + compute_wave(train, request).wavenumber * place.drift - wanted;
    if (std::abs(miss) < 1e-10 * wanted) return request.period;
    if (change != 0) slope = (miss - before) / change;
    change = std::clamp(-miss / slope, -0.1 * omega, 0.1 * omega);
    omega += change;
    before = miss;
  }
  train["period"].refuse(
      "the current all but blocks this wave, so that none of its height has this period. Lengthen "
      "it, or slow the current.");
}

WaveRequest read_request(const Entry& train, const Placement& place, double gravity) {
  const double depth = place.depth;
  WaveRequest request{.height = train["height"].positive(), .depth = depth, .gravity = gravity};
  const Entry size = train.either("period", "length");
  if (!size.given()) size.refuse("is missing. Give the period in seconds, or `length` in metres.");
  (size.name() == "period" ? request.period : request.length) = size.positive();
  if (train["mean_flow"].or_default("eulerian").word() == "mass") {
    request.mean_flow = WaveRequest::MeanFlow::mass;
  }
  if (place.drift != 0 && request.period > 0 && std::isnormal(highest_height(request))) {
    request.period = period_on_current(train, request, place);
  }
  const double highest = highest_height(request);
  if (!std::isnormal(highest))
    size.refuse("{} is out of all proportion to the depth. Check its units.", size.number());
  if (request.height >= highest) {
    train["height"].refuse(
        "a wave of {} m cannot exist: the highest of this {} in {:g} m of water{} is {:.4g} m. "
        "Lower the height.",
        request.height, size.name(), depth, place.drift == 0 ? "" : " on this current", highest);
  }
  return request;
}

bool has_stream_function(const WaveRequest& request, double length) {
  // The theory is known to converge here, and trying it takes time.
  if (length <= 50 * request.depth && request.height <= 0.95 * highest_height(request)) return true;
  try {
    stream_function_wave(request);
    return true;
  } catch (const std::domain_error&) {
    return false;
  }
}

/// A linear wave lacks the bound second harmonic of Stokes's theory, and sheds a free one instead.
void warn_if_too_steep_for_linear(const Entry& train, const WaveRequest& request,
                                  const SteadyWave& wave, const Grid& grid) {
  constexpr double tolerable = 0.07;  // of the first harmonic
  const double kh = wave.wavenumber * wave.depth;
  const double second_harmonic = second_harmonic_share(wave.wavenumber, wave.height, wave.depth);
  if (train["type"].word() != "linear" || second_harmonic < tolerable) return;
  constexpr std::string_view trouble =
      "this wave is too steep for linear theory at its depth, and will change shape as it travels.";
  if (has_stream_function(request, wave.length())) {
    train["type"].warn("{} Use stream_function.", trouble);
    return;
  }
  // In shallow water the second harmonic needs distance: it grows as 3 H k x / (8 h).
  const double distance = std::hypot(grid.x.length(), grid.y.length());
  const double grown = 3 * wave.height * wave.wavenumber * distance / (8 * wave.depth);
  if (kh < 0.1 && grown < tolerable) return;
  train["height"].warn(
      "{} Stream-function theory does not converge for it: lower the height if the shape matters.",
      trouble);
}

/// As a fixed point sees it.
SteadyWave in_place(SteadyWave wave, double drift) {
  wave.omega += wave.wavenumber * drift;
  return wave;
}

void check_train(const Entry& entry, const WaveRequest& request, const WaveTrain& train,
                 double drift, const Model& model) {
  warn_if_too_steep_for_linear(entry, request, train.wave, model.site->grid);
  check_periodic_fit(entry, train, model.site->grid, [&](double length) {
    WaveRequest other = request;
    other.period = 0;
    other.length = length;
    if (other.height >= highest_height(other)) throw std::domain_error("too high");
    return in_place(
        entry["type"].word() == "linear" ? linear_wave(other) : stream_function_wave(other), drift);
  });
}

}  // namespace

WaveSource read_regular_wave(const Entry& train, const Placement& place, Draft& model) {
  const WaveRequest request = read_request(train, place, model.site->gravity);
  WaveSource source;
  source.wave = compute_wave(train, request);
  source.direction = place.direction;
  source.drift = place.drift;
  source.short_omega = source.wave.omega;
  check_gets_in(train, place, model,
                group_speed(source.wave.wavenumber, place.depth, model.site->gravity));
  model.sea.waves.push_back(
      {.wave = in_place(source.wave, place.drift),
       .direction = place.direction,
       .phase = std::remainder(train["phase"].or_default(0).number(), 360) * degree,
       .x0 = place.x0,
       .y0 = place.y0,
       .ramp =
           read_ramp(train, place, std::min(source.local_period(), 10 * source.wave.period()))});
  if (place.is_used()) check_train(train, request, model.sea.waves.back(), place.drift, model);
  return source;
}

}  // namespace undula::input
