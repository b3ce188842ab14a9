#include "model/filling.hpp"

#include "base/numbers.hpp"
#include "kernels/surface/ramp.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

bool lasts(const WaveSource& source) {
  return source.side &&
         (source.kind == WaveSource::Kind::regular || source.kind == WaveSource::Kind::random);
}

/// The seconds in which a source's slowest waves that matter cross the water between the zones, on
/// the line where that takes longest. `way` is 1 as they come in, and -1 as they go back.
double crossing_time(const Model& model, const WaveSource& source, Side side, int way) {
  // Waves that come in more obliquely than this fill the domain from its sides.
  constexpr double least_cosine = 0.25;
  constexpr int most_lines = 64;
  const Site& site = *model.site;
  const Axis& across = axis_across(site.grid, side);
  const double omega =
      source.sea ? omega_below(model.sea.seas[*source.sea], 0.9) : source.wave.omega;
  const double cosine = std::max(
      inward_part(source.direction, side) - source.spread * source.spread / 2, least_cosine);
  const double shallowest = std::max(shallowest_for(source.wave, site), 1e-3 * source.wave.depth);
  const int places = axis_along(site.grid, side).n;
  double longest = 0;
  for (int place = 0; place < places; place += 1 + places / most_lines) {
    double time = 0;
    for (int n = 0; n < across.n; ++n) {
      const int i = ends_x(side) ? n : place;
      const int j = ends_x(side) ? place : n;
      const double from_side = distance_from(site.grid, side, node_at(site.grid, i, j));
      if (!site.is_under_still_water(site.grid.index(i, j)) ||
          from_side < site.zone(side).width_inside() / 2)
        continue;
      const double depth = std::max(site.depth[site.grid.index(i, j)], shallowest);
      const double speed =
          group_speed(wavenumber_of(omega, depth, site.gravity), depth, site.gravity);
      time += across.spacing(n) /
              std::max(speed * cosine + way * inward_part(model.sea.current, side), 0.1 * speed);
    }
    longest = std::max(longest, time);
  }
  return longest;
}

/// A beach sends back long waves, and its set-up takes as long to settle.
bool sends_waves_back(const Site& site, Side from) {
  const Wall* wall = std::get_if<Wall>(&site.sides[opposite(from)]);
  return (wall != nullptr && wall->reflection.of_sea > 0) || site.paddle(opposite(from)) ||
         site.has_shore() || (site.walls && !site.walls->obstacles().structures.empty());
}

/// Adds a sea's elevation at a place to a series of times.
void add_elevations(const Model& model, const WaveSource& source, Point at, EvenPoints times,
                    std::vector<double>& eta) {
  const Site& site = *model.site;
  const Sea& sea = model.sea.seas[source.sea.value()];
  std::vector<double> own(eta.size());
  for (const Component& wave : sea.components) {
    const auto lets_in = [&](Side side) {
      return makes_waves(site, side) && inward_part(Point{wave.kx, wave.ky}, side) > 0;
    };
    if (!site.grid.carries(wave.kx, wave.ky, sea.fewest_nodes) ||
        std::ranges::none_of(all_sides, lets_in))
      continue;
    const double omega = sea.local_omega(wave);
    const double phase =
        (at - Point{sea.x0, sea.y0}).dot({wave.kx, wave.ky}) + wave.phase - omega * times.first;
    // Each value of a cosine follows from the two before it.
    const double twice = 2 * std::cos(omega * times.step);
    double before = wave.amplitude * std::cos(phase + omega * times.step);
    double now = wave.amplitude * std::cos(phase);
    for (double& value : own) {
      value += now;
      before = std::exchange(now, twice * now - before);
    }
  }
  for (int n = 0; n < times.count; ++n)
    eta[n] += times[n] < sea.end ? source.share_made * ramp_share(times[n], sea.ramp) * own[n] : 0;
}

double variance_at(const Model& model, Point at, EvenPoints times) {
  std::vector<double> eta(times.count);
  for (const WaveSource& source : model.sea.sources) {
    if (source.sea) add_elevations(model, source, at, times, eta);
  }
  double sum = 0;
  double squares = 0;
  for (int n = 0; n < times.count; ++n) {
    for (const WaveTrain& train : model.sea.waves)
      eta[n] += ramp_share(times[n], train.ramp) * train.surface(at.x, at.y, times[n]).eta;
    sum += eta[n];
    squares += eta[n] * eta[n];
  }
  return std::max(squares / times.count - std::pow(sum / times.count, 2), 0.0);
}

}  // namespace

double filling_time(const Model& model) {
  const SeaState& sea = model.sea;
  if (!std::ranges::all_of(sea.sources, lasts) || !sea.initial_eta.empty() ||
      sea.starts_with_seas || sea.pressure || model.site->uplift)
    return 0;
  double longest = 0;
  for (const WaveSource& source : sea.sources) {
    const Side side = source.side.value();
    double time = crossing_time(model, source, side, 1);
    if (sends_waves_back(*model.site, side)) time += crossing_time(model, source, side, -1);
    // The front of a train spreads out as it goes.
    longest =
        std::max(longest, sea.longest_ramp() + time + 2 * std::sqrt(time * source.wave.period()));
  }
  return longest;
}

double incident_hm0(const Model& model, double start, double end) {
  constexpr double samples_in_a_period = 7.3;
  constexpr int most_samples = 20000;
  const WaveSource* highest = model.sea.highest();
  if (highest == nullptr || !highest->side || highest->kind == WaveSource::Kind::solitary ||
      !(end > start))
    return NAN;
  const Site& site = model.site->domain();
  const Side side = *highest->side;
  const double wanted = samples_in_a_period * (end - start) / highest->local_period();
  const int count = static_cast<int>(std::clamp<double>(wanted, 1000, most_samples));
  const EvenPoints times{start + (end - start) / count / 2, (end - start) / count, count};
  const Axis& across = axis_across(site.grid, side);
  const Axis& along = axis_along(site.grid, side);
  const double edge = is_lower(side) ? across.lower + site.zone(side).width_inside()
                                     : across.upper - site.zone(side).width_inside();
  const int places = along.n == 1 ? 1 : 8;
  double sum = 0;
  for (int n = 0; n < places; ++n) {
    const double place = along.lower + along.length() * (n + 0.5) / places;
    sum += variance_at(model, ends_x(side) ? Point{edge, place} : Point{place, edge}, times);
  }
  return 4 * std::sqrt(sum / places);
}

}  // namespace undula
