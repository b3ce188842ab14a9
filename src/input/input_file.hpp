// The files that a case names, and the columns of those that are tables.
#pragma once

#include <optional>
#include <string>

#include "formats/columns.hpp"
#include "formats/table.hpp"
#include "formats/unit_mentions.hpp"
#include "input/entry.hpp"

namespace undula::input {

/// Reads `section.file`. The resolved case gets its full path, and its hash as `section.sha256`.
/// Both keys may have a `prefix`.
InputFile read_input_file(const Entry& section, const std::string& prefix = "");

/// Returns what `read` does. A KeyError becomes the refusal of that key of `section`.
template <class Read>
auto naming_keys(const Entry& section, const Read& read) {
  try {
    return read();
  } catch (const KeyError& error) {
    section[error.key].refuse("{}", error.what());
  }
}

/// Refuses those of the keys, with spaces between, that are given.
void refuse_keys(const Entry& section, std::string_view keys, std::string_view why);

/// As `section.separator`, `decimal` and `skip_rows` say. Those that are left out are found from
/// the file, and recorded.
Table read_table(const Entry& section, const InputFile& file, TableOptions options = {});

/// The column that `entry` gives by its heading, with or without the unit, or by a number from 1.
std::size_t find_column(const Entry& entry, const Table& table);

void warn_of_skipped_rows(const Entry& file, const Table& table);

/// Asks for `entry` if a title such as "Feedback in cm", or a heading, may or may not be about a
/// column that names no unit.
void refuse_units_in_titles(const Entry& entry, const Table& table);

}  // namespace undula::input
