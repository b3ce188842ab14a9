// Small tools for numbers and lists of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace undula {

using std::numbers::pi;
inline constexpr double two_pi = 2 * pi;
inline constexpr double degree = pi / 180;  ///< In radians.

inline bool is_nan(double value) {
  return std::isnan(value);
}

/// Halves a range so many times, keeping the part in which `is_too_low` turns false. Returns its
/// lower and upper ends.
template <class Test>
std::pair<double, double> bisect(double low, double high, int halvings, const Test& is_too_low) {
  for (; halvings > 0; --halvings) {
    const double middle = (low + high) / 2;
    (is_too_low(middle) ? low : high) = middle;
  }
  return {low, high};
}

/// The least and the greatest of the values that were added. NaN is passed over.
struct Extremes {
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;

  void add(double value) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  [[nodiscard]] double width() const { return std::max(greatest - least, 0.0); }
};

/// Returns the step from each value to the next.
inline std::vector<double> steps_between(const std::vector<double>& values) {
  std::vector<double> steps;
  for (std::size_t n = 1; n < values.size(); ++n) steps.push_back(values[n] - values[n - 1]);
  return steps;
}

/// Leaves the values in another order. There must be some.
template <class Real>
double lower_median(std::vector<Real>& values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// The worth of the last of a positive value's first `digits` digits.
inline double last_digit(double value, int digits) {
  return std::pow(10, std::floor(std::log10(value)) + 1 - digits);
}

/// Returns so many of that unit, as the number that a user would type. Only positive powers of ten
/// are exact.
inline double in_units(double count, double unit) {
  return unit < 1 ? count / std::round(1 / unit) : count * unit;
}

/// These two round to the side on which a value still does what advice promises of it.
inline double rounded_up(double value, int digits = 2) {
  const double unit = last_digit(value, digits);
  return in_units(std::ceil(value / unit * (1 - 1e-12)), unit);
}

inline double rounded_down(double value, int digits = 2) {
  const double unit = last_digit(value, digits);
  return in_units(std::floor(value / unit * (1 + 1e-12)), unit);
}

/// Returns the values in rising order, each once.
inline std::vector<double> distinct(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

inline std::vector<double> scaled(std::vector<double> values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

/// Swaps the axes of a matrix that is stored as so many `rows`, one after the other.
inline std::vector<double> transposed(const std::vector<double>& values, std::size_t rows) {
  const std::size_t columns = values.size() / rows;
  std::vector<double> turned(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    turned[i % columns * rows + i / columns] = values[i];
  }
  return turned;
}

}  // namespace undula
