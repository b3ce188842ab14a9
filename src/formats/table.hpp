// Tables of numbers, as people and their programs save them.
#pragma once

#include <string>
#include <vector>

#include "base/limits.hpp"

namespace undula::formats {

struct Table {
  struct Text {
    int line = 0;
    std::string text = {};
  };

  struct Column {
    std::string heading;         ///< As written, units included. Empty if there is none.
    std::vector<double> values;  ///< NaN where missing. A date is in seconds since 1970.
    Text first_word;             ///< The first cell that is neither a number nor marked missing.
    std::vector<std::string> cells;  ///< As written, in a table with names.
  };

  std::string name;
  std::vector<Text> titles;  ///< The lines above the numbers, but for the headings.
  std::vector<Column> columns;
  std::vector<int> lines;          ///< That of each row.
  std::vector<Text> skipped = {};  ///< The lines that were not read, though they look like rows.

  /// Its rows and their layout in a few words, for the line that says how a file was read.
  [[nodiscard]] std::string summary() const;
  /// Throws InputError if the column holds a word.
  [[nodiscard]] const std::vector<double>& numbers(std::size_t column) const;
};

struct TableOptions {
  bool has_names = false;  ///< Its rows may be named, so its cells are kept.
  bool is_matrix = false;  ///< A value's place matters, so rows and columns of NaN are kept.
  std::size_t most_lines = limits::table_lines;
};

/// `text` is as `to_text` gives it, and messages call it `name`. Throws InputError.
Table parse_table(const std::string& text, const std::string& name, TableOptions options = {});

}  // namespace undula::formats
