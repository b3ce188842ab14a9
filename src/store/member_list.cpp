#include "store/member_list.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <fstream>

#include "base/words.hpp"
#include "store/system_file.hpp"

namespace undula {
namespace {

/// Gives a cell that stays one cell of text, or a number, in any spreadsheet. The changes are those
/// of docs/exports.md.
std::string cell_of(std::string_view value) {
  constexpr std::size_t longest_number = 40;
  if (value.size() < longest_number && find_match(value, R"(^[-+]?[\d.]+([eE][-+]?\d+)?$)"))
    return std::string(value);
  std::string text = replace_matches(value, R"([\x01-\x1F])", " ");
  text = replace_matches(replace_matches(text, ";", "；"), R"(\|)", "¦");
  text = replace_matches(text, R"( (?="?([=@]\S|[-+](?![\d.]{0,40}( |$)))))", "\u00A0");
  const std::string_view start = trimmed(text).substr(0, 1);
  if (!start.empty() && holds("=+-@", start)) text.insert(0, "'");
  const bool needs_quotes = holds(text, ",") || holds(text, "\"");
  return needs_quotes ? '"' + replace_matches(text, "\"", "\"\"") + '"' : text;
}

std::string cells_of(const std::vector<std::string>& values) {
  std::string line;
  for (const std::string& value : values) line += ',' + cell_of(value);
  return line + ',';
}

/// The tasks of an array may all end at once, and each holds the lock for a moment.
Destination locked_in_turn(const Destination& file) {
  constexpr int attempts = 100;
  for (int attempt = 1;; ++attempt) {
    try {
      return file.locked();
    } catch (const EnvironmentError&) {
      if (attempt == attempts) throw;
    }
  }
}

}  // namespace

MemberList::MemberList(const fs::path& folder, const std::vector<std::string>& headings,
                       const std::vector<std::vector<std::string>>& values)
    : file_{folder / file_name, true}, headings_("member" + cells_of(headings) + "status,message") {
  for (const std::vector<std::string>& row : values) {
    starts_.push_back(std::to_string(starts_.size() + 1) + cells_of(row));
  }
}

std::optional<std::size_t> MemberList::members_in(const fs::path& folder) {
  std::ifstream list(folder / file_name);
  std::string line;
  if (!std::getline(list, line) || !holds(line, "member,") || !holds(line, ",status,message"))
    return {};
  std::size_t rows = 0;
  while (std::getline(list, line)) ++rows;
  return rows;
}

std::string MemberList::number_of(std::size_t member) {
  return fmt::format("{:04}", member + 1);
}

void MemberList::note(std::size_t member, std::string_view status, std::string_view message) {
  ends_[member] = fmt::format("{},{}", status, message.empty() ? "" : cell_of(message));
}

void MemberList::save() {
  const Destination held = locked_in_turn(file_);
  std::ifstream earlier(held.path);
  std::string line;
  std::getline(earlier, line);
  std::string text = headings_ + '\n';
  for (std::size_t member = 0; member < starts_.size(); ++member) {
    const bool is_listed = std::getline(earlier, line) && line.starts_with(starts_[member]);
    if (!is_listed) line = starts_[member] + "waiting,";
    text += (ends_.contains(member) ? starts_[member] + ends_[member] : line) + '\n';
  }
  if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; })) text.insert(0, "\uFEFF");
  const fs::path draft = held.companion("part");
  held.try_to_write([&] {
    write_and_rename(draft, held.target(), [&] {
      SystemFile(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW)
          .write(0, std::as_bytes(std::span(text)));
    });
  });
  ends_.clear();
}

}  // namespace undula
