// Finds which lines of a table are its titles, headings and rows, and what parts their cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/cells.hpp"
#include "formats/table.hpp"

namespace undula::formats {

struct Line {
  int number = 0;
  std::string_view text;
};

/// How a row is cut into cells.
struct RowForm {
  char separator = ' ';
  std::optional<char> decimal =
      {};  ///< Only if it is stated. The other mark then groups thousands.
  std::size_t width = 0;
  std::size_t first_number = 0;  ///< The first column of numbers.
  std::ptrdiff_t numbers = 0;    ///< In a usual row.

  /// Without a remark at its end, or empty cells beyond the width.
  [[nodiscard]] Cells cells(std::string_view row) const;
};

struct FoundLayout {
  RowForm form;
  std::vector<Line> rows;
};

/// Gives `table`, which has its name, all but its values and its decimal mark.
FoundLayout find_layout(std::string_view text, const TableOptions& options, Table& table);

/// Whether a cell is empty, or a word for a missing value.
bool is_missing(std::string_view cell);

}  // namespace undula::formats
