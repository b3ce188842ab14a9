// Where one outline ends and the next begins, in a table of their corners.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/columns.hpp"

namespace undula::formats {
namespace {

using Rows = std::vector<std::size_t>;

/// The rows that begin a part.
struct Marks {
  std::set<std::size_t> plain;                  ///< The rows that certainly begin one.
  std::map<std::size_t, std::string> doubtful;  ///< The rows that may, each with its cause.
  std::set<std::size_t> no_corners;             ///< The rows that are only a mark.
};

/// Fill values are like -99, -9999.9 and the least number of 16 bits.
bool is_fill_value(double value) {
  return value == -32768 ||
         (value <= -99 && fmt::format("{}", -value).find_first_not_of("9.") == std::string::npos);
}

/// Between two outlines Deltares' programs write 999.999 twice, and MATLAB writes NaN.
void mark_fill_values(const std::vector<double>& x, const std::vector<double>& y,
                      std::optional<bool> are_several, Marks& marks) {
  for (std::size_t row = 0; row < x.size(); ++row) {
    const double size = x[row] == y[row] ? std::abs(x[row]) : 0;
    const bool is_plain = (std::isnan(x[row]) && std::isnan(y[row])) || size == 999.999;
    if (!is_plain && !is_fill_value(x[row]) && !(size > 900 && is_fill_value(-size))) continue;
    if (is_plain) marks.plain.insert(row);
    marks.doubtful[row] = "a row of fill values";
    if (is_plain || are_several == true) marks.no_corners.insert(row);
  }
}

/// A file that is double-spaced throughout marks nothing.
void mark_lines_between(const Table& table, Marks& marks) {
  const auto touch = [](int line, int next) { return next == line + 1; };
  const int spacing = std::ranges::adjacent_find(table.lines, touch) == table.lines.end() ? 2 : 1;
  for (std::size_t row = 1; row < table.lines.size(); ++row) {
    const auto count = std::ranges::upper_bound(table.counts, table.lines[row - 1]);
    if (count != table.counts.end() && *count < table.lines[row]) marks.plain.insert(row);
    if (table.lines[row] > table.lines[row - 1] + spacing)
      marks.doubtful[row] = "a blank line or a remark";
  }
}

/// The ends of closed rings are plain marks only if the whole table is such rings.
void mark_rings(const std::vector<double>& x, const std::vector<double>& y, Marks& marks) {
  Rows starts{0};
  for (std::size_t row = 0; row < x.size(); ++row) {
    const std::size_t first = starts.back();
    if (row >= first + 3 && x[row] == x[first] && y[row] == y[first]) starts.push_back(row + 1);
  }
  if (starts.back() == x.size()) marks.plain.insert(starts.begin(), starts.end() - 1);
  for (const std::size_t row : starts) {
    if (row > 0 && row + 1 < x.size()) marks.doubtful[row] = "the row after a closed ring";
  }
}

bool is_headed(const Table::Column& column, std::string_view any_of_these) {
  std::string words = column.name;
  std::ranges::replace(words, '_', ' ');
  return std::ranges::any_of(split(words, ' '),
                             [&](std::string_view word) { return is_among(word, any_of_these); });
}

/// Corners' numbers, chainages and codes for a pen come back to their first value with each part.
/// The last row of a closed ring does so too, but begins nothing.
void mark_returns(const Table& table, std::size_t index, Marks& marks) {
  const Table::Column& column = table.columns[index];
  const std::vector<std::string>& cells = column.cells;
  for (std::size_t row = 2; row + 1 < cells.size(); ++row) {
    if (cells[0].empty() || cells[row] != cells[0] || cells[row - 1] == cells[0]) continue;
    if (is_headed(column, "vertex index")) marks.plain.insert(row);
    marks.doubtful[row] = "a return to the first value of " + column_label(table, index);
  }
}

bool names_parts(const Table::Column& column) {
  if (column.heading.empty()) return column.first_word.line != 0;
  return is_headed(column,
                   "name id fid objectid shapeid part ring line polyline polygon shape feature "
                   "group structure berth");
}

/// A column whose cells change only now and then may name the parts.
void mark_changes(const Table& table, std::size_t index, Marks& marks) {
  const Table::Column& column = table.columns[index];
  Rows changes;
  std::size_t named = 0;
  std::size_t shortest = column.cells.size();
  for (std::size_t row = 1; row < column.cells.size(); ++row) {
    if (column.cells[row].empty() || column.cells[row] == column.cells[named]) continue;
    shortest = std::min(shortest, row - std::exchange(named, row));
    changes.push_back(row);
  }
  shortest = std::min(shortest, column.cells.size() - named);
  // Only the last row of a ring repeats the name of a corner.
  const bool names_corners = changes.size() + 2 >= column.cells.size() && shortest < 2;
  if (names_corners || (shortest < 2 && !names_parts(column))) return;
  const bool is_plain = names_parts(column) && shortest >= 2;
  for (const std::size_t row : changes) {
    if (is_plain) marks.plain.insert(row);
    marks.doubtful[row] = "a change in " + column_label(table, index);
  }
}

}  // namespace

std::vector<Rows> find_parts(const Table& table, std::size_t x, std::size_t y,
                             std::optional<bool> are_several) {
  Marks marks;
  mark_fill_values(table.numbers(x), table.numbers(y), are_several, marks);
  mark_lines_between(table, marks);
  mark_rings(table.numbers(x), table.numbers(y), marks);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    // Counts leave no doubt, and heights may do anything.
    if (column == x || column == y || !table.counts.empty() ||
        is_headed(table.columns[column], "z height elevation level crest top depth"))
      continue;
    mark_returns(table, column, marks);
    mark_changes(table, column, marks);
  }
  std::vector<Rows> parts(1);
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const bool is_plain = marks.plain.contains(row);
    const bool is_marked = is_plain || marks.doubtful.contains(row);
    if (is_marked && !is_plain && !are_several && (row == 0 || !parts.back().empty())) {
      throw KeyError("parts",
                     "is missing, and {} at {}:{} may begin another outline. "
                     "Give `parts: several` if it does, or `parts: one`.",
                     marks.doubtful[row], table.name, table.lines[row]);
    }
    if (is_marked && are_several.value_or(true) && !parts.back().empty()) parts.emplace_back();
    if (!marks.no_corners.contains(row)) parts.back().push_back(row);
  }
  if (parts.back().empty()) parts.pop_back();
  return parts;
}

}  // namespace undula::formats
