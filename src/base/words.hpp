// Pieces of text, and the words of error messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace undula {

using Words = std::vector<std::string_view>;

std::string lower_case(std::string_view text);

Words split(std::string_view text, char separator);

std::string_view trimmed(std::string_view text, std::string_view blanks = " \t");

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Removes the first line from `text`, and returns it.
std::string_view take_line(std::string_view& text);

/// Whether `word` is in `list`, whose words have spaces between them.
bool is_among(std::string_view word, std::string_view list);

/// "a, b or c", with `conjunction` for "or".
std::string listed(const Words& words, std::string_view conjunction);

/// A count and its noun, as in "1 node" and "2 nodes".
std::string counted(std::size_t count, std::string_view noun);

/// Users' text in quotation marks, cut short if it is long.
std::string in_quotes(std::string_view text);

/// The candidate that `word` is most likely a slip for, or nothing.
std::string_view closest(std::string_view word, const Words& candidates);

}  // namespace undula
