// One body's or gauge's part of a stored series.
#pragma once

#include <fmt/format.h>

#include <complex>

#include "tests/physics/stored_run.hpp"

namespace undula::testing {

using Series = std::vector<double>;

inline Series series_of(const StoredRun& run, const std::string& group, const char* name,
                        std::size_t place = 0) {
  const Series all = run[fmt::format("/{}/{}", group, name)];
  const std::size_t count = all.size() / run[fmt::format("/{}/time", group)].size();
  Series own;
  for (std::size_t n = place; n < all.size(); n += count) own.push_back(all[n]);
  return own;
}

/// The complex amplitude over the last three periods, each of which has so many `samples`.
inline std::complex<double> last_amplitude(const Series& values, int samples) {
  std::complex<double> sum;
  for (std::size_t n = values.size() - 3 * static_cast<std::size_t>(samples); n < values.size();
       ++n)
    sum += values[n] * std::polar(2.0 / 3 / samples, 2 * pi * static_cast<double>(n) / samples);
  return sum;
}

}  // namespace undula::testing
