// A case as it is being written: its lines, what it approximates, and the files that it names.
#pragma once

#include "import/deck.hpp"

namespace undula::oceanwave3d {

/// Text, and the line of the old file from which it comes.
struct Sourced {
  int line = 0;
  std::string text;
};

/// A table that is written beside the case.
struct Attachment {
  std::string name;
  int line = 0;
  std::string text;
};

struct SideZone {
  int line = 0;  ///< The line of the innermost old zone, or 0 for a wall.
  bool generates = false;
  double width = 0;  ///< The distance in metres from the wall to its inner edge.
};

struct Draft {
  std::string stem;             ///< The names of its tables start with this.
  int substeps = 1;             ///< The number of new steps to an old one.
  bool keeps_shallows = false;  ///< No node is to become land, however shallow it is.

  // What its earlier sections find for the later ones.
  double step = 0;                    ///< The old time step, in seconds.
  double start = 0;                   ///< The old time in seconds that becomes t = 0.
  int order = 2;                      ///< The order of the finite differences.
  std::optional<double> level_depth;  ///< The depth in metres, if the bed is level.
  std::array<SideZone, 4> sides;      ///< The zones, by the new `Side`.
  std::vector<RelaxationZone> generators;
  Pair current{};  ///< The current along the new axes, in m/s.

  std::vector<Sourced> lines;     ///< The case's YAML.
  std::vector<Sourced> notes;     ///< What it approximates.
  std::vector<Sourced> warnings;  ///< What may make its results differ much from the old ones.
  std::vector<Attachment> attachments;

  /// Adds one or more lines of YAML, which come from that `line` of the old file.
  template <class... Args>
  void put(int line, fmt::format_string<Args...> text, Args&&... args) {
    const std::string yaml = fmt::format(text, std::forward<Args>(args)...);
    for (const std::string_view one : split(yaml, '\n')) lines.push_back({line, std::string(one)});
  }
  /// Starts a part of the case, under a comment.
  void section(int line, std::string_view remark);
  template <class... Args>
  void note(int line, fmt::format_string<Args...> text, Args&&... args) {
    notes.push_back({line, fmt::format(text, std::forward<Args>(args)...)});
  }
  template <class... Args>
  void warn(int line, fmt::format_string<Args...> text, Args&&... args) {
    warnings.push_back({line, fmt::format(text, std::forward<Args>(args)...)});
  }
  /// Adds a table, and returns its name as YAML.
  std::string attach(int line, std::string_view kind, std::string text);
};

/// Writes a number as it was typed, or to 15 digits if it was computed.
std::string number(double value);

/// Puts a space for each character that could end a line or steer a terminal.
std::string one_line(std::string_view text);

/// Writes a YAML string in double quotes.
std::string yaml_text(std::string_view text);

/// Indents each line by one level of YAML.
std::string indented(const std::string& lines);

/// Wraps text into lines of comment. Those after the first are indented by `indent`.
std::string comment(std::string_view text, std::size_t indent = 0);

}  // namespace undula::oceanwave3d
