// Tables whose every column is known by its heading.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/table.hpp"
#include "input/entry.hpp"

namespace undula::input {

struct NamedColumn {
  std::string_view names;  ///< With spaces between, the usual one first.
  /// The ways to write its unit, to the first of which others are converted. Empty for metres.
  std::string_view units = {};
  bool is_required = true;
  bool may_have_gaps = false;  ///< They are read as NaN.
};

struct NamedColumns {
  std::string name;
  std::vector<int> lines;                   ///< That of each row.
  std::vector<std::vector<double>> values;  ///< Finite, as wanted. Empty if the column is absent.
  std::vector<bool> names_unit;             ///< Whether its heading does.
};

/// Reads `section.file`. A column that is not wanted is refused, as it may be a misspelt one.
NamedColumns read_named_columns(const Entry& section, std::span<const NamedColumn> wanted);

}  // namespace undula::input
