// A steady wave placed in the basin.
#pragma once

#include "waves/steady_wave.hpp"

namespace undula {

struct SurfaceValue {
  double eta = 0;
  double phi = 0;
};

/// The train's phase is k s - omega t + phase, with s the distance from (x0, y0) along `direction`.
/// On a current, omega is that at a fixed point.
struct WaveTrain {
  SteadyWave wave;
  double direction = 0;  ///< Radians anticlockwise from +x.
  double phase = 0;      ///< Radians.
  double x0 = 0;
  double y0 = 0;
  double ramp = 0;  ///< Seconds over which a generation zone starts it.

  /// Returns the surface under the wave's full height: the ramp is not applied.
  [[nodiscard]] SurfaceValue surface(double x, double y, double t) const;
};

}  // namespace undula
