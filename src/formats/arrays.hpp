// What the readers do to whole lists of numbers.
#pragma once

#include <algorithm>
#include <vector>

namespace undula::formats {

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

}  // namespace undula::formats
