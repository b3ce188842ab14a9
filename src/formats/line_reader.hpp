// Reads a model's text file, whose lines start with their values and may end in remarks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "formats/table.hpp"

namespace undula::formats {

/// A file below its titles. It looks into the file's text, which must outlive it.
struct Body {
  std::string_view text;
  int line = 1;  ///< The number of its first.
  Table above;   ///< Only the file's name and its titles.
};

/// From the first line whose words, in lower case, `begin` it. Nothing if none near the top do.
std::optional<Body> find_body(std::string_view text, const std::string& name,
                              bool (*begin)(const Words&));

/// Blank lines and those that start with $ or ! are skipped. Everything throws InputError.
class LineReader {
 public:
  explicit LineReader(const Body& body);

  [[nodiscard]] bool at_end() const { return next_.empty(); }
  /// The first word of the next line in lower case, or nothing at the end.
  [[nodiscard]] std::string keyword() const;

  /// The words of the next line.
  Words take();
  /// `count` numbers from as many lines as they fill. The rest of the last may hold no more.
  std::vector<double> numbers(std::size_t count);
  /// The number that starts each of the next `count` lines.
  std::vector<double> column(std::size_t count);
  /// The whole number that starts the next line.
  std::size_t count();

  /// These two blame the line that was taken last.
  [[nodiscard]] double number(std::string_view word) const;
  [[noreturn]] void refuse(const std::string& message) const;

 private:
  void advance();

  std::string_view rest_;
  std::string name_;
  Words next_;
  int next_line_ = 0;
  int line_ = 0;
};

}  // namespace undula::formats
