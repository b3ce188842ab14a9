// `--set key.path=value` and a study's values, applied to the tree before it is read.
#include <algorithm>
#include <charconv>
#include <iterator>

#include "base/errors.hpp"
#include "case/spec.hpp"

namespace undula::input {
namespace {

using Shape = Value::Shape;

std::optional<std::size_t> as_index(std::string_view name) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
  if (error != std::errc() || end != name.data() + name.size()) return std::nullopt;
  return index;
}

/// A cursor walks down from the root, making what is missing.
struct Cursor {
  Value* node;
  const Key* key;  ///< The row of `node`, or null below the known keys.
  std::string place;
  std::string path;

  /// Gives a node written in a short form the shape that `name` asks for.
  void reshape(std::string_view name) {
    const bool indexed = as_index(name).has_value();
    const bool at_sections = key != nullptr && key->holds_sections();
    if (at_sections && indexed && node->shape == Shape::map) {
      node->wrap(Shape::list);
    } else if (at_sections && !indexed && node->shape == Shape::list &&
               node->children.size() == 1) {
      node = &node->children.front();
    } else if (key != nullptr && key->is<SideSpec>() && node->shape == Shape::scalar) {
      node->wrap(Shape::map, "type");
    } else if (node->shape == Shape::none || node->shape == Shape::scalar) {
      *node = {.shape = indexed ? Shape::list : Shape::map, .name = node->name, .place = place};
    }
  }

  void enter_item(std::string_view name) {
    const std::size_t size = node->children.size();
    const std::optional<std::size_t> index = as_index(name);
    if (!index || *index > size) {
      const std::string message =
          fmt::format("is a list of {}, which has no item {}. Number its items from 0, as in {}.0.",
                      size, in_quotes(name), path);
      throw InputError(located(place, path, message));
    }
    if (*index == size) node->children.push_back({.place = place});
    node = &*std::next(node->children.begin(), static_cast<std::ptrdiff_t>(*index));
  }

  void enter(std::string_view name) {
    reshape(name);
    if (key != nullptr && key->pattern() != nullptr) key = key->pattern();
    if (node->shape == Shape::list) {
      enter_item(name);
    } else {
      Value* child = node->find(name);
      node = child ? child : &node->children.emplace_back(Value{.name = std::string(name)});
      if (node->shape == Shape::none) node->place = place;
      key = key ? key->member(name) : nullptr;
    }
    path = join_path(path, name);
  }
};

bool is_well_formed(const std::string& path) {
  const Words names = split(path, '.');
  return names.size() < 10 && std::ranges::none_of(names, &std::string_view::empty);
}

}  // namespace

void apply_setting(Value& root, Setting setting) {
  auto& [path, value] = setting;
  if (!is_well_formed(path))
    throw InputError(located(value.place, path, "is no key's path. Give one such as waves.hs."));
  Cursor cursor{.node = &root, .key = &blank_spec(), .place = value.place};
  for (const std::string_view name : split(path, '.')) cursor.enter(name);
  value.name = cursor.node->name;
  *cursor.node = std::move(value);
}

void apply_override(Value& root, const std::string& assignment) {
  const std::string place = "--set " + assignment;
  const std::size_t equals = assignment.find('=');
  const std::string path = assignment.substr(0, equals);
  if (equals == std::string::npos || !is_well_formed(path))
    throw InputError(place + ": write it as key.path=value, such as grid.nx=129.");
  Value value = parse_document(assignment.substr(equals + 1), {.name = place, .path = path});
  // An unset shell variable must not quietly bring back a default.
  if (value.shape == Shape::none && value.text.empty()) {
    throw InputError(located(place, path, "has no value. Give one, or null to remove the key."));
  }
  apply_setting(root, {path, std::move(value)});
}

}  // namespace undula::input
