// Solitary waves.
#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "input/trains.hpp"
#include "waves/current.hpp"
#include "waves/dispersion.hpp"
#include "waves/solitary_wave.hpp"

namespace undula::input {
namespace {

double read_height(const Entry& entry, double depth) {
  constexpr double lowest = 1e-5;  // Below it, rounding hides the nonlinearity that shapes it.
  const double height = entry.positive();
  if (height > SolitaryWave::highest * depth) {
    entry.refuse(
        "a solitary wave of {} m cannot exist: the highest in {:g} m of water is {:.4g} m. Lower "
        "the height.",
        height, depth, SolitaryWave::highest * depth);
  }
  if (height > SolitaryWave::computable * depth || height < lowest * depth) {
    entry.refuse(
        "a solitary wave of {} m cannot be computed in {:g} m of water. Give {:g} to {:g} m.",
        height, depth, rounded_up(lowest * depth),
        rounded_down(SolitaryWave::computable * depth, 3));
  }
  return height;
}

void check_not_periodic(const Entry& train, double direction, const Grid& grid) {
  for (const auto& [axis, side] : {std::pair(grid.x, west), std::pair(grid.y, south)}) {
    if (!axis.periodic || std::abs(inward_part(direction, side)) < 1e-9) continue;
    train["type"].refuse(
        "a solitary wave's potential differs before and behind it, so it cannot travel along the "
        "periodic {} axis. Use walls or zones there.",
        side == west ? 'x' : 'y');
  }
}

/// How far the crest starts beyond the middle of a side, along its direction.
double start_beyond(const Placement& place, const Grid& grid, Side side) {
  const auto middle = [side](const Axis& axis, Side lower, Side upper) {
    return side == lower ? axis.lower : side == upper ? axis.upper : (axis.lower + axis.upper) / 2;
  };
  return (place.x0 - middle(grid.x, west, east)) * std::cos(place.direction) +
         (place.y0 - middle(grid.y, south, north)) * std::sin(place.direction);
}

/// The part of the wave that is inside at t = 0 comes from the initial state, and the rest from a
/// generating side. With one of them missing, it must all be on the other's side.
void warn_if_cut(const Entry& train, const Placement& place, const Grid& grid, double length) {
  if (place.side && !place.at_start) {
    const double inside = start_beyond(place, grid, *place.side) + length / 2;
    if (inside <= 0) return;
    train["position"].warn(
        "part of this solitary wave has entered by t = 0, and will be missing. Move it back by "
        "{:g} m, or add `initial: waves`.",
        rounded_up(inside));
  } else if (place.at_start && !place.side) {
    for (const Side side : {west, east, south, north}) {
      const double inward = inward_part(place.direction, side);
      if (std::abs(inward) < 0.9) continue;
      const double outside =
          length / 2 - std::copysign(1, inward) * start_beyond(place, grid, side);
      if (outside <= 0) continue;
      train["position"].warn(
          "the end of the domain cuts this solitary wave, which is {:.3g} m long. Move it {:g} m "
          "further in.",
          length, rounded_up(outside));
    }
  }
}

}  // namespace

WaveSource read_solitary_wave(const Entry& train, const Placement& place, Draft& model) {
  const double height = read_height(train["height"], place.depth);
  check_not_periodic(train, place.direction, model.site->grid);
  const auto wave = std::make_shared<SolitaryWave>(height, place.depth, model.site->gravity);
  wave->direction = place.direction;
  wave->x0 = place.x0;
  wave->y0 = place.y0;
  wave->ramp = read_ramp(train, place, 0);
  check_gets_in(train, place, model, wave->speed());
  model.sea.plane_waves.push_back(carried(wave, place.drift));
  warn_if_cut(train, place, model.site->grid, wave->length());

  WaveSource source;
  source.kind = WaveSource::Kind::solitary;
  source.wave = linear_wave({.height = height,
                             .length = wave->length(),
                             .depth = place.depth,
                             .gravity = model.site->gravity});
  source.wave.omega = source.wave.wavenumber * wave->speed();
  source.direction = place.direction;
  // 95% of the crest of sech^2(k s) comes from wavenumbers under 3 k.
  source.short_omega =
      angular_frequency(3 * source.wave.wavenumber, place.depth, model.site->gravity);
  return source;
}

}  // namespace undula::input
