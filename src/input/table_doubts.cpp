#include "input/table_doubts.hpp"

#include <algorithm>

#include "formats/cells.hpp"
#include "formats/units.hpp"

namespace undula::input {
namespace {

bool is_among(std::string_view word, const Words& words) {
  return std::ranges::find(words, word) != words.end();
}

/// Nobody gives depths in these.
bool is_far_length(std::string_view word) {
  const std::optional<Unit> unit = find_unit(word);
  return unit ? unit->name == "km" : is_among(word, {"kms", "mi", "mile", "miles", "nm", "nmi"});
}

/// The words left out belong to the names of places and things, as in "Ten Fathom Bank".
bool is_unread_height(std::string_view word) {
  return is_ambiguous_length(word) && !is_far_length(word) &&
         !is_among(word, {"fathom", "fm", "yards", "chains", "microns"});
}

bool is_any_other_length(std::string_view word) {
  return is_far_length(word) || is_other_length(word) || is_ambiguous_length(word);
}

/// In lower case, with blanks for punctuation, and with "in" for an opening bracket.
std::string plain_words(std::string_view text) {
  std::string words;
  for (const char c : lower_case(text)) {
    if (c == '(' || c == '[') words += " in";
    words += (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ? c : ' ';
  }
  return words;
}

/// A small unit may be that of the values, so it counts only after a word for places.
std::optional<std::string> unit_of_places_in(std::string_view title) {
  const std::string text = plain_words(title);
  const Words words = cells_of(text, ' ');
  bool is_of_places = false;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view before = words[i - 1];
    if (is_among(before, {"x", "y", "distance", "distances", "chainage", "chainages", "coordinates",
                          "positions", "easting", "eastings", "horizontal"})) {
      is_of_places = true;
    }
    if (!is_among(before, {"in", "unit", "units", "nautical", "statute", "x", "distance"}))
      continue;
    if (is_far_length(words[i]) || (is_of_places && is_any_other_length(words[i])))
      return std::string(words[i]);
    if (find_unit(words[i]) || is_ambiguous_length(words[i])) is_of_places = false;
  }
  return {};
}

}  // namespace

void warn_of_skipped_rows(const Entry& file, const Table& table) {
  if (table.skipped.empty()) return;
  const std::size_t others = table.skipped.size() - 1;
  file.warn(
      "line {} of {} looks like a row but is skipped{}: {}. If it is data, give it its numbers and "
      "a first cell that is no comment or total. If not, start it with # and a space.",
      table.skipped[0].line, table.name,
      others == 0 ? ""
                  : fmt::format(", with {} more up to line {}", others, table.skipped.back().line),
      in_quotes(table.skipped[0].text));
}

std::optional<Mention> find_unit_of_places(const Table& table, std::size_t column) {
  const std::string heading = plain_words(table.columns[column].heading);
  for (const std::string_view word : cells_of(heading, ' ')) {
    if (!is_any_other_length(word)) continue;
    return Mention{"a heading of " + table.name, std::string(word)};
  }
  for (const auto& [line, text] : table.titles) {
    if (const std::optional<std::string> word = unit_of_places_in(text))
      return Mention{fmt::format("line {} of {}", line, table.name), *word};
  }
  return {};
}

void refuse_any_units_in_titles(const Entry& entry, const Table& table) {
  if (const std::optional<Mention> mention = find_mention(table, is_unread_height)) {
    entry.refuse(
        "is missing. The values name no unit, but {} mentions {}. Convert them, or give `units: m` "
        "if they are in metres.",
        mention->place, in_quotes(mention->word));
  }
  refuse_units_in_titles(entry, table);
}

}  // namespace undula::input
