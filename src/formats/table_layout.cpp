#include "formats/table_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/units.hpp"

namespace undula::formats {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view comment_marks = "#%!$/";

/// A row of numbers may end in a remark, as in "10 0.5  # the toe".
std::string_view without_remark(std::string_view line) {
  const std::size_t at = line.find_first_not_of("0123456789+-.,;| \teEdD");
  if (at == npos || at == 0 || !holds("#!%", line.substr(at, 1))) return line;
  const bool stands_alone = holds(" \t", line.substr(at - 1, 1)) && line.substr(at + 1, 1) == " ";
  return stands_alone ? trimmed(line.substr(0, at), " ") : line;
}

bool is_comment(const Line& line) {
  const std::string_view start = trimmed(line.text, " \t\"");
  if (start.starts_with("sep=")) return true;                          // which is meant for Excel
  if (is_among(start.substr(0, start.find(' ')), "* >")) return true;  // Delft3D's and GMT's
  return holds(comment_marks, start.substr(0, 1)) &&
         !is_among(start.substr(0, start.find_first_of(",;\t|\" ")),
                   "#N/A #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL!");
}

bool is_value(std::string_view cell) {
  return to_number(cell) || to_date(cell);
}

bool is_word(std::string_view cell) {
  return !is_value(cell) && !is_missing(cell);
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
              "has over {} cells, which is the limit. Give each row a line of its own.",
              limits::table_columns);
}

std::vector<Line> filled_lines(std::string_view text, const std::string& name,
                               const TableOptions& options) {
  std::vector<Line> lines;
  int empty_row = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (trimmed(line, " \t,;\"\x1A").empty()) {
      if (options.is_matrix && number > options.skip_rows && empty_row == 0 &&
          line.find_first_of(",;") != npos &&
          (lines.empty() ||
           (lines.back().number + 1 == number && are_values(words_of(lines.back().text))))) {
        empty_row = number;
      }
      continue;
    }
    if (empty_row != 0) {
      refuse_line(name, empty_row, "is a row of empty cells. Write NaN in them, or remove it.");
    }
    if (lines.size() == options.most_lines) {
      refuse_line(name, number, "is past the limit of {} lines for such a table. Crop or thin it.",
                  options.most_lines);
    }
    check_width(lines.emplace_back(Line{number, line}), name);
  }
  return lines;
}

/// A wrong cut leaves two values in a cell, as "5;20" if "100,5;20,5" is cut at its commas.
bool holds_two_values(std::string_view cell) {
  const std::size_t at = cell.find_first_of(";\t");
  return at != npos && is_value(cell.substr(0, at)) &&
         is_value(cell.substr(cell.find_last_of(";\t") + 1));
}

template <class Key>
Key commonest(const std::map<Key, int>& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; })->first;
}

