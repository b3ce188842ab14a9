// Every key that a case file may hold.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/words.hpp"

namespace undula::input {

/// The keys that every section with a `file` has, for one that is a table.
constexpr std::string_view table_keys = "separator decimal skip_rows";

struct Key {
  enum class Kind {
    section,
    trains,  ///< A section, or a list of them.
    side,    ///< A section, or its `type` alone. The keys of all four lie under boundaries.SIDE.
    state,   ///< A section, or a word.
    number,
    integer,
    word,
    text,
    expression,
    range,
    point,
    points,
    profile,
  };

  std::string_view path;
  Kind kind = Kind::section;
  std::string_view meaning;
  std::string_view words = {};  ///< Those that the value may be, with spaces between.

  [[nodiscard]] std::string_view name() const { return path.substr(path.rfind('.') + 1); }
  [[nodiscard]] bool has_members() const { return kind <= Kind::state; }
  [[nodiscard]] Words member_names() const;
  /// Null if there is none of that name.
  [[nodiscard]] const Key* member(std::string_view member_name) const;
};

/// In the order of the manual.
std::span<const Key> case_keys();

/// The section that is the whole file.
const Key& root_key();

/// What to tell someone who wrote the unknown key `name` in `holder`.
std::string advice_on_unknown(const Key& holder, std::string_view name);

}  // namespace undula::input
