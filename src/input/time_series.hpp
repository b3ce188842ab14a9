// A measured signal, read from a column of a table.
#pragma once

#include <vector>

#include "input/entry.hpp"
#include "waves/spline.hpp"

namespace undula::input {

struct TimeSeries {
  std::vector<double> times;   ///< Rising, on the run's clock. There are at least four.
  std::vector<double> values;  ///< In SI units, less the offset.
  double step = 0;             ///< The median of the intervals.
  double unit = 1;             ///< That of the file's values, in SI units.
  bool is_velocity = false;
  bool is_angle = false;  ///< The values are in radians, or radians a second.

  /// At even times from the first to the last, about `step` apart.
  [[nodiscard]] EvenSamples evenly() const;
};

/// From the keys file, column, time_column, units, start and offset of `section`, and from
/// `quantity` if the signal may be a velocity. Only that of a flap may be an angle.
TimeSeries read_time_series(const Entry& section, bool may_be_velocity, bool may_be_angle = false);

}  // namespace undula::input
