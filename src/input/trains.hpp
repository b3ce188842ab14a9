// What the readers of the types of waves share. Each adds its waves to the model, and returns
// their description.
#pragma once

#include <array>
#include <functional>
#include <numbers>
#include <optional>

#include "input/draft.hpp"
#include "input/entry.hpp"
#include "model/model.hpp"
#include "waves/bound_waves.hpp"
#include "waves/random_sea.hpp"
#include "waves/sea_figures.hpp"

namespace undula::input {

constexpr double degree = std::numbers::pi / 180;

/// The keys that every train has, but for `ramp`, whose default needs a period.
struct Placement {
  double direction = 0;  ///< Radians.
  double x0 = 0;
  double y0 = 0;
  double depth = 0;
  double drift = 0;          ///< The part of the current that goes along `direction`.
  std::optional<Side> side;  ///< The generating side that it enters most squarely.
  bool at_start = false;     ///< The case has `initial: waves`.

  [[nodiscard]] bool is_used() const { return side || at_start; }
  /// How much longer to allow waves to cross the domain. Some barely get up a current.
  [[nodiscard]] double hindrance() const { return drift < 0 ? 4 : 1; }
};

double read_ramp(const Entry& train, const Placement& place, double period);

/// Whether a side has a generation zone, or a paddle that makes the case's waves.
bool makes_waves(const Model& model, Side side);

WaveSource read_regular_wave(const Entry& train, const Placement& place, Draft& model);

WaveSource read_solitary_wave(const Entry& train, const Placement& place, Draft& model);

/// JONSWAP, Pierson-Moskowitz or TMA.
WaveSource read_random_sea(const Entry& train, const Placement& place, Draft& model);

WaveSource read_focused_group(const Entry& train, const Placement& place, Draft& model);

WaveSource read_record(const Entry& train, const Placement& place, Draft& model);

using TrainReader = std::function<WaveSource(const Placement&, Draft&)>;

/// Each reads its file, and makes that file's mean direction the train's default. True north is
/// `north` degrees clockwise from the map's y axis.
TrainReader open_spectrum(const Entry& train, const Grid& grid, double north);
TrainReader open_listed_sea(const Entry& train, const Grid& grid, double north);

/// What the trains so far have left of the limit. A record has its own.
double components_left(const Model& model);

/// The frequency, as the current sees it, of a wave that has `omega` at a fixed point. Refuses
/// `entry` if the wave is blocked.
double omega_on_current(const Entry& entry, double omega, const Placement& place, double gravity);

/// The same for each component of a sea. Those that are blocked are left out, if they are few.
void put_on_current(const Entry& train, const Placement& place, const Model& model, Weight weight,
                    Sea& sea);

/// Refuses waves whose energy, at `speed` through the water, is swept back out of their side.
void check_gets_in(const Entry& train, const Placement& place, const Model& model, double speed);

/// In radians.
double read_spread(const Entry& entry, const Grid& grid);

/// `[low, high]` in hertz.
std::array<double, 2> read_frequencies(const Entry& entry, std::array<double, 2> otherwise);

/// The waves to which second-order theory is applied.
struct SecondOrder {
  double height = 0;  ///< Hm0, or the highest crest, which is much the same.
  OmegaRange range;
  bool is_too_long = false;  ///< For bound waves: its harmonics keep pace with it as free ones.
};

/// Stokes's wave grows a second crest in its trough when its second harmonic passes this share.
constexpr double largest_second_harmonic = 0.25;

/// The second harmonic of Stokes's wave over its first.
double second_harmonic_share(double wavenumber, double height, double depth);

bool is_second_order(const Entry& train);

void add_bound_waves(const Entry& train, const Sea& sea, const SecondOrder& theory, Draft& model);

bool runs_along_periodic_axis(double direction, const Grid& grid);

/// Reads `repeat` and `seed`, for a sea within `band`, in hertz.
SeaOptions read_sea_options(const Entry& train, const Placement& place, const Model& model,
                            std::array<double, 2> band, double peak_period);

/// Fits a sea to the periodic axes, and warns if that changes it much.
void fit_to_periodic_axes(const Entry& train, const Grid& grid, Merge merge, Sea& sea);

/// Reads `ramp` and `order`, puts a finished sea at `position`, and adds it to the model. It is
/// described as a random sea. `peak_period` is that at a fixed point.
WaveSource add_sea(const Entry& train, const Placement& place, Sea sea, double peak_period,
                   Draft& model, std::optional<SecondOrder> theory = {});

/// What shares of a source's sea are measured in.
inline Weight weight_for(const WaveSource& source) {
  return source.focus_time ? Weight::amplitude : Weight::energy;
}

}  // namespace undula::input
