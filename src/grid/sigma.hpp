// The levels of the vertical coordinate sigma = (z + h) / (h + eta), which serve only for output.
// Level k lies at sin(pi k / (2 (nz - 1))).
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace undula {

/// Returns the nz levels on which the flow is written, from the bed at 0 to the surface at
/// 1. They crowd towards the surface, where short waves live. A `stretch` b moves the level at a =
/// 1 - sigma up to a = (exp(b a) - 1) / (exp(b) - 1).
inline std::vector<double> sigma_levels(int nz, double stretch) {
  std::vector<double> sigma(nz);
  for (int k = 0; k < nz; ++k) sigma[k] = std::sin(std::numbers::pi * k / (2 * (nz - 1)));
  if (stretch < 1e-9) return sigma;
  for (double& level : sigma) level = 1 - std::expm1(stretch * (1 - level)) / std::expm1(stretch);
  return sigma;
}

/// The limit on `stretch`. Beyond it the vertical modes are too alike for single precision.
inline double greatest_stretch(int nz) {
  if (nz < 9) return 0;
  return nz < 13 ? 2 : 4;
}

}  // namespace undula
