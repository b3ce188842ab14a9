// Choosing among a table's columns.
#pragma once

#include <optional>
#include <string>

#include "base/words.hpp"
#include "formats/table.hpp"

namespace undula::formats {

/// The first column whose heading, less its unit, is one of `names`.
std::optional<std::size_t> column_named(const Table& table, const Words& names);

/// The column besides `taken`, if there is just one, or just one with any numbers.
std::optional<std::size_t> only_other_numbers(const Table& table, std::size_t taken);

/// The columns, for a message.
std::string column_choices(const Table& table);

/// Its heading in quotation marks, or else its number, as in "column 2".
std::string column_label(const Table& table, std::size_t column);

}  // namespace undula::formats
