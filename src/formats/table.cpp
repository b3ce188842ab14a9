#include "formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "formats/cells.hpp"
#include "formats/decimal_marks.hpp"
#include "formats/heading.hpp"
#include "formats/units.hpp"
#include "kernels/errors.hpp"

namespace undula::formats {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view comment_marks = "#%!$/";
constexpr std::string_view spreadsheet_errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                                   "#NUM!", "#NAME?",  "#NULL!"};

/// Units that are not read, but that show a row to be one of units.
const Words other_units = {"-", "v", "mv", "pa", "kpa", "hz", "deg", "degrees", "\xC2\xB0", "utc"};

/// A row of numbers may end in a remark, as in "10 0.5  # the toe".
std::string_view without_remark(std::string_view line) {
  const std::size_t at = line.find_first_not_of("0123456789+-.,;| \teEdD");
  if (at == npos || at == 0 || !holds("#!%", line.substr(at, 1))) return line;
  const bool stands_alone = holds(" \t", line.substr(at - 1, 1)) && line.substr(at + 1, 1) == " ";
  return stands_alone ? trimmed(line.substr(0, at), " ") : line;
}

struct Line {
  int number = 0;
  std::string_view text;

  [[nodiscard]] bool is_comment() const {
    const std::string_view start = trimmed(text, " \t\"");
    const auto starts_with = [&](std::string_view error) { return start.starts_with(error); };
    if (start.starts_with("sep=")) return true;  // which is meant for Excel
    return comment_marks.find(start[0]) != npos &&
           std::ranges::none_of(spreadsheet_errors, starts_with);
  }
};

using Lines = std::span<const Line>;

/// How the rows are cut into cells.
struct Layout {
  char separator = ' ';
  std::size_t width = 0;
  std::size_t first_number = 0;  ///< The first column of numbers.
};

bool is_numbers(std::string_view line) {
  return std::ranges::all_of(words_of(line), [](std::string_view word) {
    return to_number(word) || lower_case(word) == "nan";
  });
}

std::vector<Line> filled_lines(std::string_view text, const std::string& name,
                               const TableOptions& options) {
  std::vector<Line> lines;
  int empty_row = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (trimmed(line, " \t,;\"\x1A").empty()) {
      if (options.is_matrix && empty_row == 0 && line.find_first_of(",;") != npos &&
          (lines.empty() || (lines.back().number + 1 == number && is_numbers(lines.back().text)))) {
        empty_row = number;
      }
      continue;
    }
    if (empty_row != 0) {
      refuse_line(name, empty_row, "is a row of empty cells. Write NaN in them, or remove it.");
    }
    if (lines.size() == options.most_lines) {
      refuse_line(name, number,
                  fmt::format("is past the limit of {} lines for such a table. Crop or thin it.",
                              options.most_lines));
    }
    lines.push_back({number, line});
  }
  return lines;
}

std::optional<double> value_of(std::string_view cell) {
  const std::optional<double> number = to_number(cell);
  return number ? number : to_date(cell);
}

bool is_value(std::string_view cell) {
  return value_of(cell).has_value();
}

bool is_missing(std::string_view cell) {
  const std::string lower = lower_case(cell);
  return std::ranges::any_of(Words{"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-"},
                             [&](std::string_view mark) { return lower == mark; });
}

bool is_word(std::string_view cell) {
  return !is_value(cell) && !is_missing(cell);
}

/// As is "5;20", when "100,5;20,5" is cut at its decimal commas.
bool holds_two_values(std::string_view cell) {
  const std::size_t at = cell.find_first_of(";\t");
  return at != npos && is_value(cell.substr(0, at)) &&
         is_value(cell.substr(cell.find_last_of(";\t") + 1));
}

template <class Key>
Key commonest(const std::map<Key, int>& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; })->first;
}