/// Returns enough rows to judge the layout by, from the end, which is far from any titles.
Words last_rows(Lines lines) {
  Words rows;
  std::size_t bytes = 0;
  for (std::size_t at = lines.size(); at-- > 0 && rows.size() < 500;) {
    if (is_comment(lines[at])) continue;
    rows.push_back(lines[at].text);
    bytes += rows.back().size();
    if (bytes > 100'000 && rows.size() > 10) break;
  }
  return rows;
}

/// Tells whether tabs or the like cut most rows, and leave no cell with several numbers. The blanks
/// then belong to names, as in "Berth 4".
bool cuts_cleanly(const Words& rows, const RowForm& form) {
  std::size_t cut = 0;
  for (const std::string_view row : rows) {
    const Cells cells = form.cells(row);
    cut += cells.size() == form.width ? 1 : 0;
    const auto is_uncut = [](const auto& cell) {
      return holds(cell, " ") && are_values(words_of(cell));
    };
    if (std::ranges::any_of(cells, is_uncut)) return false;
  }
  return form.width > 1 && form.separator != ',' && 2 * cut > rows.size();
}

/// Chooses the separator that gives the most numbers and the fewest words.
RowForm find_form(Lines lines, const TableOptions& options) {
  RowForm best;
  double best_score = -HUGE_VAL;
  const Words rows = last_rows(lines);
  for (const char separator : options.separator ? std::string{*options.separator} : ";\t,| ") {
    if (separator == ' ' && cuts_cleanly(rows, best)) break;
    const RowForm form{separator, options.decimal, limits::table_columns};
    double score = 0;
    std::map<std::size_t, int> widths;
    std::map<std::size_t, int> firsts;
    std::map<std::ptrdiff_t, int> numbers;
    for (const std::string_view row : rows) {
      const Cells cells = form.cells(row);
      const auto values = std::ranges::count_if(cells, is_value);
      if (values == 0) continue;
      score += values - 0.1 * std::ranges::count_if(cells, is_word) -
               2.0 * std::ranges::count_if(cells, holds_two_values);
      ++widths[cells.size()];
      ++firsts[std::ranges::find_if(cells, is_value) - cells.begin()];
      ++numbers[values];
    }
    // A title can tip the balance between separators that cut the rows alike.
    if (widths.empty() || score <= best_score + 0.02 * std::abs(score)) continue;
    best_score = score;
    best = {separator, options.decimal, commonest(widths), commonest(firsts), commonest(numbers)};
  }
  return best;
}

/// Tells whether a line has a row's numbers, beside a name of more or fewer words than usual.
bool is_row_with_other_name(const Cells& cells, const RowForm& form) {
  const auto count = form.numbers;
  if (count < 2 || std::cmp_greater_equal(count, form.width) || count > std::ssize(cells))
    return false;
  const auto first = form.first_number == 0 ? cells.begin() : cells.end() - count;
  return cells.size() != form.width && std::all_of(first, first + count, is_value);
}

/// Names may be numbers in some rows and words in others, which must not pass for remarks.
void look_past_names(Lines lines, RowForm& form) {
  for (const Line& line : lines) {
    // "Dam 1" above "4 2" names a block of four rows of two.
    if (form.width == 2 && form.first_number == 0 && &line != &lines.back() &&
        (&line + 1)->text.ends_with(" 2"))
      continue;
    const Cells cells = form.cells(line.text);
    const std::size_t first = std::ranges::find_if(cells, is_value) - cells.begin();
    if (is_comment(line) || cells.size() != form.width || first == cells.size()) continue;
    form.first_number = std::max(form.first_number, first);
  }
}

/// Tells whether a line is a total or a mean that a spreadsheet adds below its rows.
bool is_summary(const Cells& cells) {
  return !cells.empty() &&
         is_among(lower_case(trimmed(cells[0], ":")), "total totals sum mean average");
}

/// Joins words into headings, each of which ends at `least_gap` spaces, a tab or a unit.
Cells spaced_headings(std::string_view text, std::size_t least_gap) {
  Cells headings;
  for (const std::string& word : parse_cells(text, ' ')) {
    if (word.empty()) continue;
    const std::string_view gap = text.substr(0, text.find(word));
    text.remove_prefix(std::min(gap.size() + word.size(), text.size()));
    const bool is_unit = word[0] == '(' || word[0] == '[';
    const bool follows_unit =
        !headings.empty() && holds(")]", std::string(1, headings.back().back()));
    const bool is_apart = gap.size() >= least_gap || holds(gap, "\t") || follows_unit;
    if (headings.empty() || (!is_unit && is_apart)) {
      headings.push_back(word);
    } else {
      headings.back().append(" ").append(word);
    }
  }
  return headings;
}

/// Returns the line's headings if it has one for every column, and else none.
Cells headings_in(const Line& line, const RowForm& form) {
  std::string_view text = line.text;
  if (is_comment(line)) text.remove_prefix(std::min(text.find_first_not_of("#%!$/ "), text.size()));
  for (const char separator : {form.separator, ';', ','}) {
    Cells cells = RowForm{.separator = separator, .width = form.width}.cells(text);
    const auto filled = std::ssize(cells) - std::ranges::count(cells, "");
    if (separator != ' ' && filled >= 2 && cells.size() == form.width) return cells;
  }
  if (form.separator != ' ' && form.separator != '\t') return {};
  for (const std::size_t gap : {2, 1}) {
    Cells headings = spaced_headings(text, gap);
    if (headings.size() == form.width) return headings;
  }
  return {};
}

bool has_plain_headings(const Line& line, const RowForm& form) {
  return !is_comment(line) && !headings_in(line, form).empty();
}

bool is_unit_row(const Cells& cells) {
  return std::ranges::count_if(cells, [](const std::string& cell) {
           const std::string lower = lower_case(cell);
           return cell.starts_with('(') || cell.starts_with('[') || is_among(lower, "- utc") ||
                  (find_unit(cell) && lower != "count") || is_ambiguous_length(lower);
         }) >= 2;
}

/// Tells whether a line that is not read has a name and numbers as the rows have, like "#1,10,2",
/// "Mean,14,4" or "A,n/a,n/a". A blank after its mark shows a comment to be meant as one.
bool is_named_row(const Line& line, const RowForm& form, bool has_names) {
  if (form.first_number == 0 && !(has_names && form.width > 2)) return false;
  const Cells cells = form.cells(line.text);
  if (cells.size() != form.width || cells.size() <= form.first_number) return false;
  const std::string_view name = std::string_view(cells[0]).substr(
      std::min(cells[0].find_first_not_of(comment_marks), cells[0].size()));
  if (name.empty() || name[0] == ' ' || (form.first_number == 0 && is_value(name))) return false;
  const auto numbers = std::span(cells).subspan(std::max<std::size_t>(form.first_number, 1));
  if (is_value(numbers[0])) return true;
  const auto is_marked = [](const auto& cell) { return cell.size() > 1 && is_missing(cell); };
  return !is_comment(line) && std::ranges::all_of(numbers, is_marked);
}

/// Tells whether a line next to the rows is one but for a word, like "shore,0" or "D,tbd,tbd".
bool is_row_with_word(const Line& line, const RowForm& form) {
  const Cells cells = form.cells(line.text);
  if (is_comment(line) || cells.size() != form.width) return false;
  if (cells.size() < 2 || cells.size() <= form.first_number) return false;
  if (form.first_number > 0) return form.separator != ' ' && !cells[form.first_number].empty();
  return !is_summary(cells) && std::all_of(cells.begin() + 1, cells.end(), is_value);
}

/// Lists the unread lines that look like rows. `rows` spans `lines` from the first row to the last.
std::vector<Table::Text> skipped_rows(Lines lines, Lines rows, const RowForm& form,
                                      bool has_names) {
  const std::size_t first = rows.data() - lines.data();
  const std::size_t end = first + rows.size();
  // Headings may be numbers, but hardly under other headings.
  const bool has_two_headings = first > 1 && form.first_number == 0 &&
                                has_plain_headings(lines[first - 2], form) &&
                                !is_row_with_word(lines[first - 2], form);
  std::vector<Table::Text> skipped;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const Line& line = lines[at];
    if (at >= first && at < end && !is_comment(line)) continue;
    const bool adjoins = at == end || (at + 1 == first && has_two_headings);
    const bool has_other_separator =
        (at == end || at + 1 == first) && !is_comment(line) && form.cells(line.text).size() == 1 &&
        are_values(words_of(line.text)) && words_of(line.text).size() == form.width;
    if (has_other_separator || is_named_row(line, form, has_names) ||
        (adjoins && is_row_with_word(line, form))) {
      skipped.push_back({line.number, std::string(line.text)});
    }
  }
  return skipped;
}

