// A YAML document as a plain tree, with aliases and merge keys expanded.
#pragma once

#include <list>
#include <string>
#include <string_view>

namespace undula::input {

/// Scalars stay text until the key that reads them decides what they are.
struct Value {
  enum class Shape { none, scalar, list, map };

  Shape shape = Shape::none;
  std::string name = {};   ///< Its key, if it lies in a map.
  std::string text = {};   ///< Of a scalar, or the way in which "none" was spelled.
  std::string place = {};  ///< "file:line", or the override that set it.
  bool quoted = false;
  bool is_default = false;         ///< The program filled it in.
  std::string reading = {};        ///< How the file that it names was read.
  std::list<Value> children = {};  ///< A list, so that they stay put when more are added.

  [[nodiscard]] Value* find(std::string_view child_name);
  /// Finds the child, or adds one with no value.
  Value& child(std::string_view child_name);
  /// Becomes a list or map that holds its former self, as `child_name`.
  void wrap(Shape outer, std::string_view child_name = "");
};

/// "place: path: message", as every error and warning reads.
std::string located(const std::string& place, const std::string& path, const std::string& message);

std::string join_path(const std::string& path, std::string_view name);

/// Where a text came from.
struct Source {
  std::string name;
  bool has_lines = true;
  std::string path = {};  ///< Of the text's top node.
};

/// Throws InputError.
Value parse_document(const std::string& text, const Source& source);

/// Applies one `key.path=value`. Throws InputError.
void apply_override(Value& root, const std::string& assignment);

/// The YAML of a case's tree, with its keys in the order of the manual.
std::string to_yaml(const Value& root);

}  // namespace undula::input
