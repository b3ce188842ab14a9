// The times of a table of measurements. These throw InputError, or KeyError for `time_column`.
#pragma once

#include "formats/table.hpp"

namespace undula::formats {

/// Finds the column that is headed as time, or holds dates, or else the first. A possible counter
/// is refused, except for 0, 1, 2, ... in a table that has no headings and no other such column.
std::size_t find_time_column(const Table& table);

/// Tells whether the column goes up by one from row to row.
bool counts_rows(const Table::Column& column);

/// Returns the seconds in a unit of the column's times.
double seconds_per_unit(const Table& table, std::size_t column);

/// Returns the column's times, which rise. To undo the rounding of printed times, they are made
/// even if they are within an interval of being so, and `values` (or NaN) are then smoother.
std::vector<double> sample_times(const Table& table, std::size_t column,
                                 const std::vector<double>& values);

}  // namespace undula::formats
