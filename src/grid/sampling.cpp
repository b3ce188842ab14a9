#include "grid/sampling.hpp"

#include <algorithm>
#include <cmath>

#include "grid/sigma.hpp"
#include "grid/stencil.hpp"
#include "kernels/flow/interpolation.hpp"
#include "kernels/layout.hpp"

namespace undula {

int image_of(int i, const Axis& axis) {
  return Extent{axis.n, axis.periodic}.source(i);
}

std::vector<double> water_levels(const Grid& grid) {
  std::vector<double> sigma = sigma_levels(grid.nz, grid.stretch);
  sigma.erase(sigma.begin());
  return sigma;
}

NodeWeights weights_around(const Axis& axis, double position, int order) {
  if (axis.n == 1) return {};
  const double place = axis.place_of(position);
  const int nearest = std::clamp(static_cast<int>(std::lround(place)), 0, axis.intervals());
  std::vector<double> nodes;
  for (int s = -order / 2; s <= order / 2; ++s) nodes.push_back(s * axis.even_spacing());
  const double at = (place - nearest) * axis.even_spacing();
  // The upper end of a periodic axis is its first node.
  NodeWeights weights{.first = nearest % axis.n - order / 2, .width = order + 1};
  std::ranges::copy(stencil_weights(nodes, at, 0), weights.value.begin());
  std::ranges::copy(stencil_weights(nodes, at, 1), weights.slope.begin());
  std::ranges::copy(stencil_weights(nodes, at, 2), weights.curvature.begin());
  return weights;
}

double value_at(const Grid& grid, std::span<const double> field, double x, double y) {
  const NodeWeights along_x = weights_around(grid.x, x, grid.order);
  const NodeWeights along_y = weights_around(grid.y, y, grid.order);
  double sum = 0;
  for (int b = 0; b < along_y.width; ++b) {
    for (int a = 0; a < along_x.width; ++a) {
      const std::size_t node =
          grid.index(image_of(along_x.first + a, grid.x), image_of(along_y.first + b, grid.y));
      sum += along_x.value.at(a) * along_y.value.at(b) * field[node];
    }
  }
  return sum;
}

}  // namespace undula
