// The sizes of a model's waves, and how well its grid and time step resolve them.
#pragma once

#include <map>

#include "model/model.hpp"

namespace undula {

/// A train's figures at the depth of its theory.
struct TrainResolution {
  double steepness = 0;                    ///< The height as a share of the highest of its length.
  double points_per_wavelength = 0;        ///< Counted along the train's direction.
  double least_points_per_wavelength = 0;  ///< Counted in the shallowest water instead.
};

struct Resolution {
  std::vector<TrainResolution> trains;  ///< One for each of `SeaState::sources`.
  /// Phase speed times step over the smallest spacing. The speed is that of the fastest train, or
  /// with no trains that of a long wave in the deepest water.
  double courant = 0;
  double stable_step = 0;      ///< RK4's limit for the shortest wave on the grid, in seconds.
  double stability_share = 0;  ///< The step over `stable_step`.
};

Resolution resolution_of(const Model& model);

/// The metres between nodes, as waves see them that go at `direction` radians from +x.
double spacing_along(const Grid& grid, double direction);
/// The same at a place, and not where they are greatest.
double spacing_along(const Grid& grid, double direction, Point at);

/// Tells how finely a grid follows waves, which are shortest where the water is shallowest.
class Coarseness {
 public:
  explicit Coarseness(const Site& site);

  /// The most radians by which a wave of `omega` rad/s turns in a cell along x, if it goes along x,
  /// and likewise along y. Water under `shallowest` metres deep counts as that deep.
  [[nodiscard]] Point turn(double omega, double shallowest) const;

 private:
  /// For each axis, the least depth on the lines of nodes that have about each spacing.
  std::array<std::map<double, double>, 2> depths_;
  double gravity_;
};

/// The frequency in rad/s of the shortest wave on the grid, in the deepest water and with any
/// current.
double highest_frequency(const Model& model);

/// The shortest wave that matters in a source. A regular wave is its own.
SteadyWave shortest_wave(const WaveSource& source, double gravity);

/// A source's height as a share of the highest possible, if it came to `depth` unchanged in height.
double steepness_at_depth(const WaveSource& source, double depth, double gravity);

/// The step in seconds in which bores and swash cross a cell. A longer one holds them back.
double step_for_surf(const Model& model);

/// A factor that rises from 1 to 4 as a regular wave goes from 70% to 90% of the highest.
double extra_care(const WaveSource& source, double gravity);

/// The factor by which a wave's height grows on its way to `depth`, by linear theory.
double shoaling_to(const SteadyWave& wave, double depth, double gravity);

/// The least depth in metres in which the grid must follow a wave. That is no less than the depth
/// at which it breaks or, with a shore, at which it has shortened to about a quarter.
double shallowest_for(const SteadyWave& wave, const Site& site);

/// The least depth in metres that the bed has, or rises to. It is not positive if there is a shore.
double least_depth(const Site& site);

/// A sea's waves start to break where its largest has this share of the highest possible.
inline constexpr double first_breaking = 0.6;

/// The height of a source's largest wave at a depth, as a share of the highest possible there.
double share_of_highest(const WaveSource& source, double depth, double gravity);

/// The height in metres at which a source's waves break or meet the shore, or 0 if they do neither.
double breaker_height(const WaveSource& source, const Site& site);

/// The height in metres of whatever moves the water: its waves, or its initial surface.
double height_of_motion(const Site& site, const SeaState& sea);

/// The length in metres that a wave takes on at another depth, scaled by linear theory.
double length_at_depth(const SteadyWave& wave, double depth, double gravity);

/// The length in metres of the longest train at the mean depth along a side, or 0 with no trains.
double longest_wave_along(const Model& model, Side side);

/// The least zone width in metres for the waves that oppose the current, or 0 if none does.
double width_against_current(const Model& model);

/// The share of a sawtooth, the wave of two nodes, that the filter removes in a step: 3.2 in each
/// of its periods, whatever the step. With half that, short waves on a steep crest grow over some
/// 260 periods.
double share_of_sawtooth(const Model& model, double spacing, double depth);
/// That share in open water, at each node of an axis. The shares of two axes add up, and may not
/// exceed 1.
std::vector<double> filter_shares(const Model& model, const Axis& axis);

}  // namespace undula
