#include "model/resolution.hpp"

#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// RK4 is stable for oscillations up to this many radians a step.
constexpr double rk4_limit = 2 * std::numbers::sqrt2;

TrainResolution train_resolution(const WaveSource& train, const Site& site,
                                 const Coarseness& coarseness) {
  const SteadyWave& wave = train.wave;
  const double spacing = spacing_along(site.grid, train.direction);
  const double shallowest = shallowest_for(wave, site);
  const Point turn = coarseness.turn(wave.omega, shallowest);
  const double angle = site.grid.is_flume() ? turn.x
                                            : std::hypot(std::cos(train.direction) * turn.x,
                                                         std::sin(train.direction) * turn.y);
  const double linear = wavenumber_of(wave.omega, wave.depth, site.gravity);
  return {.steepness = steepness_at_depth(train, wave.depth, site.gravity),
          .points_per_wavelength = wave.length() / spacing,
          .least_points_per_wavelength = wave.length() * linear / angle};
}

/// The depth in metres at which a wave that shoals by linear theory becomes the highest possible.
double breaking_depth(const SteadyWave& wave, double gravity) {
  const auto breaks = [&](double depth) {
    const double highest = highest_height(length_at_depth(wave, depth, gravity), depth);
    return wave.height * shoaling_to(wave, depth, gravity) > highest;
  };
  return bisect(0, wave.depth, 30, breaks).second;
}

}  // namespace

double highest_frequency(const Model& model) {
  const double k = highest_wavenumber(model.site->grid);
  return angular_frequency(k, std::ranges::max(model.site->depth) + model.site->tide_range.greatest,
                           model.site->gravity) +
         k * model.sea.current.length();
}

SteadyWave shortest_wave(const WaveSource& source, double gravity) {
  if (source.short_omega == source.wave.omega) return source.wave;
  return linear_wave(
      {.period = two_pi / source.short_omega, .depth = source.wave.depth, .gravity = gravity});
}

double steepness_at_depth(const WaveSource& source, double depth, double gravity) {
  const SteadyWave& wave = source.wave;
  return wave.height / (source.kind == WaveSource::Kind::solitary
                            ? SolitaryWave::highest * depth
                            : highest_height(length_at_depth(wave, depth, gravity), depth));
}

double extra_care(const WaveSource& source, double gravity) {
  if (source.kind != WaveSource::Kind::regular || source.type == "paddle") return 1;
  const double steepness = steepness_at_depth(source, source.wave.depth, gravity);
  return 1 + 3 * std::clamp((steepness - 0.7) / 0.2, 0.0, 1.0);
}

double shoaling_to(const SteadyWave& wave, double depth, double gravity) {
  const auto speed = [&](double h) {
    return group_speed(wavenumber_of(wave.omega, h, gravity), h, gravity);
  };
  return std::sqrt(speed(wave.depth) / speed(depth));
}

double least_depth(const Site& site) {
  return std::min(std::ranges::min(site.depth), site.least_lifted_depth) + site.tide_range.least;
}

double shallowest_for(const SteadyWave& wave, const Site& site) {
  const double quartered = site.has_shore() ? std::min(wave.depth, 1 / wave.wavenumber) / 16 : 0;
  return std::max({least_depth(site), quartered, breaking_depth(wave, site.gravity)});
}

double share_of_highest(const WaveSource& source, double depth, double gravity) {
  return source.largest_height() * shoaling_to(source.wave, depth, gravity) /
         highest_height(length_at_depth(source.wave, depth, gravity), depth);
}

double breaker_height(const WaveSource& source, const Site& site) {
  const SteadyWave& wave = source.wave;
  const double breaking = breaking_depth(wave, site.gravity);
  const double depth = std::max(least_depth(site), breaking);
  const double growth = shoaling_to(wave, depth, site.gravity);
  if (depth == breaking && depth < 0.99 * wave.depth) return growth * wave.height;
  // Where the waves pass, the highest of a sea or a group may still break.
  const double share = share_of_highest(source, depth, site.gravity);
  return source.sea && share > first_breaking
             ? growth * source.largest_height() / std::max(share, 1.0)
             : 0;
}

double height_of_motion(const Site& site, const SeaState& sea) {
  Extremes initial;
  initial.add(0);
  for (std::size_t column = 0; column < sea.initial_eta.size(); ++column) {
    const double eta = std::max(sea.initial_eta[column], -site.depth[column]);
    if (site.is_wet(column) && (site.depth[column] > 0 || eta > -site.depth[column]))
      initial.add(eta);
  }
  return std::max(sea.height(), initial.width());
}

double step_for_surf(const Model& model) {
  const Site& site = *model.site;
  double height = 0;
  for (const WaveSource& source : model.sea.sources)
    height = std::hypot(height, breaker_height(source, site));
  if (site.has_shallows() && model.sea.sources.empty()) height = height_of_motion(site, model.sea);
  return site.grid.least_spacing() / (2.5 * std::sqrt(site.gravity * height));
}

