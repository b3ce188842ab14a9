// Random seas and focused groups, from the parameters of a spectrum.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/limits.hpp"
#include "input/rounding.hpp"
#include "input/trains.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
/// The share of a sea that is slower than the shortest wave that matters.
constexpr double bulk = 0.95;

double read_gamma(const Entry& train) {
  const bool is_fixed = train["type"].word() == "pierson_moskowitz";
  const Entry entry = train["gamma"].or_default(is_fixed ? 1 : 3.3);
  const double gamma = entry.number();
  if (is_fixed && gamma != 1) entry.refuse("is 1 for pierson_moskowitz. Use `type: jonswap`.");
  if (gamma < 1 || gamma > 100) entry.refuse("cannot be {}. Give a value from 1 to 100.", gamma);
  return gamma;
}

double read_peak_period(const Entry& entry, const Placement& place, double gravity) {
  const double period = entry.positive();
  const double kh = wavenumber_of(two_pi / period, place.depth, gravity) * place.depth;
  if (!(kh > 1e-6 && kh < 1e9)) {
    entry.refuse("{} is out of all proportion to the depth. Check its units.", period);
  }
  return period;
}

std::array<double, 2> read_band(const Entry& entry, double peak_period) {
  const auto band = read_frequencies(entry, {0.5 / peak_period, 3 / peak_period});
  if (band[0] * peak_period > 1 || band[1] * peak_period < 1) {
    entry.refuse("{} to {} Hz leaves out the peak at {:.4g} Hz. Widen it, and give it in hertz.",
                 band[0], band[1], 1 / peak_period);
  }
  return band;
}

/// Up to a factor.
Spectrum read_spectrum(const Entry& train, const Placement& place, const Model& model,
                       double peak_period) {
  const auto density = [peak = 1 / peak_period, gamma = read_gamma(train), depth = place.depth,
                        gravity = model.site->gravity,
                        is_tma = train["type"].word() == "tma"](double f) {
    return jonswap_shape(f, peak, gamma) * (is_tma ? tma_factor(f, depth, gravity) : 1);
  };
  const auto direction =
      [spreading = Spreading::cos_2s(read_spread(train["spread"], model.site->grid)),
       mean = place.direction](double, double share) { return mean + spreading.quantile(share); };
  return {.density = density, .direction = direction};
}

double short_omega(const Sea& sea, Weight weight) {
  return quantile_of(sea, weight, bulk, [](const Component& wave) { return wave.omega; });
}

/// For how long before and after its focus a group stirs some part of the domain.
double time_in_domain(const Placement& place, const Model& model, double highest_frequency,
                      double peak_period) {
  const auto reach = [](const Axis& axis, double from) {
    return std::max(std::abs(axis.lower - from), std::abs(axis.upper - from));
  };
  const double distance =
      std::hypot(reach(model.site->grid.x, place.x0), reach(model.site->grid.y, place.y0));
  const double k = wavenumber_of(two_pi * highest_frequency, place.depth, model.site->gravity);
  return place.hindrance() * distance / group_speed(k, place.depth, model.site->gravity) +
         30 * peak_period;
}

}  // namespace

double components_left(const Model& model) {
  double left = limits::components;
  for (const WaveSource& source : model.sea.sources) {
    if (!source.sea || source.type == "record") continue;
    left -= static_cast<double>(model.sea.seas.at(*source.sea).components.size());
  }
  return left;
}

double read_spread(const Entry& entry, const Grid& grid) {
  const double degrees = entry.or_default(0).non_negative();
  if (degrees > 0 && grid.is_flume()) {
    entry.refuse("a flume has no room for a spread. Remove it, or give domain.y to make a basin.");
  }
  if (degrees > 81) {
    entry.refuse("cannot be {} degrees: 81 is the same in all directions. Wind seas have about 30.",
                 degrees);
  }
  return degrees * degree;
}

std::array<double, 2> read_frequencies(const Entry& entry, std::array<double, 2> otherwise) {
  if (!entry.given()) {
    entry.set(otherwise[0]);
    entry.wrap(Value::Shape::list);
    entry.append(otherwise[1]);
  }
  const std::vector<double> band = entry.numbers(2, 2, "[low, high]");
  if (band[0] < 0 || band[0] >= band[1]) {
    entry.refuse("cannot run from {} to {}. Write it as [low, high], in hertz.", band[0], band[1]);
  }
  return {band[0], band[1]};
}

SeaOptions read_sea_options(const Entry& train, const Placement& place, const Model& model,
                            std::array<double, 2> band, double peak_period) {
  const Entry entry = train["repeat"].or_default(2000 * peak_period);
  const double repeat = entry.positive();
  const double width = band[1] - band[0];
  const double most_components = components_left(model);
  if (most_components < 2) {
    train.refuse("the seas before it reach the limit of {:g} components. Shorten their `repeat`.",
                 limits::components);
  }
  if (!(repeat * width >= 2 && repeat * width <= most_components)) {
    entry.refuse(
        "{:g} s puts {:.3g} components between {:.4g} and {:.4g} Hz. Give {:g} to {:g} s, or "
        "change the band. The limit is {:g} in all seas together.",
        repeat, repeat * width, band[0], band[1], rounded_up(2 / width),
        rounded_down(most_components / width), limits::components);
  }
  const int seed = train["seed"].or_default(1).integer(0, std::numeric_limits<int>::max());
  return {.low = band[0],
          .high = band[1],
          .repeat = repeat,
          .seed = static_cast<std::uint64_t>(seed),
          .depth = place.depth,
          .gravity = model.site->gravity};
}