/// `unit` is from a row of units, and joins the heading.
Table::Column column_under(std::string heading, std::string_view unit) {
  if (!unit.empty() && parse_heading(heading).unit != lower_case(unit)) {
    heading += fmt::format("{}({})", heading.empty() ? "" : " ", unit);
  }
  const Heading parts = parse_heading(heading);
  return {.heading = heading, .name = parts.name, .unit = parts.unit};
}

/// Makes the columns. Their headings are the nearest line above the rows that fits them, with any
/// row of units. They lower `skip_rows`.
void read_headings(Lines above, const RowForm& form, Table& table) {
  Cells headings;
  Cells units;
  const auto is_plain = [&](const Line& line) { return has_plain_headings(line, form); };
  const bool skips_comments = std::ranges::any_of(above, is_plain);
  for (std::size_t at = above.size(); at-- > 0;) {
    const Line& line = above[at];
    const Cells cells = is_named_row(line, form, false) ? Cells() : headings_in(line, form);
    // Under other headings, "s" over the times shows units, whatever stands beside it.
    const bool has_times_unit =
        !cells.empty() && at > 0 && is_among(lower_case(cells[0]), "s sec ms") &&
        is_plain(above[at - 1]) && holds(lower_case(above[at - 1].text), "time");
    if ((has_times_unit || is_unit_row(cells)) && units.empty() && headings.empty()) {
      units = cells;
    } else if (cells.empty() || !headings.empty() || (skips_comments && is_comment(line))) {
      table.titles.push_back({line.number, std::string(line.text)});
      continue;
    } else {
      headings = cells;
    }
    table.skip_rows = std::min(table.skip_rows, line.number - 1);
  }
  for (std::size_t i = 0; i < form.width; ++i) {
    table.columns.push_back(column_under(headings.empty() ? "" : headings[i],
                                         units.empty() ? "" : trimmed(units[i], "()[]-")));
  }
  if (!headings.empty() || above.empty() || is_comment(above.back())) return;
  const std::size_t count = parse_cells(above.back().text, ',').size();
  if (form.separator != ',' || count < 2 || count >= form.width) return;
  refuse_line(table.name, above.back().number,
              "has {} headings for {} columns. If the numbers have decimal commas, "
              "part them with semicolons. If this is a title, give `skip_rows: {}`.",
              count, form.width, above.back().number);
}

