#include "formats/table.hpp"

#include <algorithm>
#include <cmath>

#include "formats/table_layout.hpp"

namespace undula::formats {
namespace {

[[noreturn]] void refuse_width(const Table& table, const Line& line, std::size_t count) {
  refuse_line(table.name, line.number,
              "has {} values where most rows have {}. Write NaN for a missing value, "
              "put a name with blanks in quotes, and start a remark with #.{}",
              count, table.columns.size(),
              table.lines.empty()
                  ? fmt::format(" If it is a title, give `skip_rows: {}`.", line.number)
                  : "");
}

/// If the decimal mark is known, a cell with the other mark is no number.
std::optional<double> number_in(const std::string& cell, const RowForm& form) {
  const char other_mark = form.decimal == '.' ? ',' : '.';
  if (form.decimal && cell.find(other_mark) != std::string::npos) return std::nullopt;
  return to_number(cell);
}

/// Returns whether each column has anything written in it.
std::vector<bool> read_rows(const FoundLayout& found, bool keep_cells, Table& table) {
  const RowForm& form = found.form;
  std::vector<bool> is_written(form.width);
  DecimalMarks marks;
  for (const Line& line : found.rows) {
    const Cells cells = form.cells(line.text);
    if (cells.size() != form.width) refuse_width(table, line, cells.size());
    table.lines.push_back(line.number);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      Table::Column& column = table.columns[i];
      const std::string& cell = cells[i];
      std::optional<double> value = number_in(cell, form);
      if (value) {
        marks.note(cell, line.number);
      } else {
        value = to_date(cell);
        column.has_dates |= value.has_value();
      }
      column.values.push_back(value.value_or(NAN));
      if (keep_cells) column.cells.push_back(cell);
      if (!cell.empty()) is_written[i] = true;
      if (!value && column.first_word.line == 0 && !is_missing(cell))
        column.first_word = {line.number, cell};
    }
  }
  if (!form.decimal) marks.check(table.name, form.separator == ';', true);
  table.layout.decimal = form.decimal.value_or(marks.mark());
  return is_written;
}

/// Drops a spreadsheet's empty columns. Within a matrix, an empty column is one of gaps.
void drop_margins(const std::vector<bool>& is_written, bool is_matrix, Table& table) {
  const auto first = std::find(is_written.begin(), is_written.end(), true) - is_written.begin();
  const auto end = is_written.rend() - std::find(is_written.rbegin(), is_written.rend(), true);
  if (is_matrix && first > 0) {
    refuse_line(
        table.name, table.lines[0],
        "begins an empty column, which may be a margin or gaps. Remove it, or write NaN in it.");
  }
  std::vector<Table::Column> kept;
  for (std::ptrdiff_t i = 0; i < std::ssize(is_written); ++i) {
    Table::Column& column = table.columns[i];
    const bool is_inside = is_matrix && i < end;
    if (is_inside || is_written[i] || !column.heading.empty()) kept.push_back(std::move(column));
  }
  table.columns = std::move(kept);
}

}  // namespace

void DecimalMarks::note(std::string_view number, int line) {
  const std::size_t at = number.find_first_of(".,");
  if (at == std::string_view::npos) return;
  Table::Text& first = number[at] == '.' ? point_ : comma_;
  if (first.line == 0) first = {line, std::string(number)};
  const std::string_view whole = trimmed(number.substr(0, at), "+-");
  if (number[at] == ',' && (number.size() != at + 4 || whole.empty() || whole[0] == '0')) {
    comma_is_decimal_ = true;
  }
}

void DecimalMarks::check(const std::string& name, bool has_semicolons, bool has_key) const {
  if (comma_.line == 0) return;
  const char* or_key = has_key ? R"(, or give `decimal: "."` or `decimal: ","`)" : "";
  if (point_.line != 0) {
    refuse_line(name, comma_.line,
                "{} has a comma, but {} on line {} has a point. Use one decimal mark, and none for "
                "thousands{}.",
                in_quotes(comma_.text), in_quotes(point_.text), point_.line, or_key);
  }
  if (comma_is_decimal_ || has_semicolons) return;
  refuse_line(name, comma_.line,
              "the comma in {} may mark decimals or thousands. Use decimal points{}.",
              in_quotes(comma_.text), or_key);
}

std::string Table::summary() const {
  const char separator = layout.separator;
  std::string text = fmt::format("{} row{} from line {}, parted by {}", lines.size(),
                                 lines.size() == 1 ? "" : "s", lines.front(),
                                 separator == ' '    ? "blanks"
                                 : separator == '\t' ? "tabs"
                                                     : in_quotes({&separator, 1}));
  if (layout.decimal == ',') text += ", with decimal commas";
  if (!counts.empty()) text += fmt::format(", counted on line {}", counts.front());
  return text;
}

const std::vector<double>& Table::numbers(std::size_t column) const {
  const Text& word = columns.at(column).first_word;
  if (word.line != 0) {
    refuse_line(name, word.line,
                "{} in column {} is not a number. Write plain numbers, NaN for a "
                "missing one, and dates as 2024-01-31 12:00:00.",
                in_quotes(word.text), column + 1);
  }
  return columns[column].values;
}

Table parse_table(const std::string& text, const std::string& name, TableOptions options) {
  Table table{.name = name};
  const FoundLayout found = find_layout(text, options, table);
  drop_margins(read_rows(found, options.has_names, table), options.is_matrix, table);
  return table;
}

}  // namespace undula::formats
