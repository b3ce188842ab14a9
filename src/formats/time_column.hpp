// The times of a table of measurements. Everything here throws InputError, or KeyError for
// `time_column`.
#pragma once

#include <optional>
#include <vector>

#include "formats/table.hpp"

namespace undula::formats {

/// The column that is headed as time, or holds dates, or else the first. One that may be a counter
/// is refused, except for 0, 1, 2, ... in a table that has no headings and no other such column.
std::size_t find_time_column(const Table& table);

/// Whether the column goes up by one from row to row.
bool counts_rows(const Table::Column& column);

/// The seconds in a unit of the column's times.
double seconds_per_unit(const Table& table, std::size_t column);

/// The column's times, which rise. They are made even if they are within an interval of being so,
/// and `values`, which may hold NaN, are then smoother. That undoes the rounding of printed times.
std::vector<double> sample_times(const Table& table, std::size_t column,
                                 const std::vector<double>& values);

}  // namespace undula::formats
