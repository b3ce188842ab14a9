// A sum of linear waves (a random sea, a focused group or a measured record), and its figures.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "grid/point.hpp"

namespace undula {

/// A linear wave: eta = amplitude cos(theta) and phi = amplitude g / omega sin(theta), with
/// theta = kx (x - x0) + ky (y - y0) - omega t + phase, where x and y move with any current.
struct Component {
  double amplitude = 0;
  double omega = 0;
  double kx = 0;
  double ky = 0;
  double phase = 0;
};

/// A range of angular frequencies, in rad/s.
struct OmegaRange {
  double low = 0;
  double high = 0;

  [[nodiscard]] bool excludes(double omega) const { return omega < low || omega > high; }
};

/// How much of second-order theory a sea carries.
struct BoundPart {
  OmegaRange range;   ///< The components that have bound waves.
  double share = 0;   ///< The share of those waves that is made: 0 at first order.
  bool lasts = true;  ///< Their mean level and current come from the zones, as for regular waves.
};

struct Sea {
  std::vector<Component> components;
  double x0 = 0;
  double y0 = 0;
  double depth = 0;
  double gravity = 9.81;
  double ramp = 0;  ///< Seconds over which a generation zone or a paddle starts it.
  /// The time in seconds from which the sea is still water. A record's components would repeat it.
  double end = HUGE_VAL;
  /// The share of the time until its components repeat that its waves fill. A record is padded.
  double filled = 1;
  Point current;
  /// Components with fewer nodes to a length are left out, as they would pass for longer ones.
  int fewest_nodes = 3;
  BoundPart bound;
  int ramp_power = 1;  ///< Waves of second order grow with the square of the ramp.

  [[nodiscard]] bool has_bound_waves() const { return bound.share > 0 && !components.empty(); }
  /// A component's angular frequency at a fixed point, in rad/s.
  [[nodiscard]] double local_omega(const Component& wave) const {
    return wave.omega + current.dot({wave.kx, wave.ky});
  }
};

struct SeaFigures {
  double hm0 = 0;
  double mean_period = 0;  ///< Tm01, in seconds.
  double direction = 0;    ///< The mean direction, in radians.
  double spread = 0;       ///< The circular standard deviation of the directions, in radians.
};

SeaFigures figures_of(const Sea& sea);

/// The volume in m^2/s that a sea carries along while it lasts.
Point flux_of(const Sea& sea);
/// The metres by which it then lowers the mean level.
double set_down_of(const Sea& sea);

/// How shares of a sea are measured. A group's amplitudes add, and a random sea's energies.
enum class ShareBy { energy, amplitude };

double share_of(const Sea& sea, ShareBy weight,
                const std::function<bool(const Component&)>& counts);

/// The least value of `measure` that `share` of the sea does not exceed.
double quantile_of(const Sea& sea, ShareBy weight, double share,
                   const std::function<double(const Component&)>& measure);

/// The angular frequency, in rad/s, below which `share` of the sea lies.
double omega_below(const Sea& sea, double share, ShareBy weight = ShareBy::energy);

}  // namespace undula
