#include "formats/heading.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/units.hpp"

namespace undula::formats {
namespace {

/// Tells whether `word`, which ends a heading, is its unit. One that is not plainly apart, as in
/// "EtaCm" or "wg-h", is more likely to be a part of the name.
bool is_ending_unit(std::string_view word, bool is_apart, bool is_time) {
  // "eta_in" and "eta_us" are the incident wave and that upstream more often than units.
  if (word.find_first_of("0123456789_., ") != std::string_view::npos) return false;
  if (word == "in" || (word == "us" && !is_time)) return false;
  if (!is_apart && (word.size() < 2 || (word == "min" && !is_time))) return false;
  return find_unit(word) || is_ambiguous_length(word);
}

/// Puts a blank before a unit that starts with a capital after a small letter, as in "EtaCm".
std::string with_last_word_apart(std::string_view text) {
  for (std::size_t at = text.size(); at-- > 1;) {
    const bool is_capital = text[at] >= 'A' && text[at] <= 'Z';
    if (!is_capital || text[at - 1] < 'a' || text[at - 1] > 'z') continue;
    if (!is_ending_unit(lower_case(text.substr(at)), false, text[0] == 't' || text[0] == 'T'))
      break;
    return std::string(text.substr(0, at)).append(" ").append(text.substr(at));
  }
  return std::string(text);
}

}  // namespace

Heading parse_heading(std::string_view text) {
  std::string lower = lower_case(with_last_word_apart(trimmed(text)));
  // The brackets are the wide ones of East Asian keyboards.
  for (const auto& [written, plain] : {std::pair<std::string_view, char>{"_per_", '/'},
                                       {"\xEF\xBC\x88", '('},
                                       {"\xEF\xBC\x89", ')'}}) {
    const std::size_t at = lower.find(written);
    if (at != std::string::npos) lower.replace(at, written.size(), 1, plain);
  }
  const std::string_view whole = lower;
  const std::size_t bracket = whole.find_last_of("([");
  if (bracket != std::string::npos) {
    return {std::string(trimmed(whole.substr(0, bracket), " _,")),
            std::string(trimmed(whole.substr(bracket + 1), " )]"))};
  }
  constexpr std::size_t longest_unit = 16;
  for (std::size_t at = std::max(whole.size(), longest_unit + 1) - longest_unit; at < whole.size();
       ++at) {
    const std::string_view rest = trimmed(whole.substr(at + 1), ".");
    const std::string_view mark = whole.substr(at, 1);
    if (!holds("_ /,.-", mark) || !is_ending_unit(rest, holds("_ /,", mark), whole[0] == 't'))
      continue;
    std::string_view name = trimmed(whole.substr(0, at), " _,.-");
    if (name.ends_with(" in")) name.remove_suffix(3);  // as in "depth in feet"
    return {std::string(name), std::string(rest)};
  }
  return {lower, ""};
}

}  // namespace undula::formats
