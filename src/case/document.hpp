// A YAML document as a plain tree, with aliases and merge keys expanded.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <string_view>

namespace undula::input {

/// A node of a document. Scalars stay text until the key that reads them decides what they are.
struct Value {
  enum class Shape { none, scalar, list, map };

  Shape shape = Shape::none;
  std::string name;           ///< The node's key, if it lies in a map.
  std::string text;           ///< A scalar's text, or the way in which `null` was spelled.
  std::string place;          ///< The "file:line", or the override that set the node.
  bool quoted = false;        ///< A scalar's text, or each of a map's keys, is in quotes.
  bool is_default = false;    ///< In a resolved case, the program filled the value in.
  std::list<Value> children;  ///< They stay put when more are added.

  /// Returns null if no child has the name.
  [[nodiscard]] Value* find(std::string_view child_name);
  /// Becomes a list or map that holds its former self, as `child_name`.
  void wrap(Shape outer, std::string_view child_name = "");
};

/// Joins the three as "place: path: message", as every error and warning reads.
std::string located(const std::string& place, const std::string& path, const std::string& message);

std::string join_path(const std::string& path, std::string_view name);

/// Reads text that is a number and nothing else. A number that no double holds gives NaN.
std::optional<double> plain_number(std::string_view text);

/// Where a text came from.
struct Source {
  std::string name;
  std::string path;  ///< The key path that an override sets. Only a file, with none, has lines.
};

/// Reads UTF-8 text. Throws InputError.
Value parse_document(const std::string& text, const Source& source);

/// A value for the key at a path, such as "waves.0.height".
struct Setting {
  std::string path;
  Value value;
};

/// Throws InputError.
void apply_setting(Value& root, Setting setting);

/// Applies one `key.path=value`, in UTF-8. Throws InputError.
void apply_override(Value& root, const std::string& assignment);

std::string to_yaml(const Value& root);

}  // namespace undula::input
