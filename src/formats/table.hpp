// Tables of numbers, as people and their programs save them.
#pragma once

#include "formats/cells.hpp"

namespace undula::formats {

struct Table {
  struct Text {
    int line = 0;
    std::string text;
  };

  struct Column {
    std::string heading;  ///< The heading as written, with its unit, if there is one.
    std::string name;     ///< This and the unit are as `parse_heading` gives them.
    std::string unit;
    std::vector<double> values;  ///< NaN where missing. A date is in seconds since 1970.
    Text first_word;             ///< The first cell that is neither a number nor marked missing.
    Cells cells;                 ///< The cells as written, in a table with names.
    bool has_dates = false;
    bool is_blank = true;
  };

  std::string name;
  std::vector<Text> titles;  ///< The lines above the numbers, but for the headings.
  std::vector<Column> columns;
  std::vector<int> lines;     ///< The number of each row's line.
  std::vector<Text> skipped;  ///< The lines that were not read, though they look like rows.
  std::vector<int> counts;    ///< The lines that only count the rows that follow them.
  // The layout, under the names of the keys with which a user may state it.
  char separator = ' ';  ///< A space stands for any run of blanks.
  char decimal = '.';
  int skip_rows = 0;  ///< The lines at the top that are neither headings nor rows.

  /// Describes the rows and their layout, for the line that says how a file was read.
  [[nodiscard]] std::string summary() const;
  /// Returns a column's values. Throws InputError if it holds a word.
  [[nodiscard]] const std::vector<double>& numbers(std::size_t column) const;
};

struct TableOptions {
  bool has_names = false;  ///< Its rows may be named, so its cells are kept.
  bool is_matrix = false;  ///< A value's place matters, so rows and columns of NaN are kept.
  std::size_t most_lines = limits::table_lines;
  // What is not given of the layout is found from the text.
  std::optional<char> separator;
  std::optional<char> decimal;
  std::optional<int> skip_rows;
  /// If the headings are known, they show where the rows start, and those need hold no numbers.
  bool (*is_heading)(std::string_view) = nullptr;
};

/// `text` is as `to_text` gives it, and messages call it `name`. Throws InputError, or KeyError if
/// one of the layout's three keys would settle the matter.
Table parse_table(const std::string& text, const std::string& name, TableOptions options = {});

}  // namespace undula::formats
