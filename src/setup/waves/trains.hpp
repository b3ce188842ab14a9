// From the trains and paddles of a case to its waves. Their files are read once, and the waves can
// then be built on any bed: the defaults of the grid and of the coast need them on a trial one.
#pragma once

#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "setup/files/input_file.hpp"
#include "waves/dispersion.hpp"
#include "waves/random_sea.hpp"

namespace undula::input {

/// A train that is being built: its keys, its place at the site, and the sea state that it joins.
struct Train {
  TrainSpec& keys;
  const Site& site;
  SeaState& state;
  const Grid& grid = site.grid;
  double gravity = site.gravity;
  double direction = 0;      ///< The way that it goes, in radians from the grid's x axis.
  Point position;            ///< The origin of its phase, in metres on the grid.
  double depth = 0;          ///< The depth in metres for which its theory is worked out.
  double drift = 0;          ///< The part of the current that goes along `direction`, in m/s.
  std::optional<Side> side;  ///< The generating side that it enters most squarely.
  bool at_start = false;     ///< The case has `initial: waves`.

  /// Whether a zone makes it, and no paddle.
  [[nodiscard]] bool has_zone() const { return side && !site.paddle(*side); }
  /// How many times longer to allow waves to cross the domain. Some barely get up a current.
  [[nodiscard]] double hindrance() const { return drift < 0 ? 4 : 1; }
  /// The most metres from `position` to a side, along x and along y.
  [[nodiscard]] Point reach() const;
  /// The radians by which a wave of `omega` rad/s has turned at `time.start`.
  [[nodiscard]] double turned_by_start(double omega) const;
  [[nodiscard]] double wavenumber(double omega) const {
    return wavenumber_of(omega, depth, gravity);
  }
  [[nodiscard]] SteadyWave linear(double height, double period) const {
    return linear_wave({.height = height, .period = period, .depth = depth, .gravity = gravity});
  }
  /// The seconds over which a generation zone starts the train, by default three of `period`.
  [[nodiscard]] double ramp(double period) const {
    return keys.ramp.or_choose(at_start ? 0 : 3 * period);
  }
};

/// Adds a train's waves to its sea state, and returns their description.
using TrainBuilder = std::function<WaveSource(const Train&)>;

/// The trains and the paddles of a case, with their files read.
struct WaveMakers {
  std::vector<TrainBuilder> trains;
  std::array<TimeSeries, 4> motions;  ///< The measured motion of each side that has one.
};

WaveMakers open_waves(Spec& spec, const Grid& grid);

/// Gives the site's paddles their hinges and motions, and adds all waves to `state`.
void add_waves(Spec& spec, const WaveMakers& makers, Site& site, SeaState& state);

/// Reads a paddle's file, if it has one.
TimeSeries open_paddle(Spec& spec, Side side);

/// Completes a paddle. Returns the waves that linear theory expects of it, if it replays `motion`.
std::optional<WaveSource> set_paddle(SideSpec& keys, TimeSeries motion, Side side, Site& site);

// The builders of the types of waves. Those that open a file may set the train's default direction.
// True north lies `north` degrees clockwise from the map's y axis.
WaveSource add_regular_wave(const Train& train);
WaveSource add_solitary_wave(const Train& train);
WaveSource add_random_sea(const Train& train);
WaveSource add_focused_group(const Train& train);
TrainBuilder open_record(TrainSpec& keys);
TrainBuilder open_spectrum(TrainSpec& keys, const Grid& grid, double north);
TrainBuilder open_components(TrainSpec& keys);

/// The frequency in rad/s, as the current sees it, of a wave that has `omega` at a fixed point.
/// Refuses `blamed` if the wave is blocked.
double omega_on_current(const Key& blamed, double omega, const Train& train);

/// Shifts each component of a sea likewise. Those that are blocked are left out, if they are few.
void put_on_current(const Train& train, ShareBy weight, Sea& sea);

/// Whether a current sends back the water that the train carries along, as its `mean_flow` says.
bool is_returned(const Train& train);

/// Tells the zones of the volume in m^2/s that a lasting train carries along, and of its set-down.
void add_means(const Train& train, Point flux, double set_down);

/// Refuses waves whose energy, at `speed` m/s through the water, is swept back out of their side.
void check_gets_in(const Train& train, double speed);

/// The waves to which second-order theory is applied.
struct SecondOrder {
  double height = 0;  ///< Hm0 in metres, or the highest crest, which is much the same.
  OmegaRange range;
  bool is_too_long = false;  ///< Their harmonics keep pace as free waves, and are not bound.
  bool lasts = true;  ///< They have the mean level and flow of a sea that goes on, not a group's.
};

/// The name of a periodic axis along which waves of this direction travel, if there is one.
std::optional<char> periodic_axis_along(double direction, const Grid& grid);

/// How many components the trains so far have left of the limit. A record has a limit of its own.
double components_left(const SeaState& state);

/// The directions of the train's cos-2s spreading, as `Spectrum::direction` gives them.
std::function<double(double, double)> spread_directions(const Train& train);

/// The train's band in hertz, which is `otherwise` by default.
std::array<double, 2> band_of(const Train& train, std::array<double, 2> otherwise);

/// How to draw a random sea within `band`, in hertz.
SeaOptions sea_options(const Train& train, std::array<double, 2> band, double peak_period);

/// Fits a sea to the periodic axes, and warns if that changes it much.
void fit_to_periodic_axes(const Train& train, Merge merge, Sea& sea);

/// Places a finished sea, and adds it and any bound waves to the sea state. It is described as a
/// random sea. `peak_period` is in seconds at a fixed point.
WaveSource add_sea(const Train& train, Sea sea, double peak_period,
                   std::optional<SecondOrder> theory = {});

}  // namespace undula::input
