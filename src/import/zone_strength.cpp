// Linear waves start to change as soon as a zone lets them go. To repeat an old run wave by wave,
// the new zone must do so at the same place.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "import/frame.hpp"
#include "import/sections.hpp"
#include "waves/dispersion.hpp"

namespace undula::oceanwave3d {
namespace {

/// The share of the surface that an old zone keeps in a step, at a place along its axis.
double kept_by(const Deck& deck, const Deck::Zone& zone, int axis, double place) {
  const double lower = node_from(deck, axis, zone.box.at(axis)[0]);
  const double upper = node_from(deck, axis, zone.box.at(axis)[1]);
  if (place <= lower || place >= upper) return 1;
  const double s = (zone.type > 0 ? place - lower : upper - place) / (upper - lower);
  const double rising = std::expm1(std::pow(s, zone.exponent)) / (std::numbers::e - 1);
  const double bell = std::exp(-std::pow((1 - s) / zone.exponent, 2) / 2);
  const std::array by_type = {
      1 - std::pow(s, zone.exponent), s * s * (3 - 2 * s), rising, bell, 1 - bell, 1 - rising};
  return by_type.at(std::abs(zone.type) - 9);
}

/// Of the peak's energy, or with no peak of a long wave's.
double energy_speed(const Deck& deck) {
  const Deck::LinearWaves& waves = deck.linear;
  const double g = deck.constants.gravity;
  const double omega = waves.period > 0 ? 2 * std::numbers::pi / waves.period : 0;
  return group_speed(omega > 0 ? wavenumber_of(omega, waves.depth, g) : 0, waves.depth, g);
}

}  // namespace

/// A zone lets go where a disturbance that has come in from its inner edge is down to 1/e.
double matching_strength(const Deck& deck, const Zones& zones, int side, double step) {
  const SideZone& zone = zones.sides.at(side);
  if (!zone.generates || deck.start.wave != Incident::linear || deck.linear.depth <= 0) return 1;
  const int axis = side / 2 + main_axis(deck);
  const double speed = energy_speed(deck);
  constexpr int slices = 1000;
  double decay = 0;
  double share = 0;  // Of the width.
  for (int slice = 0; slice < slices && decay < 1; ++slice) {
    share = (slice + 0.5) / slices;
    const double from_wall = (1 - share) * zone.width;
    const double place = side % 2 == 0 ? from_wall : deck.mesh.axes.at(axis).length - from_wall;
    for (const Deck::Zone& old : zones.generators) {
      if (axis_named(deck, old.line, "axis", old.axis) != axis) continue;
      decay -= std::log(kept_by(deck, old, axis, place)) * zone.width / (slices * speed * step);
    }
  }
  const double plain = undula::Zone::rate_at_wall / 4 * std::pow(share, 4) *
                       std::sqrt(deck.constants.gravity * deck.linear.depth) / speed;
  return plain < 1 ? std::round(std::min(1 / plain, 1e4)) : 1;
}

}  // namespace undula::oceanwave3d
