#include "formats/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

namespace undula::formats {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

/// Negative if there are none.
int take_digits(std::string_view& text, int most) {
  int value = -1;
  for (; most > 0 && !text.empty() && is_digit(text[0]); --most, text.remove_prefix(1)) {
    value = 10 * std::max(value, 0) + (text[0] - '0');
  }
  return value;
}

std::optional<double> take_time_of_day(std::string_view& text) {
  const int hour = take_digits(text, 2);
  const int minute = take(text, ":") ? take_digits(text, 2) : 0;
  std::optional<double> second = 0;
  if (take(text, ":")) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.,"));
    second = to_number(digits);
    text.remove_prefix(digits.size());
  }
  if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || !second || *second >= 61) return {};
  return 3600 * hour + 60 * minute + *second;
}

/// Seconds ahead of UTC.
std::optional<double> zone_of(std::string_view text) {
  if (text.empty() || text == "Z" || text == "UTC") return 0;
  const int sign = text[0] == '-' ? -1 : 1;
  if (!take(text, "+-")) return {};
  const int hours = take_digits(text, 2);
  take(text, ":");
  const int minutes = std::max(take_digits(text, 2), 0);
  if (hours < 0 || !text.empty()) return {};
  return sign * (3600 * hours + 60 * minutes);
}

/// A mark that only ends a cell stays, as it may mean feet or inches.
std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  if (cell.empty() || (cell[0] != '"' && cell[0] != '\'')) return cell;
  if (cell.size() > 1 && cell.back() == cell[0]) cell.remove_suffix(1);
  return trimmed(cell.substr(1));
}

std::optional<double> from_c_spelling(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size()) return {};
  if (error == std::errc()) return value;
  const bool underflows = holds(text, "e-") || holds(text, "E-");
  return underflows ? std::optional(0.0) : std::nullopt;
}

}  // namespace

Words cells_of(std::string_view line, char separator) {
  Words cells;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      if (line[i] == '"') quoted = !quoted;
      if (quoted || (line[i] != separator && (separator != ' ' || line[i] != '\t'))) continue;
    }
    if (separator != ' ' || i > start) {
      cells.push_back(unquoted(line.substr(start, i - start)));
    }
    start = i + 1;
  }
  return cells;
}

Words words_of(std::string_view line) {
  Words words;
  const auto add = [&](std::string_view word) {
    if (!unquoted(word).empty()) words.push_back(unquoted(word));
  };
  while (!line.empty()) {
    const std::string_view piece = line.substr(0, line.find_first_of(" \t;\x1A"));
    line.remove_prefix(std::min(piece.size() + 1, line.size()));
    if (!holds(piece, ",") || (piece[0] != ',' && to_number(piece))) {
      add(piece);
    } else {
      std::ranges::for_each(cells_of(piece, ','), add);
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
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  if (!date.ok()) return {};
  return 86400.0 * std::chrono::sys_days(date).time_since_epoch().count() + seconds;
}

std::optional<double> to_date(std::string_view cell) {
  if (cell.find_first_not_of("0123456789") != 4) return {};
  const int year = take_digits(cell, 4);
  const int month = take(cell, "-/") ? take_digits(cell, 2) : 0;
  const int day = take(cell, "-/") ? take_digits(cell, 2) : 0;
  const std::optional<double> time = take(cell, "T ") ? take_time_of_day(cell) : 0;
  const std::optional<double> zone = zone_of(trimmed(cell));
  if (!time || !zone) return {};
  return to_date(year, month, day, *time - *zone);
}

std::string date_text(double date) {
  const double days = std::floor(std::round(date) / 86400);
  const int seconds = static_cast<int>(std::round(date) - 86400 * days);
  const std::chrono::year_month_day day(
      std::chrono::sys_days(std::chrono::days(static_cast<int>(days))));
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                     seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace undula::formats
