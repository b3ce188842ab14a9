// Tells decimal commas from those that mark thousands, over all the numbers of a file.
#pragma once

#include <string>
#include <string_view>

#include "formats/table.hpp"

namespace undula::formats {

class DecimalMarks {
 public:
  void note(std::string_view number, int line);

  /// Throws InputError if a comma may be either. Between semicolons it is decimal by custom.
  /// A table `has_key` with which the user can say.
  void check(const std::string& name, bool has_semicolons, bool has_key = false) const;

  [[nodiscard]] char mark() const { return comma_.line != 0 ? ',' : '.'; }

 private:
  Table::Text point_;
  Table::Text comma_;
  bool comma_is_decimal_ = false;
};

}  // namespace undula::formats