void fit_to_periodic_axes(const Entry& train, const Grid& grid, Merge merge, Sea& sea) {
  const SeaFigures asked = figures_of(sea);
  fit_to_box(
      sea, {.x = grid.x.periodic ? grid.x.length() : 0, .y = grid.y.periodic ? grid.y.length() : 0},
      merge);
  const SeaFigures got = figures_of(sea);
  if (std::abs(got.mean_period / asked.mean_period - 1) < 0.05 &&
      std::abs(std::remainder(got.direction - asked.direction, two_pi)) < 3 * degree &&
      std::abs(got.spread - asked.spread) < 3 * degree) {
    return;
  }
  train.warn(
      "the periodic box is too small for these waves. Those that fit it have a mean period of "
      "{:.3g} s, a direction of {:.0f} and a spread of {:.0f} degrees, in place of {:.3g} s, "
      "{:.0f} "
      "and {:.0f}. Lengthen the periodic axes to five wavelengths or more.",
      got.mean_period, grid.frame.direction_to_map(got.direction) / degree, got.spread / degree,
      asked.mean_period, grid.frame.direction_to_map(asked.direction) / degree,
      asked.spread / degree);
}

WaveSource add_sea(const Entry& train, const Placement& place, Sea sea, double peak_period,
                   Draft& model, std::optional<SecondOrder> theory) {
  const SeaFigures state = figures_of(sea);
  if (!std::isnormal(state.hm0)) train.refuse("these waves have no height that can be computed.");
  sea.x0 = place.x0;
  sea.y0 = place.y0;
  sea.ramp = read_ramp(train, place, peak_period);
  if (is_second_order(train)) {
    if (!theory) theory = {state.hm0, second_order_range(sea, state.hm0)};
    if (!theory->is_too_long) add_bound_waves(train, sea, *theory, model);
  }
  const auto omega_of = [&](const Component& wave) { return std::abs(sea.local_omega(wave)); };
  const auto [slowest, fastest] = std::ranges::minmax(sea.components, {}, omega_of);
  const double period =
      place.drift == 0 ? peak_period
                       : two_pi / omega_on_current(train, two_pi / peak_period, place, sea.gravity);
  WaveSource source;
  source.kind = WaveSource::Kind::random;
  source.wave = linear_wave(
      {.height = state.hm0, .period = period, .depth = sea.depth, .gravity = sea.gravity});
  source.direction = state.direction;
  source.spread = state.spread;
  source.low = omega_of(slowest) / two_pi;
  source.high = omega_of(fastest) / two_pi;
  source.short_omega = short_omega(sea, Weight::energy);
  if (is_second_order(train)) source.bound_omega = source.short_omega;
  source.sea = model.sea.seas.size();
  model.sea.seas.push_back(std::move(sea));
  return source;
}

WaveSource read_random_sea(const Entry& train, const Placement& place, Draft& model) {
  const double hs = train["hs"].positive();
  const double tp = read_peak_period(train["tp"], place, model.site->gravity);
  const Spectrum spectrum = read_spectrum(train, place, model, tp);
  SeaOptions options =
      read_sea_options(train, place, model, read_band(train["frequencies"], tp), tp);
  options.random_amplitudes = train["amplitudes"].or_default("fixed").word() == "random";
  Sea sea = random_sea(spectrum, options);
  put_on_current(train, place, model, Weight::energy, sea);
  const double scale = hs / figures_of(sea).hm0;
  for (Component& wave : sea.components) wave.amplitude *= scale;
  fit_to_periodic_axes(train, model.site->grid, Merge::energy, sea);
  WaveSource source = add_sea(train, place, std::move(sea), tp, model);
  source.repeat = options.repeat;
  return source;
}

WaveSource read_focused_group(const Entry& train, const Placement& place, Draft& model) {
  const double crest = train["amplitude"].positive();
  const double tp = read_peak_period(train["tp"], place, model.site->gravity);
  const double time = train["time"].number();
  const Spectrum spectrum = read_spectrum(train, place, model, tp);
  const auto [low, high] = read_band(train["frequencies"], tp);
  const double span = time_in_domain(place, model, high, tp);
  // The group before must be gone at t = 0, and the next not come before this one has left. A
  // spread needs enough components for its directions too.
  const double fewest = train["spread"].number() > 0 ? 10000 : 500;
  const double repeat = std::max(span + std::max(span, std::abs(time)), fewest / (high - low));
  if (!(repeat * (high - low) <= components_left(model))) {
    train.refuse(
        "this group would pass the limit of {:g} components in all seas together. Bring its "
        "`position` and `time` nearer, "
        "or lower its highest frequency.",
        limits::components);
  }
  Sea sea = new_wave(spectrum,
                     {.low = low,
                      .high = high,
                      .repeat = repeat,
                      .depth = place.depth,
                      .gravity = model.site->gravity},
                     crest);
  put_on_current(train, place, model, Weight::amplitude, sea);
  fit_to_periodic_axes(train, model.site->grid, Merge::amplitude, sea);
  for (Component& wave : sea.components)
    wave.phase = std::remainder(sea.local_omega(wave) * time, two_pi);
  sea.end = time + span;
  const SecondOrder theory{crest, second_order_range(sea, crest)};
  WaveSource source = add_sea(train, place, std::move(sea), tp, model, theory);
  source.kind = WaveSource::Kind::group;
  source.wave = linear_wave({.height = 2 * crest,
                             .period = place.drift == 0 ? tp : source.wave.period(),
                             .depth = place.depth,
                             .gravity = model.site->gravity});
  source.short_omega = short_omega(model.sea.seas.back(), Weight::amplitude);
  source.focus_time = time;
  return source;
}

}  // namespace undula::input
