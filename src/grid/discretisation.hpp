// The weights of a grid's horizontal differences, as kernels take them.
#pragma once

#include "grid/grid.hpp"
#include "grid/sampling.hpp"
#include "grid/split.hpp"
#include "kernels/differences.hpp"
#include "kernels/layout.hpp"

namespace undula {

template <class Real>
Differences<Real> differences_of(const Grid& grid) {
  const auto first = centred_weights(grid.order, 1);
  const auto second = centred_weights(grid.order, 2);
  const double per_x = 1 / grid.x.mean_spacing();
  const double per_y = grid.is_flume() ? 0 : 1 / grid.y.mean_spacing();
  Differences<Real> differences{.row = layout_of(grid).row};
  for (int s = 1; s <= grid.order / 2; ++s) {
    differences.first_x.at(s - 1) = static_cast<Real>(first[s] * per_x);
    differences.first_y.at(s - 1) = static_cast<Real>(first[s] * per_y);
    differences.second_x.at(s - 1) = static_cast<Real>(second[s] * per_x * per_x);
    differences.second_y.at(s - 1) = static_cast<Real>(second[s] * per_y * per_y);
  }
  return differences;
}

}  // namespace undula
