// Waves whose periods are given at a fixed point, as they are seen from a current.
#include <algorithm>
#include <cmath>

#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "input/trains.hpp"
#include "waves/current.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
/// Shares of a sea. Losing the greater takes 2.5% off Hm0.
constexpr double worth_a_warning = 1e-4;
constexpr double most_blocked = 0.05;

std::string what_passes(double drift, double depth, double gravity) {
  const double period = blocking_period(drift, depth, gravity);
  if (!std::isfinite(period)) return "No wave gets up it in water this shallow";
  return fmt::format("Only periods over {:g} s get up it", rounded_up(period, 3));
}

}  // namespace

double omega_on_current(const Entry& entry, double omega, const Placement& place, double gravity) {
  const std::optional<double> k = wavenumber_on_current(omega, place.drift, place.depth, gravity);
  if (k) return omega - *k * place.drift;
  entry.refuse(
      "the current of {:.4g} m/s against them blocks waves of {:.4g} s. {}: lengthen the waves, or "
      "slow the current.",
      -place.drift, two_pi / omega, what_passes(place.drift, place.depth, gravity));
}

void put_on_current(const Entry& train, const Placement& place, const Model& model, Weight weight,
                    Sea& sea) {
  if (model.sea.current.length() == 0) return;
  const auto wavenumber = [&](const Component& wave) {
    const double drift = model.sea.current.dot({wave.kx, wave.ky}) / std::hypot(wave.kx, wave.ky);
    return wavenumber_on_current(wave.omega, drift, sea.depth, sea.gravity);
  };
  const auto is_blocked = [&](const Component& wave) { return !wavenumber(wave); };
  const double share = share_of(sea, weight, is_blocked);
  if (share > worth_a_warning) {
    const std::string what =
        fmt::format("the current blocks {:.2g}% of these waves' {}", 100 * share,
                    weight == Weight::energy ? "energy" : "crest");
    const std::string passes =
        place.drift < 0 ? what_passes(place.drift, sea.depth, sea.gravity) + ". " : "";
    if (share > most_blocked) {
      train.refuse("{}. {}Lengthen them, leave out their highest frequencies, or slow the current.",
                   what, passes);
    }
    train.warn("{}, which is left out. {}Leave out their highest frequencies to accept this.", what,
               passes);
  }
  std::erase_if(sea.components, is_blocked);
  for (Component& wave : sea.components) {
    const double k = wavenumber(wave).value_or(0);
    const double stretch = k / std::hypot(wave.kx, wave.ky);
    wave.kx *= stretch;
    wave.ky *= stretch;
    wave.omega = angular_frequency(k, sea.depth, sea.gravity);
  }
  sea.current = model.sea.current;
}

/// Near blocking, a second and shorter wave has the same period and is swept back. A zone turns one
/// into the other unless it is many of their beats wide. The factor is fitted to the zone's linear
/// equations, for a change in height of 1% at kh from 0.5 to 30.
double width_against_current(const Model& model) {
  double width = 0;
  for (const WaveSource& train : model.sea.sources) {
    const SteadyWave& wave = train.wave;
    const double headway =
        group_speed(wave.wavenumber, wave.depth, model.site->gravity) + train.drift;
    if (headway > 0) width = std::max(width, -2.5 * train.drift / headway * wave.length());
  }
  return width;
}

void check_gets_in(const Entry& train, const Placement& place, const Model& model, double speed) {
  if (!place.side || model.sea.current.length() == 0) return;
  const double inward = speed * inward_part(place.direction, *place.side);
  const double against =
      -model.sea.current.length() *
      inward_part(std::atan2(model.sea.current.y, model.sea.current.x), *place.side);
  if (inward > against || against < 1e-9 * model.sea.current.length()) return;
  train.refuse(
      "the current blocks these waves: they come in at {:.3g} m/s, and it goes out at {:.3g} m/s. "
      "Lengthen them, turn them, or slow the current.",
      std::max(inward, 0.0), against);
}

}  // namespace undula::input