/// Enough to judge the layout by, and far from any titles.
std::vector<std::string_view> last_rows(Lines lines) {
  std::vector<std::string_view> rows;
  std::size_t bytes = 0;
  for (std::size_t at = lines.size(); at-- > 0 && rows.size() < 500;) {
    if (lines[at].is_comment()) continue;
    rows.push_back(without_remark(lines[at].text));
    bytes += rows.back().size();
    if (bytes > 100'000 && rows.size() > 10) break;
  }
  return rows;
}

void check_width(const Line& line, const std::string& name) {
  if (line.text.size() <= limits::table_columns) return;
  std::size_t cells = 1;
  for (std::size_t i = 1; i < line.text.size(); ++i) {
    const char c = line.text[i];
    const bool ends_word = c == ' ' && !holds(" \t,;|", line.text.substr(i - 1, 1));
    if (ends_word || c == '\t' || c == ',' || c == ';' || c == '|') ++cells;
  }
  if (cells <= limits::table_columns) return;
  refuse_line(name, line.number,
              fmt::format("has over {} cells, which is the limit. Give each row a line of its own.",
                          limits::table_columns));
}

/// The separator that gives the most numbers and the fewest words.
Layout find_layout(Lines lines, const std::string& name) {
  Layout best;
  double best_score = -HUGE_VAL;
  const std::vector<std::string_view> rows = last_rows(lines);
  for (const char separator : {';', '\t', ',', '|', ' '}) {
    double score = 0;
    std::map<std::size_t, int> widths;
    std::map<std::size_t, int> firsts;
    for (const std::string_view row : rows) {
      const Words cells = cells_of(row, separator);
      const auto values = std::ranges::count_if(cells, is_value);
      if (values == 0) continue;
      score += values - 0.1 * std::ranges::count_if(cells, is_word) -
               2.0 * std::ranges::count_if(cells, holds_two_values);
      ++widths[cells.size()];
      ++firsts[std::ranges::find_if(cells, is_value) - cells.begin()];
    }
    // A title can tip the balance between separators that cut the rows alike.
    if (widths.empty() || score <= best_score + 0.02 * std::abs(score)) continue;
    best_score = score;
    best = {separator, commonest(widths), commonest(firsts)};
  }
  if (best.width == 0) {
    throw InputError(name + ": holds no rows of numbers. Give a table in plain text.");
  }
  return best;
}

/// Spreadsheets differ on whether a row ends in separators.
Words row_cells(std::string_view text, const Layout& layout) {
  Words cells = cells_of(without_remark(text), layout.separator);
  while (cells.size() > layout.width && cells.back().empty()) cells.pop_back();
  return cells;
}

/// Names may be numbers in some rows and words in others, which must not pass for remarks.
void look_past_names(Lines lines, Layout& layout) {
  for (const Line& line : lines) {
    const Words cells = row_cells(line.text, layout);
    const std::size_t first = std::ranges::find_if(cells, is_value) - cells.begin();
    if (line.is_comment() || cells.size() != layout.width || first == cells.size()) continue;
    layout.first_number = std::max(layout.first_number, first);
  }
}

/// A damaged row counts too, so that it is refused and not skipped as a title.
bool is_row(const Line& line, const Layout& layout, bool is_matrix) {
  const Words cells = row_cells(line.text, layout);
  if (line.is_comment() || cells.size() <= layout.first_number) return false;
  const std::string first = lower_case(cells[layout.first_number]);
  if (is_matrix && first == "nan" && std::ranges::all_of(cells, is_missing)) return true;
  if (is_value(cells[layout.first_number])) {
    // A word ends a title such as "30 sec of data" sooner than it does a row with a note.
    const std::size_t numbers_end =
        std::find_if(cells.begin() + layout.first_number, cells.end(), is_word) - cells.begin();
    return cells.size() == layout.width || std::ranges::none_of(cells, is_word) ||
           numbers_end >= std::max(layout.width, layout.first_number + 2);
  }
  // Headings may be numbers, such as the gauges' positions, but the first is a word, and no
  // number mistyped with O or l.
  const bool is_heading = !is_missing(first) && !first.starts_with("inf") && first[0] >= 'a' &&
                          first[0] <= 'z' && first.find_first_of("0123456789") == npos &&
                          cells[layout.first_number].find_first_not_of("OolI.,") != npos;
  return !is_heading && cells.size() == layout.width && std::ranges::any_of(cells, is_value) &&
         std::ranges::count_if(cells, is_word) <= std::ranges::count_if(cells, is_value);
}

/// What a spreadsheet adds below its rows.
bool is_summary(const Line& line, const Layout& layout) {
  const std::string label = lower_case(trimmed(cells_of(line.text, layout.separator).at(0), ":"));
  return std::ranges::count(Words{"total", "totals", "sum", "mean", "average"}, label) > 0;
}

/// Words parted by blanks, of which `least_gap` spaces, a tab or a unit end a heading.
std::vector<std::string> spaced_headings(std::string_view text, std::size_t least_gap) {
  std::vector<std::string> headings;
  const char* end = text.data();
  for (const std::string_view word : cells_of(text, ' ')) {
    if (word.empty()) continue;
    const std::string_view gap(end, word.data());
    const bool is_unit = word[0] == '(' || word[0] == '[';
    const bool follows_unit =
        !headings.empty() && holds(")]", std::string(1, headings.back().back()));
    const bool is_apart = gap.size() >= least_gap || holds(gap, "\t") || follows_unit;
    if (headings.empty() || (!is_unit && is_apart)) {
      headings.emplace_back(word);
    } else {
      headings.back().append(" ").append(word);
    }
    end = word.data() + word.size();
  }
  return headings;
}

/// Empty unless the line has a heading for every column.
std::vector<std::string> headings_in(const Line& line, const Layout& layout) {
  const std::string_view text =
      line.is_comment()
          ? line.text.substr(std::min(line.text.find_first_not_of("#%!$/ "), line.text.size()))
          : line.text;
  for (const char separator : {layout.separator, ';', ','}) {
    Words cells = row_cells(text, {separator, layout.width});
    const auto filled = std::ranges::count_if(cells, [](auto cell) { return !cell.empty(); });
    if (separator == ' ' || filled < 2) continue;
    if (cells.size() == layout.width) return {cells.begin(), cells.end()};
  }
  if (layout.separator != ' ' && layout.separator != '\t') return {};
  for (const std::size_t gap : {2, 1}) {
    std::vector<std::string> headings = spaced_headings(text, gap);
    if (headings.size() == layout.width) return headings;
  }
  return {};
}

bool is_unit_row(const std::vector<std::string>& cells) {
  const auto units = std::ranges::count_if(cells, [](const std::string& cell) {
    return cell.starts_with('(') || cell.starts_with('[') || find_unit(cell) ||
           is_ambiguous_length(lower_case(cell)) ||
           std::ranges::count(other_units, lower_case(cell)) > 0;
  });
  return units >= 2;
}

/// Whether a line that is not read has a name and numbers as the rows have, like "#1,10,2",
/// "Mean,14,4" or "A,n/a,n/a". A blank after its mark shows a comment to be meant as one.
bool is_named_row(const Line& line, const Layout& layout, bool has_names) {
  if (layout.first_number == 0 && !(has_names && layout.width > 2)) return false;
  const Words cells = row_cells(line.text, layout);
  if (cells.size() != layout.width || cells.size() <= layout.first_number) return false;
  const std::string_view name =
      cells[0].substr(std::min(cells[0].find_first_not_of(comment_marks), cells[0].size()));
  if (name.empty() || name[0] == ' ' || (layout.first_number == 0 && is_value(name))) return false;
  const auto numbers = std::span(cells).subspan(std::max<std::size_t>(layout.first_number, 1));
  if (is_value(numbers[0])) return true;
  const auto is_marked = [](auto cell) { return cell.size() > 1 && is_missing(cell); };
  return !line.is_comment() && std::ranges::all_of(numbers, is_marked);
}

/// Whether a line next to the rows is one but for a word, like "shore,0" or "D,tbd,tbd".
bool is_row_with_word(const Line& line, const Layout& layout) {
  const Words cells = row_cells(line.text, layout);
  if (line.is_comment() || cells.size() != layout.width) return false;
  if (cells.size() < 2 || cells.size() <= layout.first_number) return false;
  if (layout.first_number > 0)
    return layout.separator != ' ' && !cells[layout.first_number].empty();
  return !is_summary(line, layout) && std::all_of(cells.begin() + 1, cells.end(), is_value);
}

/// `rows` are those of `lines` from the first row to the last.
std::vector<Table::Text> skipped_rows(Lines lines, Lines rows, const Layout& layout,
                                      bool has_names) {
  const std::size_t first = rows.data() - lines.data();
  const std::size_t end = first + rows.size();
  // Headings may be numbers, but hardly under other headings.
  const bool has_two_headings =
      first > 1 && layout.first_number == 0 && !lines[first - 2].is_comment() &&
      !is_row_with_word(lines[first - 2], layout) && !headings_in(lines[first - 2], layout).empty();
  std::vector<Table::Text> skipped;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const Line& line = lines[at];
    if (at >= first && at < end && !line.is_comment()) continue;
    const bool adjoins = at == end || (at + 1 == first && has_two_headings);
    if (is_named_row(line, layout, has_names) || (adjoins && is_row_with_word(line, layout))) {
      skipped.push_back({line.number, std::string(line.text)});
    }
  }
  return skipped;
}

