// Choosing among a table's columns.
#pragma once

#include "formats/table.hpp"

namespace undula::formats {

/// Finds the first column whose heading, less its unit, is one of `names`.
std::optional<std::size_t> column_named(const Table& table, const Words& names);

/// Finds the only column besides `taken`, or the only one that has any numbers.
std::optional<std::size_t> only_other_numbers(const Table& table, std::size_t taken);

/// Lists the numbers and headings by which a user may choose a column.
std::string column_choices(const Table& table);

/// Names a column in a message: by its heading in quotation marks, or else as in "column 2".
std::string column_label(const Table& table, std::size_t column);

}  // namespace undula::formats
