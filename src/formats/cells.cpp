#include "formats/cells.hpp"

#include <csv.h>
#include <date/date.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

namespace undula::formats {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

std::optional<double> from_c_spelling(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size()) return {};
  if (error == std::errc()) return value;
  const bool underflows = holds(text, "e-") || holds(text, "E-");
  return underflows ? std::optional(0.0) : std::nullopt;
}

/// Chooses the line's quotation mark. A single one counts only in pairs around a cell, since 12'
/// and 't Zand have one.
char quotation_mark(std::string_view line, char separator) {
  const std::size_t first = line.find_first_of("'\"");
  if (first == std::string_view::npos || line[first] == '"') return '"';
  const auto is_edge = [&](std::size_t at) {
    return at >= line.size() || line[at] == separator || line[at] == ' ' || line[at] == '\t';
  };
  const std::size_t last = line.rfind('\'');
  return last > first && is_edge(first - 1) && is_edge(last + 1) ? '\'' : '"';
}

}  // namespace

Cells parse_cells(std::string_view line, char separator) {
  const bool by_blanks = separator == ' ';
  std::string text(line);
  if (by_blanks) std::ranges::replace(text, '\t', ' ');
  struct Found {
    bool keeps_empty = true;
    Cells cells;
  } found{!by_blanks};
  const auto add = [](void* cell, std::size_t size, void* to) {
    auto& [keeps_empty, cells] = *static_cast<Found*>(to);
    if (cell || keeps_empty) cells.emplace_back(trimmed({static_cast<char*>(cell), size}));
  };
  csv_parser parser{};
  csv_init(&parser, CSV_EMPTY_IS_NULL);
  csv_set_delim(&parser, separator);
  csv_set_quote(&parser, quotation_mark(line, separator));
  csv_parse(&parser, text.data(), text.size(), add, nullptr, &found);
  csv_fini(&parser, add, nullptr, &found);
  csv_free(&parser);
  return std::move(found.cells);
}

Words cells_of(std::string_view line, char separator) {
  Words cells = split(line, separator);
  if (separator == ' ') std::erase(cells, "");
  return cells;
}

Words words_of(std::string_view line) {
  Words words;
  const auto add = [&](std::string_view word) {
    if (word.starts_with('"') || word.starts_with('\'')) word = trimmed(word, "\"'");
    if (!word.empty()) words.push_back(word);
  };
  while (!line.empty()) {
    const std::string_view piece = line.substr(0, line.find_first_of(" \t;\x1A"));
    line.remove_prefix(std::min(piece.size() + 1, line.size()));
    if (!holds(piece, ",") || (piece[0] != ',' && to_number(trimmed(piece, "\"")))) {
      add(piece);
    } else if (holds(piece, "\",\"")) {
      std::ranges::for_each(split(piece, '"'), [&](auto part) { add(trimmed(part, ",")); });
    } else {
      std::ranges::for_each(split(piece, ','), add);
    }
  }
  return words;
}

std::optional<double> to_number(std::string_view cell) {
  if (cell.empty() || cell.size() > 64 || !(is_digit(cell.back()) || cell.back() == '.')) return {};
  if (const std::optional<double> value = from_c_spelling(cell)) return value;
  if (cell.starts_with("+-")) return {};
  std::string text(cell.substr(cell[0] == '+' ? 1 : 0));
  if (text.starts_with("\xE2\x88\x92")) text.replace(0, 3, 1, '-');  // the typographic minus
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, 'D', 'e');
  std::ranges::replace(text, 'd', 'e');
  // Fortran drops the letter from an exponent of three digits.
  const std::size_t sign = text.find_last_of("+-");
  if (sign != std::string::npos && text.find('.') < sign && sign + 4 == text.size() &&
      is_digit(text[sign - 1])) {
    text.insert(sign, 1, 'e');
  }
  return from_c_spelling(text);
}

std::optional<double> to_date(int year, int month, int day, double seconds) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return {};
  const date::year_month_day named = date::year(year) / month / day;
  if (!named.ok()) return {};
  return 86400.0 * date::sys_days(named).time_since_epoch().count() + seconds;
}

namespace {

/// `sign` is that of any time zone, which `text` gives as positive.
std::optional<double> parse_date(const std::string& text, int sign) {
  for (const char* zone : {"", " %Ez", " %z"}) {
    for (const std::string form : {"%F %H:%M:%15S", "%F %H:%M", "%F", "%F %H"}) {
      std::istringstream stream(text);
      date::fields<std::chrono::nanoseconds> read;
      std::chrono::minutes ahead{};
      date::from_stream(stream, (form + zone).c_str(), read, static_cast<std::string*>(nullptr),
                        &ahead);
      if (stream.fail() || stream.peek() != EOF) continue;
      // Loggers write midnight as 24:00, and a leap second as 60.
      if (read.tod.hours().count() > 24 || read.tod.minutes().count() > 59 ||
          read.tod.seconds().count() > 60)
        return {};
      return to_date(static_cast<int>(read.ymd.year()),
                     static_cast<int>(static_cast<unsigned>(read.ymd.month())),
                     static_cast<int>(static_cast<unsigned>(read.ymd.day())),
                     std::chrono::duration<double>(read.tod.to_duration() - sign * ahead).count());
    }
  }
  return {};
}

}  // namespace

std::optional<double> to_date(std::string_view cell) {
  if (cell.size() > 64 || cell.find_first_not_of("0123456789") != 4) return {};
  if (cell[4] != '-' && cell[4] != '/') return {};
  for (const std::string_view utc : {"Z", "UTC"}) {
    if (cell.ends_with(utc)) cell = trimmed(cell.substr(0, cell.size() - utc.size()));
  }
  // The library's reading of seconds is undefined if they have no digits, or many.
  for (auto at = cell.find(':'); at != std::string_view::npos; at = cell.find(':', at + 1)) {
    const std::string_view rest = cell.substr(at + 1);
    const auto digits = std::ranges::find_if_not(rest, is_digit) - rest.begin();
    if (digits < 1 || digits > 2) return {};
  }
  std::string text(cell);
  for (const std::string_view swap : {"/-", "T ", ",."})
    std::ranges::replace(text, swap[0], swap[1]);
  // The library overflows on a minus sign that no proper zone follows, so it is shown a plus.
  constexpr std::size_t shortest_date = 8;
  const int sign = text.find('-', shortest_date) == std::string::npos ? 1 : -1;
  for (std::size_t at = shortest_date; at < text.size(); ++at) {
    if (text[at] == '-') text[at] = '+';
  }
  return parse_date(text, sign);
}

std::string date_text(double seconds) {
  return date::format("%F %T", date::sys_seconds(std::chrono::seconds(std::llround(seconds))));
}

}  // namespace undula::formats