double length_at_depth(const SteadyWave& wave, double depth, double gravity) {
  return wave.length() * (wavenumber_of(wave.omega, wave.depth, gravity) /
                          wavenumber_of(wave.omega, depth, gravity));
}

double longest_wave_along(const Model& model, Side side) {
  const double depth = depth_along(*model.site, side).mean;
  double longest = 0;
  for (const WaveSource& train : model.sea.sources) {
    longest = std::max(longest, length_at_depth(train.wave, depth, model.site->gravity));
  }
  return longest;
}

// Near blocking, a second and shorter wave has the same period and is swept back. A zone turns one
// into the other unless it is many of their beats wide. The factor is fitted to the zone's linear
// equations, for a change in height of 1% at kh from 0.5 to 30.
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

double share_of_sawtooth(const Model& model, double spacing, double depth) {
  const double omega = angular_frequency(pi / spacing, depth, model.site->gravity);
  return 3.2 * model.numerics.filter_strength * (model.numerics.time_step * omega / two_pi);
}

std::vector<double> filter_shares(const Model& model, const Axis& axis) {
  if (axis.n == 1) return {0};
  const double deepest = std::ranges::max(model.site->depth);
  std::vector<double> shares(axis.n);
  for (int i = 0; i < axis.n; ++i) {
    shares[i] = std::min(model.site->grid.is_flume() ? 1 : 0.5,
                         share_of_sawtooth(model, axis.spacing(i), deepest));
  }
  return shares;
}

double spacing_along(const Grid& grid, double direction, Point at) {
  const double dx = spacing_near(grid.x, at.x);
  const double dy = spacing_near(grid.y, at.y);
  return grid.is_flume() ? dx : std::hypot(std::cos(direction) * dx, std::sin(direction) * dy);
}

Coarseness::Coarseness(const Site& site) : gravity_(site.gravity) {
  const Grid& grid = site.grid;
  // An uplift or a tide may bring any part of the bed this much nearer to the surface.
  const double fall = std::ranges::min(site.depth) - least_depth(site);
  std::array<std::vector<double>, 2> least{std::vector(grid.x.n, HUGE_VAL),
                                           std::vector(grid.y.n, HUGE_VAL)};
  for_each_node(grid, [&](int i, int j) {
    const double depth = site.depth[grid.index(i, j)];
    // Land that stays dry needs no nodes.
    if (!grid.is_even() && (!site.is_wet(grid.index(i, j)) || depth <= 0)) return;
    least[0][i] = std::min(least[0][i], depth - fall);
    least[1][j] = std::min(least[1][j], depth - fall);
  });
  for (int axis = 0; axis < (grid.is_flume() ? 1 : 2); ++axis) {
    const Axis& along = axis == 0 ? grid.x : grid.y;
    for (int node = 0; node < along.n; ++node) {
      if (std::isinf(least.at(axis)[node])) continue;
      const double steps =
          std::round(50 * std::log(along.spacing(node) / along.greatest_spacing()));
      const double spacing = along.greatest_spacing() * std::exp(steps / 50);
      double& depth = depths_.at(axis).try_emplace(spacing, HUGE_VAL).first->second;
      depth = std::min(depth, least.at(axis)[node]);
    }
  }
}

Point Coarseness::turn(double omega, double shallowest) const {
  const auto most = [&](const std::map<double, double>& lines) {
    double angle = 0;
    for (const auto& [spacing, depth] : lines)
      angle =
          std::max(angle, spacing * wavenumber_of(omega, std::max(depth, shallowest), gravity_));
    return angle;
  };
  return {most(depths_[0]), most(depths_[1])};
}

double spacing_along(const Grid& grid, double direction) {
  const double dx = grid.x.greatest_spacing();
  const double dy = grid.y.greatest_spacing();
  return grid.is_flume() ? dx : std::hypot(std::cos(direction) * dx, std::sin(direction) * dy);
}

Resolution resolution_of(const Model& model) {
  const Site& site = *model.site;
  const Coarseness coarseness(site);
  Resolution resolution;
  double speed =
      model.sea.sources.empty() ? std::sqrt(site.gravity * std::ranges::max(site.depth)) : 0;
  for (const WaveSource& train : model.sea.sources) {
    resolution.trains.push_back(train_resolution(train, site, coarseness));
    speed = std::max(speed, train.wave.speed());
  }
  const double step = model.numerics.time_step;
  resolution.courant = (speed + model.sea.current.length()) * step / site.grid.least_spacing();
  resolution.stable_step = rk4_limit / highest_frequency(model);
  resolution.stability_share = step / resolution.stable_step;
  return resolution;
}

}  // namespace undula
