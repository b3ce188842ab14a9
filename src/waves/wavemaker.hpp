// The theory of pistons and flaps.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace undula {

/// A paddle's motion at height z, as a share of that at still water. A piston has no hinge.
inline double paddle_shape(std::optional<double> hinge, double z) {
  return hinge ? std::max(0.0, 1 - z / *hinge) : 1;
}

/// The amplitude of the wave that a paddle sends straight out, over that of its motion at still
/// water: Biesel's transfer function.
inline double paddle_transfer(std::optional<double> hinge, double wavenumber, double depth) {
  // The paddle's shape is projected on C = cosh k (z + h) / cosh k h. Integrals are over k z.
  const double kh = wavenumber * depth;
  const double tanh = std::tanh(kh);
  const double of_square = (kh * (1 - tanh * tanh) + tanh) / 2;
  double of_shape = tanh;
  if (hinge) {
    // `fall` is 1 - C at the lowest point that moves, in a form that holds in any depth.
    const double kz = wavenumber * std::max(*hinge, -depth);
    const double fall = std::expm1(kz) * std::expm1(-2 * kh - kz) / (1 + std::exp(-2 * kh));
    of_shape += fall / (wavenumber * *hinge);
  }
  return tanh * of_shape / of_square;
}

/// A bound wave's velocity falls with depth as its own wavenumber says, and not as that of the free
/// wave of its frequency. A paddle sends no free wave beside it if the two flows have the same
/// projection on that free wave. Returns the factor that this puts on the motion of linear theory.
inline double bound_wave_factor(double bound, double free, double depth) {
  if (std::abs(free - bound) < 1e-6 * free) return 1;
  const double tanh = std::tanh(free * depth);
  const double bound_tanh = std::tanh(bound * depth);
  const double of_square = (free * depth * (1 - tanh * tanh) + tanh) / (2 * free);
  const double of_both = (free * tanh - bound * bound_tanh) / (free * free - bound * bound);
  return of_both * tanh / (of_square * bound_tanh);
}

}  // namespace undula
