// The pieces of a line of a table, and the numbers and dates that they hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/words.hpp"
#include "formats/file.hpp"

namespace undula::formats {

using Cells = std::vector<std::string>;

/// Trimmed, and without their quotes. A space as `separator` stands for any run of blanks.
Cells parse_cells(std::string_view line, char separator);

/// As `split`, but a space as `separator` stands for any run of spaces.
Words cells_of(std::string_view line, char separator);

/// For formats that count their values, and so need no columns. Blanks and semicolons part the
/// words, and so do commas, unless the word is a number with a decimal comma.
Words words_of(std::string_view line);

/// A finite number with a decimal point or comma, and an exponent as C or Fortran writes it.
std::optional<double> to_number(std::string_view cell);

/// Seconds since 1970 in UTC. Nothing if there is no such day.
std::optional<double> to_date(int year, int month, int day, double seconds);

/// The same from ISO 8601: 2018-01-18, with an optional time and zone as in T12:40:05.5+01:00.
std::optional<double> to_date(std::string_view cell);

/// As 2018-01-18 12:40:00.
std::string date_text(double seconds);

}  // namespace undula::formats
