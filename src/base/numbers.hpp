// Two angles, and rounding to the side on which a value still does what advice promises of it.
#pragma once

#include <cmath>
#include <numbers>

namespace undula {

inline constexpr double two_pi = 2 * std::numbers::pi;
inline constexpr double degree = std::numbers::pi / 180;  ///< In radians.

/// The worth of the last of a positive value's first `digits` digits.
inline double last_digit(double value, int digits) {
  return std::pow(10, std::floor(std::log10(value)) + 1 - digits);
}

inline double rounded_up(double value, int digits = 2) {
  const double unit = last_digit(value, digits);
  return unit * std::ceil(value / unit * (1 - 1e-12));
}

inline double rounded_down(double value, int digits = 2) {
  const double unit = last_digit(value, digits);
  return unit * std::floor(value / unit * (1 + 1e-12));
}

}  // namespace undula