/// Between blanks any name of two words would fit as headings, so there one must be x or t.
bool looks_like_headings(const Cells& cells, const RowForm& form) {
  return std::ranges::any_of(cells, [&](const std::string& cell) {
    return form.separator != ' ' || is_among(parse_heading(cell).name, "x t time");
  });
}

/// Returns the cut of a line that gives the most known headings. Its width is 0 for a title.
RowForm form_of_headings(const Line& line, const TableOptions& options) {
  RowForm best;
  std::ptrdiff_t most = 0;
  for (const char separator : options.separator ? std::string{*options.separator} : ";\t,| ") {
    Cells cells =
        separator == ' ' ? spaced_headings(line.text, 1) : parse_cells(line.text, separator);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    const auto known = std::ranges::count_if(cells, [&](const std::string& cell) {
      return cell.find_first_of(";\t,|") == npos && options.is_heading(cell);
    });
    // A title may have such a word among others.
    if (known <= most || (separator == ' ' && known < std::ssize(cells))) continue;
    most = known;
    best = {separator, options.decimal, cells.size()};
  }
  return best;
}

std::pair<std::vector<Line>, RowForm> under_known_headings(std::vector<Line> lines,
                                                           const TableOptions& options,
                                                           Table& table) {
  std::erase_if(lines, is_comment);
  const auto headings = std::ranges::find_if(
      lines, [&](const Line& line) { return form_of_headings(line, options).width > 0; });
  if (lines.end() - headings < 2) {
    refuse_file(table.name,
                "has no {}. Give a line of key paths such as waves.hs, and rows below it.",
                headings == lines.end() ? "line of headings" : "rows");
  }
  const RowForm form = form_of_headings(*headings, options);
  table.separator = form.separator;
  table.skip_rows = headings->number - 1;
  const bool is_spaced = form.separator == ' ';
  for (const std::string& heading :
       is_spaced ? spaced_headings(headings->text, 1) : form.cells(headings->text))
    table.columns.push_back(column_under(heading, ""));
  return {{headings + 1, lines.end()}, form};
}

}  // namespace

bool is_missing(std::string_view cell) {
  return cell.empty() ||
         (cell.size() < 5 && is_among(lower_case(cell), "nan -nan na n/a #n/a null none -"));
}

