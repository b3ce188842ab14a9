// A measured signal, read from a column of a table.
#pragma once

#include "case/spec.hpp"
#include "waves/spline.hpp"

namespace undula::input {

struct TimeSeries {
  std::vector<double> times;   ///< Four or more rising times, in seconds on the run's clock.
  std::vector<double> values;  ///< The samples in SI units, less the offset.
  double step = 0;             ///< The median of the intervals, in seconds.
  double unit = 1;             ///< The unit of the file's values, in SI units.
  bool is_velocity = false;
  bool is_angle = false;  ///< The values are in radians, or radians a second.

  /// The signal at even times from the first to the last, about `step` apart.
  [[nodiscard]] EvenSamples evenly() const;
};

/// What was measured. A paddle's motion may be a velocity, and a flap's an angle too.
enum class Signal { elevation, piston, flap };

TimeSeries read_time_series(File& file, SeriesKeys& keys, Signal signal);

}  // namespace undula::input
