#include "import/draft.hpp"

#include <utility>

namespace undula::oceanwave3d {

void Draft::section(int line, std::string_view remark) {
  put(line, "\n{}", trimmed(comment(remark), "\n"));
}

std::string Draft::attach(int line, std::string_view kind, std::string text) {
  attachments.push_back({fmt::format("{}_{}.csv", one_line(stem), kind), line, std::move(text)});
  return yaml_text(attachments.back().name);
}

std::string number(double value) {
  return fmt::format("{:.15g}", value + 0.0);  // The sum has no negative zero.
}

std::string one_line(std::string_view text) {
  return replace_matches(text, "[[:cntrl:]]|\xC2[\x80-\x9F]|\u2028|\u2029", " ");
}

std::string yaml_text(std::string_view text) {
  return '"' + replace_matches(one_line(text), R"(["\\])", R"(\$&)") + '"';
}

std::string indented(const std::string& lines) {
  return "  " + replace_matches(lines, "\n", "\n  ");
}

std::string comment(std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 100;
  const std::string words = one_line(text);
  std::string lines;
  std::string line = "#";
  for (const std::string_view word : split(words, ' ')) {
    if (line.size() + word.size() >= width && line.size() > indent + 1) {
      lines += std::exchange(line, fmt::format("#{:{}}", "", indent)) + '\n';
    }
    line += fmt::format(" {}", word);
  }
  return lines + line + '\n';
}

}  // namespace undula::oceanwave3d
