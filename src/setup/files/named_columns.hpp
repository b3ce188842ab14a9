// Tables whose every column is known by its heading.
#pragma once

#include <span>

#include "case/spec.hpp"

namespace undula::input {

/// A column that a table may have. Lists of words have spaces between them.
struct NamedColumn {
  std::string_view names;  ///< Its headings, the usual one first.
  /// The ways to write its unit, to the first of which others are converted. Empty for metres.
  std::string_view units;
  bool is_required = true;
  bool may_have_gaps = false;  ///< Its missing values are read as NaN.
};

/// A table, with its columns in the order in which they were asked for.
struct NamedColumns {
  std::string name;
  std::vector<int> lines;                   ///< The file's line for each row.
  std::vector<std::vector<double>> values;  ///< A column that is absent is empty.
  std::vector<bool> names_unit;             ///< Whether each column's heading names its unit.
};

/// A column that is not wanted is refused, as it may be a misspelt one.
NamedColumns read_named_columns(File& file, std::span<const NamedColumn> wanted);

}  // namespace undula::input
