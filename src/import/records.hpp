// Fortran's list-directed input, in which OceanWave3D's files are written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace undula::oceanwave3d {

/// A record starts on a new line, and whatever follows its values there is a remark. A value that
/// it must have is sought on the next lines too; one that it may have, only on the same line.
/// Everything throws InputError.
class Records {
 public:
  /// `text` is as `to_text` gives it, and messages call it `name`.
  Records(std::string text, std::string name);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] bool at_end() const;

  /// Starts the record with these `fields`, and returns its line. In one that `may_be_idle`, a
  /// field that is left empty reads as zero.
  int begin(std::string_view fields, bool may_be_idle = false);

  double real(std::string_view field);
  int integer(std::string_view field);
  std::string word(std::string_view field);
  /// Whether a number follows on this line, or with nothing left of it a real on the next.
  [[nodiscard]] bool goes_on() const;
  std::optional<double> optional_real();
  std::optional<int> optional_integer(std::string_view field);
  std::optional<std::string> optional_word();

  /// The kinds of the first values of the next record: i for an integer, r for another number or
  /// an empty field, and s for text. It ends with the first s.
  [[nodiscard]] std::string kinds_ahead() const;

  /// Blames the line that is being read.
  [[noreturn]] void refuse(const std::string& message) const;

  struct Token {
    std::string_view text;  ///< Empty for a field that is left empty.
    int repeats = 1;
    bool is_quoted = false;
  };

 private:
  void take_line();
  Token take();
  Token required(std::string_view field);
  [[nodiscard]] bool has_more() const { return next_ < tokens_.size(); }

  std::string text_;
  std::string name_;
  std::string title_;
  std::string_view rest_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int line_ = 1;
  std::string_view fields_;
  bool may_be_idle_ = false;
  int short_line_ = 0;  ///< The first that ended before its record did.
  std::string short_field_;
};

}  // namespace undula::oceanwave3d
