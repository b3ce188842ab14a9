#include "input/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grid/stencil.hpp"
#include "waves/dispersion.hpp"
#include "waves/highest_wave.hpp"
#include "waves/solitary_wave.hpp"

namespace undula {
namespace {

/// RK4 is stable for oscillations up to this many radians a step.
constexpr double rk4_limit = 2 * std::numbers::sqrt2;

TrainResolution train_resolution(const WaveSource& train, const Model& model) {
  const SteadyWave& wave = train.wave;
  const Grid& grid = model.site->grid;
  const double spacing = grid.is_flume() ? grid.x.spacing()
                                         : std::hypot(std::cos(train.direction) * grid.x.spacing(),
                                                      std::sin(train.direction) * grid.y.spacing());
  const double shortest = length_at_depth(wave, shallowest_for(wave, model), model.site->gravity);
  return {.period = train.local_period(),
          .length = wave.length(),
          .height = wave.height,
          .depth = wave.depth,
          .kh = wave.wavenumber * wave.depth,
          .steepness = steepness_at_depth(train, wave.depth, model.site->gravity),
          .points_per_wavelength = wave.length() / spacing,
          .least_points_per_wavelength = shortest / spacing};
}

/// Where a wave that shoals by linear theory becomes the highest possible.
double breaking_depth(const SteadyWave& wave, double gravity) {
  const auto speed = [&](double depth) {
    return group_speed(wavenumber_of(wave.omega, depth, gravity), depth, gravity);
  };
  double broken = 0;
  double whole = wave.depth;
  for (int halving = 0; halving < 30; ++halving) {
    const double depth = (broken + whole) / 2;
    const double height = wave.height * std::sqrt(speed(wave.depth) / speed(depth));
    (height > highest_height(length_at_depth(wave, depth, gravity), depth) ? broken : whole) =
        depth;
  }
  return whole;
}

}  // namespace

double highest_frequency(const Model& model) {
  const double k = highest_wavenumber(model.site->grid);
  return angular_frequency(k, std::ranges::max(model.site->depth), model.site->gravity) +
         k * model.sea.current.length();
}

SteadyWave shortest_wave(const WaveSource& source, double gravity) {
  if (source.short_omega == source.wave.omega) return source.wave;
  return linear_wave({.period = 2 * std::numbers::pi / source.short_omega,
                      .depth = source.wave.depth,
                      .gravity = gravity});
}

double steepness_at_depth(const WaveSource& source, double depth, double gravity) {
  const SteadyWave& wave = source.wave;
  if (source.kind == WaveSource::Kind::solitary)
    return wave.height / (SolitaryWave::highest * depth);
  return wave.height / highest_height(length_at_depth(wave, depth, gravity), depth);
}

double shallowest_for(const SteadyWave& wave, const Model& model) {
  const double shallowest =
      std::min(std::ranges::min(model.site->depth), model.site->least_lifted_depth);
  if (!model.site->has_land()) return shallowest;
  const double quartered = std::min(wave.depth, 1 / wave.wavenumber) / 16;
  return std::max({shallowest, quartered, breaking_depth(wave, model.site->gravity)});
}

double length_at_depth(const SteadyWave& wave, double depth, double gravity) {
  return wave.length() * (wavenumber_of(wave.omega, wave.depth, gravity) /
                          wavenumber_of(wave.omega, depth, gravity));
}

Resolution resolution_of(const Model& model) {
  Resolution resolution;
  double speed = model.sea.sources.empty()
                     ? std::sqrt(model.site->gravity * std::ranges::max(model.site->depth))
                     : 0;
  for (const WaveSource& train : model.sea.sources) {
    resolution.trains.push_back(train_resolution(train, model));
    speed = std::max(speed, train.wave.speed());
  }
  const Grid& grid = model.site->grid;
  const double spacing =
      grid.is_flume() ? grid.x.spacing() : std::min(grid.x.spacing(), grid.y.spacing());
  resolution.courant = (speed + model.sea.current.length()) * model.numerics.time_step / spacing;
  resolution.stable_step = rk4_limit / highest_frequency(model);
  resolution.stability_share = model.numerics.time_step / resolution.stable_step;
  return resolution;
}

}  // namespace undula