/// The headings are the nearest line above the rows that fits them, with any row of units.
void read_headings(Lines above, const Layout& layout, Table& table) {
  std::vector<std::string> units;
  bool found = false;
  const bool has_plain_headings = std::ranges::any_of(above, [&](const Line& line) {
    return !line.is_comment() && !headings_in(line, layout).empty();
  });
  for (std::size_t at = above.size(); at-- > 0;) {
    const Line& line = above[at];
    std::vector<std::string> cells = headings_in(line, layout);
    if (is_named_row(line, layout, false)) cells.clear();
    if (is_unit_row(cells) && units.empty() && !found) {
      units = cells;
    } else if (cells.empty() || found || (has_plain_headings && line.is_comment())) {
      table.titles.push_back({line.number, std::string(line.text)});
    } else {
      for (std::size_t i = 0; i < layout.width; ++i) table.columns[i].heading = cells[i];
      found = true;
    }
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::string_view unit = trimmed(units[i], "()[]-");
    std::string& heading = table.columns[i].heading;
    if (unit.empty() || parse_heading(heading).unit == lower_case(unit)) continue;
    heading += fmt::format(" ({})", unit);
  }
  if (found || above.empty() || above.back().is_comment() || layout.separator != ',') return;
  const std::size_t count = cells_of(above.back().text, ',').size();
  if (count < 2 || count >= layout.width) return;
  refuse_line(table.name, above.back().number,
              fmt::format("has {} headings for {} columns. If the numbers have decimal commas, "
                          "part them with semicolons. If this is a title, start it with #.",
                          count, layout.width));
}

