#include "formats/decimal_marks.hpp"

#include <fmt/format.h>

#include "formats/cells.hpp"

namespace undula::formats {

void DecimalMarks::note(std::string_view number, int line) {
  const std::size_t at = number.find_first_of(".,");
  if (at == std::string_view::npos) return;
  Table::Text& first = number[at] == '.' ? point_ : comma_;
  if (first.line == 0) first = {line, std::string(number)};
  const std::string_view whole = trimmed(number.substr(0, at), "+-");
  if (number[at] == ',' && (number.size() != at + 4 || whole.empty() || whole[0] == '0')) {
    comma_is_decimal_ = true;
  }
}

void DecimalMarks::check(const std::string& name, bool has_semicolons, bool has_key) const {
  if (comma_.line == 0) return;
  const char* or_key = has_key ? R"(, or give `decimal: "."` or `decimal: ","`)" : "";
  if (point_.line != 0) {
    refuse_line(name, comma_.line,
                fmt::format("{} has a comma, but {} on line {} has a point. Use one decimal "
                            "mark, and none for thousands{}.",
                            in_quotes(comma_.text), in_quotes(point_.text), point_.line, or_key));
  }
  if (comma_is_decimal_ || has_semicolons) return;
  refuse_line(name, comma_.line,
              fmt::format("the comma in {} may mark decimals or thousands. Use decimal points{}.",
                          in_quotes(comma_.text), or_key));
}

}  // namespace undula::formats
