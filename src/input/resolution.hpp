// How well a model's grid and time step resolve its waves.
#pragma once

#include <vector>

#include "model/model.hpp"

namespace undula {

struct TrainResolution {
  double period = 0;
  double length = 0;
  double height = 0;
  double depth = 0;  ///< That of the train's theory.
  double kh = 0;
  double steepness = 0;                    ///< The height as a share of the highest of its length.
  double points_per_wavelength = 0;        ///< Along the train's direction, at its own depth.
  double least_points_per_wavelength = 0;  ///< The same in the shallowest water.
};

struct Resolution {
  std::vector<TrainResolution> trains;  ///< One for each of `Problem::sources`.
  /// Phase speed times step over the smallest spacing. The speed is that of the fastest train, or
  /// with no trains that of a long wave in the deepest water.
  double courant = 0;
  double stable_step = 0;      ///< RK4's limit for the shortest wave on the grid, in seconds.
  double stability_share = 0;  ///< The step over `stable_step`.
};

Resolution resolution_of(const Model& model);

/// The angular frequency of the shortest wave on the grid, in the deepest water and with any
/// current.
double highest_frequency(const Model& model);

/// The shortest wave that matters in a source. A regular wave is its own.
SteadyWave shortest_wave(const WaveSource& source, double gravity);

/// A source's height as a share of the highest possible, if it came to `depth` unchanged in height.
double steepness_at_depth(const WaveSource& source, double depth, double gravity);

/// The least depth in which the grid must follow a wave. With land that is no less than the depth
/// at which it breaks, or at which it has shortened to about a quarter.
double shallowest_for(const SteadyWave& wave, const Model& model);

/// The length that a wave takes on at another depth, scaled by linear theory.
double length_at_depth(const SteadyWave& wave, double depth, double gravity);

}  // namespace undula
