#include "import/draft.hpp"

#include <algorithm>

#include "formats/cells.hpp"

namespace undula::oceanwave3d {
namespace {

/// The bytes of a control character or of one of Unicode's line breaks at the front, or else 0.
std::size_t control_size(std::string_view text) {
  const auto byte = [&](std::size_t n) { return static_cast<unsigned char>(text[n]); };
  if (byte(0) < 0x20 || byte(0) == 0x7F) return 1;
  if (text.size() > 1 && byte(0) == 0xC2 && byte(1) < 0xA0) return 2;
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

}  // namespace

void Draft::section(int line, std::string_view remark) {
  const std::string lines = comment(remark);
  put(line, "");
  for (std::string_view rest = lines; !rest.empty();) put(line, "{}", take_line(rest));
}

std::string Draft::attach(int line, std::string_view kind, std::string text) {
  attachments_.push_back({fmt::format("{}_{}.csv", one_line(stem_), kind), line, std::move(text)});
  return yaml_text(attachments_.back().name);
}

std::string Draft::yaml() const {
  std::string text;
  for (const Sourced& line : lines_) text += line.text + '\n';
  return text;
}

int Draft::source_of(std::size_t yaml_line) const {
  return lines_[std::clamp<std::size_t>(yaml_line, 1, lines_.size()) - 1].line;
}

std::vector<Sourced> Draft::notes() const {
  std::vector<Sourced> sorted = notes_;
  std::ranges::stable_sort(sorted, {}, &Sourced::line);
  for (Sourced& note : sorted) note.text = one_line(note.text);
  return sorted;
}

std::string number(double value) {
  return fmt::format("{:.15g}", value + 0.0);  // The sum has no negative zero.
}

std::string one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t size = control_size(text);
    line += size == 0 ? text[0] : ' ';
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return line;
}

std::string yaml_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : one_line(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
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
