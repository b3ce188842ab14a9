#include "processes/zones/zone_rates.hpp"

#include "grid/split.hpp"
#include "model/incident.hpp"
#include "waves/bound_pairs.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

double mean_depth(const Site& site, const Region& region) {
  double sum = 0;
  double count = 0;
  for (int j = region.j0; j < region.j1; ++j) {
    for (int i = region.i0; i < region.i1; ++i) {
      if (!site.is_under_still_water(site.grid.index(i, j))) continue;
      sum += site.depth[site.grid.index(i, j)];
      ++count;
    }
  }
  return sum / std::max(count, 1.0);
}

/// The mean depth in metres across a zone, where that is greatest.
double zone_depth(const Site& site, Side side) {
  double deepest = 0;
  for (int place = 0; place < axis_along(site.grid, side).n; ++place) {
    Region line = strip_of(site, side);
    (ends_x(side) ? line.j0 : line.i0) = place;
    (ends_x(side) ? line.j1 : line.i1) = place + 1;
    deepest = std::max(deepest, mean_depth(site, line));
  }
  return deepest;
}

/// No water comes through the wall, so a wave starts there with a dent that the zone must fill.
/// On a solitary wave the dent rides with the crest, faster than any linear wave, and a dent that
/// is left lowers the wave for good. This factor on the rate leaves exp(-9) of it.
double strengthening(const Model& model, const Zone& zone) {
  double factor = 1;
  for (const WaveSource& source : model.sea.sources) {
    if (!zone.generates() || source.kind != WaveSource::Kind::solitary) continue;
    const double speed_at_crest = 3 * std::sqrt(1 + source.wave.height / source.wave.depth) - 2;
    factor = std::max(factor, 0.75 * speed_at_crest);
  }
  return factor;
}

}  // namespace

std::array<Side, 2> sides_of(int axis) {
  return axis == 0 ? std::array{west, east} : std::array{south, north};
}

bool has_zone(const Site& site, int axis) {
  const auto is_zone = [&](Side side) { return site.zone(side).type != Zone::Type::none; };
  return std::ranges::any_of(sides_of(axis), is_zone);
}

Region strip_of(const Site& site, Side side) {
  return strip_along(site.grid, side, site.zone(side).nodes(site.grid, side));
}

double rate_at_wall(const Model& model, Side side) {
  const Site& site = *model.site;
  const Zone zone = site.zone(side);
  const double speed = std::sqrt(site.gravity * zone_depth(site, side)) +
                       std::abs(inward_part(model.sea.current, side));
  return Zone::rate_at_wall * zone.strength * strengthening(model, zone) * speed / zone.width;
}

std::vector<double> relaxation_rates(const Model& model, int axis) {
  const Site& site = *model.site;
  const Axis& across = axis == 0 ? site.grid.x : site.grid.y;
  // RK4 is stable up to 2.78 a step, and in a corner two zones add up.
  const double fastest = (has_zone(site, 1 - axis) ? 1 : 1.5) / model.numerics.time_step;
  std::vector<double> rate(across.n);
  for (const Side side : sides_of(axis)) {
    const Zone zone = site.zone(side);
    if (zone.type == Zone::Type::none) continue;
    const double at_wall = rate_at_wall(model, side);
    for (int from_wall = 0; from_wall < zone.nodes(site.grid, side); ++from_wall) {
      const double s = 1 - across.from_end(is_lower(side), from_wall) / zone.width;
      rate[is_lower(side) ? from_wall : across.n - 1 - from_wall] =
          std::min(at_wall * s * s * s, fastest);
    }
  }
  return rate;
}

double drift_in(const Model& model, Side side) {
  const Point flux =
      holds_incident(model, side) ? -1 * model.sea.returned_flux : model.sea.passing_flux;
  const double depth = mean_depth(*model.site, strip_of(*model.site, side));
  return depth > 0 ? (ends_x(side) ? flux.x : flux.y) / depth : 0;
}

double own_set_down_in(const Model& model, const Region& strip) {
  const double depth = mean_depth(*model.site, strip);
  if (model.sea.set_down == 0 || depth == 0) return 0;
  const double omega = model.sea.highest()->wave.omega;
  return 2 * set_down(1, wavenumber_of(omega, depth, model.site->gravity), depth);
}

double release_in(const Model& model, const Region& strip) {
  const double depth = mean_depth(*model.site, strip);
  if (depth == 0) return 0;
  const double gravity = model.site->gravity;
  const double omega = model.sea.highest()->wave.omega;
  const double k = wavenumber_of(omega, depth, gravity);
  const BoundWave mean = mean_of({omega, {k}}, depth, gravity);
  const double speed = std::sqrt(gravity * depth);
  const double backward = mean.eta - mean.phi * mean.k.x * depth / speed;
  return own_set_down_in(model, strip) - 2 * backward - gravity * k / (omega * speed);
}

bool absorbs_groups(const Model& model, Side side) {
  const bool is_zone = model.site->zone(side).type != Zone::Type::none;
  return is_zone && !holds_incident(model, side) && !model.sea.seas.empty() &&
         model.sea.highest()->sea;
}

}  // namespace undula
