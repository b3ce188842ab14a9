// Centred horizontal differences.
//
// With the standard weights b_s of the second difference, for s from 1 to half the order:
//   (D1)  f_x = sum s b_s (f[i+s] - f[i-s]) / (2 dx)
//         f_xx = sum b_s (f[i+s] - 2 f[i] + f[i-s]) / dx^2
#pragma once

#include <array>
#include <cstddef>

#include "kernels/kernel.hpp"

namespace undula {

/// The most nodes that a difference reaches to either side: half the highest order.
inline constexpr int max_radius = 4;

/// Weights in 1/m and 1/m^2. Entry s - 1 weighs the nodes s to either side; in a flume, 0 along y.
template <class T>
struct Differences {
  std::array<T, max_radius> first_x;
  std::array<T, max_radius> first_y;
  std::array<T, max_radius> second_x;
  std::array<T, max_radius> second_y;
  int row;  ///< Values from one row to the next.
};

}  // namespace undula
