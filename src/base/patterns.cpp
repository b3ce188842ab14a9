// Regular expressions. No other file includes <regex>, which takes seconds to compile.
#include <map>
#include <regex>

#include "base/words.hpp"

namespace undula {
namespace {

const std::regex& compiled(const std::string& pattern) {
  thread_local std::map<std::string, std::regex> known;
  return known.try_emplace(pattern, pattern).first->second;
}

}  // namespace

std::optional<std::string> find_match(std::string_view text, const std::string& pattern,
                                      int group) {
  std::match_results<std::string_view::iterator> match;
  if (!std::regex_search(text.begin(), text.end(), match, compiled(pattern))) return {};
  return match.str(group);
}

std::string replace_matches(std::string_view text, const std::string& pattern,
                            const std::string& with) {
  std::string result;
  std::regex_replace(std::back_inserter(result), text.begin(), text.end(), compiled(pattern), with);
  return result;
}

}  // namespace undula