bool is_row(const Line& line, const RowForm& form, bool is_matrix) {
  const Cells cells = form.cells(line.text);
  if (is_comment(line) || is_summary(cells)) return false;
  if (is_row_with_other_name(cells, form)) return true;
  if (cells.size() <= form.first_number) return false;
  const std::string first = lower_case(cells[form.first_number]);
  if (is_matrix && first == "nan" && std::ranges::all_of(cells, is_missing)) return true;
  if (is_value(cells[form.first_number])) {
    // A word ends a title such as "30 sec of data" sooner than it does a row with a note.
    const std::size_t numbers_end =
        std::find_if(cells.begin() + form.first_number, cells.end(), is_word) - cells.begin();
    return cells.size() == form.width || std::ranges::none_of(cells, is_word) ||
           numbers_end >= std::max(form.width, form.first_number + 2);
  }
  // Headings may be numbers, such as the gauges' positions, but the first is a word, and no
  // number mistyped with O or l.
  const bool is_heading = !is_missing(first) && !first.starts_with("inf") && first[0] >= 'a' &&
                          first[0] <= 'z' && first.find_first_of("0123456789") == npos &&
                          cells[form.first_number].find_first_not_of("OolI.,") != npos;
  return !is_heading && cells.size() == form.width && std::ranges::any_of(cells, is_value) &&
         std::ranges::count_if(cells, is_word) <= std::ranges::count_if(cells, is_value);
}

Cells RowForm::cells(std::string_view row) const {
  Cells found = parse_cells(without_remark(row), separator);
  while (found.size() > width && found.back().empty()) found.pop_back();
  if (!decimal) return found;
  const char thousands = decimal == '.' ? ',' : '.';
  const char* grouped = thousands == '.' ? R"(^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$)"
                                         : R"(^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)";
  for (std::string& cell : found) {
    if (cell.size() > 32 || cell.find(thousands) == npos) continue;
    if (find_match(cell, grouped)) std::erase(cell, thousands);
  }
  return found;
}

std::pair<std::vector<Line>, RowForm> find_layout(std::string_view text,
                                                  const TableOptions& options, Table& table) {
  std::vector<Line> lines = filled_lines(text, table.name, options);
  std::erase_if(lines, [&](const Line& line) {
    if (line.number > options.skip_rows) return false;
    table.titles.push_back({line.number, std::string(line.text)});
    return true;
  });
  if (options.is_heading != nullptr) return under_known_headings(lines, options, table);
  RowForm form = find_form(lines, options);
  if (options.has_names) look_past_names(lines, form);
  const auto holds_numbers = [&](const Line& line) {
    return is_row(line, form, options.is_matrix);
  };
  const auto first = std::ranges::find_if(lines, holds_numbers);
  if (form.width == 0 || first == lines.end()) {
    refuse_file(
        table.name, "holds no rows of numbers. Give a table in plain text{}.",
        options.separator || options.skip_rows ? ", and check `separator` and `skip_rows`" : "");
  }
  const Lines body(first, std::find_if(lines.rbegin(), lines.rend(), holds_numbers).base());
  table.skipped = skipped_rows(lines, body, form, options.has_names);
  std::vector<Line> rows;
  std::ranges::remove_copy_if(body, std::back_inserter(rows), is_comment);

  const bool is_headed =
      first != lines.begin() && looks_like_headings(headings_in(first[-1], form), form);
  const int first_line = first->number;
  const bool has_size = remove_count_lines(rows, form, options, is_headed, table);
  std::erase_if(lines, [&](const Line& line) {
    // The line above the numbers of rows and columns is a name, even if it would fit as headings.
    const bool is_name = has_size && line.number < first_line;
    if (is_name) table.titles.push_back({line.number, std::string(line.text)});
    return is_name || line.number == first_line || line.number >= rows.front().number;
  });
  table.separator = form.separator;
  table.skip_rows = first_line - 1;
  read_headings(lines, form, table);
  return {std::move(rows), form};
}

}  // namespace undula::formats
