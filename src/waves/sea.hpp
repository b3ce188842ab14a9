// A sum of linear waves: a random sea, a focused group or a measured record.
#pragma once

#include <limits>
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

struct Sea {
  std::vector<Component> components;
  double x0 = 0;
  double y0 = 0;
  double depth = 0;
  double gravity = 9.81;
  double ramp = 0;  ///< Seconds over which a generation zone or a paddle starts it.
  /// The time in seconds from which the sea is still water. A record's components would repeat it.
  double end = std::numeric_limits<double>::infinity();
  Point current;
  /// Components with fewer nodes to a length are left out, as they would pass for longer ones.
  int fewest_nodes = 3;

  /// A component's angular frequency at a fixed point, in rad/s.
  [[nodiscard]] double local_omega(const Component& wave) const {
    return wave.omega + current.dot({wave.kx, wave.ky});
  }
};

}  // namespace undula
