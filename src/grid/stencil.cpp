#include "grid/stencil.hpp"

#include <cmath>
#include <numeric>

namespace undula {

std::vector<double> stencil_weights(std::span<const double> nodes, double at, int derivative) {
  std::vector<double> weights;
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    // Derivatives at `at` of node j's Lagrange polynomial, built up one factor at a time.
    std::vector<long double> derivatives(derivative + 1, 0);
    derivatives[0] = 1;
    for (std::size_t other = 0; other < nodes.size(); ++other) {
      if (other == j) continue;
      for (int d = derivative; d >= 0; --d) {
        const long double lower = d > 0 ? d * derivatives[d - 1] : 0;
        derivatives[d] = (derivatives[d] * (at - nodes[other]) + lower) / (nodes[j] - nodes[other]);
      }
    }
    weights.push_back(static_cast<double>(derivatives[derivative]));
  }
  return weights;
}

std::vector<double> centred_weights(int order, int derivative) {
  const int radius = order / 2;
  std::vector<double> nodes(order + 1);
  std::iota(nodes.begin(), nodes.end(), -radius);
  const auto weights = stencil_weights(nodes, 0, derivative);
  return {weights.begin() + radius, weights.end()};
}

double highest_wavenumber(const Grid& grid) {
  const auto weights = centred_weights(grid.order, 2);
  double sawtooth = std::abs(weights[0]);
  for (std::size_t s = 1; s < weights.size(); ++s) sawtooth += 2 * std::abs(weights[s]);
  const double across = grid.is_flume() ? 0 : 1 / grid.y.least_spacing();
  return std::sqrt(sawtooth) * std::hypot(1 / grid.x.least_spacing(), across);
}

}  // namespace undula
