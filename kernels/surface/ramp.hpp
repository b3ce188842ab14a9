#pragma once

#include <cmath>
#include <numbers>

#include "kernels/kernel.hpp"

namespace undula {

/// Returns the share of its height that a wave has at time t, if it starts over `ramp` seconds from
/// t = 0. With no ramp it has always been there.
UNDULA_INLINE double ramp_share(double t, double ramp) {
  if (ramp == 0 || t >= ramp) return 1;
  return t <= 0 ? 0 : 0.5 - 0.5 * std::cos(std::numbers::pi * t / ramp);
}

}  // namespace undula