std::string with_single_quotation_marks(std::string_view cell) {
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell.substr(i, 2) == "\"\"" ? 2 : 1)
    text += cell[i];
  return text;
}

/// Returns whether each column has anything written in it.
std::vector<bool> read_rows(Lines rows, const Layout& layout, bool keep_cells, Table& table) {
  std::vector<bool> is_written(layout.width);
  DecimalMarks marks;
  for (const Line& line : rows) {
    if (line.is_comment()) continue;
    const Words cells = row_cells(line.text, layout);
    if (cells.size() != layout.width) {
      refuse_line(table.name, line.number,
                  fmt::format("has {} values where most rows have {}. Write NaN for a missing "
                              "value, and start a remark with #.",
                              cells.size(), layout.width));
    }
    table.lines.push_back(line.number);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      Table::Column& column = table.columns[i];
      const std::optional<double> value = value_of(cells[i]);
      column.values.push_back(value.value_or(NAN));
      if (keep_cells) column.cells.push_back(with_single_quotation_marks(cells[i]));
      if (!cells[i].empty()) is_written[i] = true;
      if (value) {
        marks.note(cells[i], line.number);
      } else if (column.first_word.line == 0 && !is_missing(cells[i])) {
        column.first_word = {line.number, std::string(cells[i])};
      }
    }
  }
  marks.check(table.name, layout.separator == ';');
  return is_written;
}

/// Those of a spreadsheet. Within a matrix, an empty column is one of gaps.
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

std::string Table::summary() const {
  return fmt::format("{} rows from line {}", lines.size(), lines.front());
}

const std::vector<double>& Table::numbers(std::size_t column) const {
  const Text& word = columns.at(column).first_word;
  if (word.line != 0) {
    refuse_line(name, word.line,
                fmt::format("{} in column {} is not a number. Write plain numbers, NaN for a "
                            "missing one, and dates as 2024-01-31 12:00:00.",
                            in_quotes(word.text), column + 1));
  }
  return columns[column].values;
}

Table parse_table(const std::string& text, const std::string& name, TableOptions options) {
  const std::vector<Line> lines = filled_lines(text, name, options);
  for (const Line& line : lines) check_width(line, name);
  Layout layout = find_layout(lines, name);
  if (options.has_names) look_past_names(lines, layout);
  const auto holds_numbers = [&](const Line& line) {
    return is_row(line, layout, options.is_matrix) && !is_summary(line, layout);
  };
  const auto first = std::ranges::find_if(lines, holds_numbers);
  if (first == lines.end()) {
    throw InputError(name + ": holds no rows of numbers. Give a table in plain text.");
  }
  const auto last = std::find_if(lines.rbegin(), lines.rend(), holds_numbers).base();

  Table table{.name = name, .titles = {}, .columns = {}, .lines = {}};
  table.columns.resize(layout.width);
  table.skipped = skipped_rows(lines, {first, last}, layout, options.has_names);
  read_headings({lines.begin(), first}, layout, table);
  drop_margins(read_rows({first, last}, layout, options.has_names, table), options.is_matrix,
               table);
  return table;
}

}  // namespace undula::formats
