// A case as it is being written: its lines, what it approximates, and the files that it names.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace undula::oceanwave3d {

/// Text, and the line of the old file from which it comes.
struct Sourced {
  int line = 0;
  std::string text;
};

struct Attachment {
  std::string name;
  int line = 0;
  std::string text;
};

class Draft {
 public:
  /// The names of its files start with `stem`.
  explicit Draft(std::string stem) : stem_(std::move(stem)) {}

  /// Adds a line of YAML.
  template <class... Args>
  void put(int line, fmt::format_string<Args...> text, Args&&... args) {
    lines_.push_back({line, fmt::format(text, std::forward<Args>(args)...)});
  }
  /// Starts a part of the case, under a comment.
  void section(int line, std::string_view remark);
  /// Lists an approximation.
  template <class... Args>
  void note(int line, fmt::format_string<Args...> text, Args&&... args) {
    notes_.push_back({line, fmt::format(text, std::forward<Args>(args)...)});
  }
  /// Lists what may make the results differ much from the old ones.
  template <class... Args>
  void warn(int line, fmt::format_string<Args...> text, Args&&... args) {
    warnings_.push_back({line, fmt::format(text, std::forward<Args>(args)...)});
  }
  /// Adds a table, and returns its name as YAML.
  std::string attach(int line, std::string_view kind, std::string text);

  [[nodiscard]] std::string yaml() const;
  /// The old file's line for a line of `yaml`, from 1.
  [[nodiscard]] int source_of(std::size_t yaml_line) const;
  /// In the order of their lines.
  [[nodiscard]] std::vector<Sourced> notes() const;
  [[nodiscard]] const std::vector<Sourced>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<Attachment>& attachments() const { return attachments_; }

 private:
  std::string stem_;
  std::vector<Sourced> lines_;
  std::vector<Sourced> notes_;
  std::vector<Sourced> warnings_;
  std::vector<Attachment> attachments_;
};

/// As it was typed, or to 15 digits if it was computed.
std::string number(double value);

/// With a space for each character that could end a line or steer a terminal.
std::string one_line(std::string_view text);

/// A YAML string in double quotes.
std::string yaml_text(std::string_view text);

/// Lines of comment. Those after the first are indented by `indent`.
std::string comment(std::string_view text, std::size_t indent = 0);

}  // namespace undula::oceanwave3d
