#include "input/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>
#include <vector>

#include "input/keys.hpp"

namespace undula::input {
namespace {

using Members = std::vector<std::string>;
using enum Key::Kind;

/// The keys' texts have no control characters, so C++'s quoting is JSON's.
std::string json_text(std::string_view plain) {
  std::ostringstream stream;
  stream << std::quoted(plain);
  return stream.str();
}

std::string object(const Members& members) {
  std::string lines;
  for (const char letter : fmt::format("\n{}", fmt::join(members, ",\n"))) {
    lines += letter == '\n' ? std::string("\n  ") : std::string(1, letter);
  }
  return "{" + lines + "\n}";
}

std::string choices(const Key& key) {
  Members values;
  for (const std::string_view value : split(key.words, ' ')) {
    values.push_back(value == "true" || value == "false" ? std::string(value) : json_text(value));
  }
  return fmt::format(R"("enum": [{}])", fmt::join(values, ", "));
}

/// A number may be written as an expression, and so be a string.
const char* types_of(Key::Kind kind) {
  if (kind == text) return R"("type": ["string", "number", "boolean", "null"])";
  if (kind == range) return R"("type": "array", "minItems": 2, "maxItems": 2)";
  if (kind == point) return R"("type": ["array", "number", "string"])";
  if (kind == points) return R"("type": ["array", "object"])";
  if (kind == profile) return R"("type": "array", "items": {"type": "array"})";
  return R"("type": ["number", "string"])";
}

Members schema_of(const Key& key);

/// These say nothing of a value that is no map.
Members properties_of(const Key& key) {
  Members properties;
  for (const std::string_view name : key.member_names()) {
    properties.push_back(json_text(name) + ": " + object(schema_of(*key.member(name))));
  }
  return {R"("additionalProperties": false)", R"("properties": )" + object(properties)};
}

std::string pointer_to(const Key& key) {
  return fmt::format(R"({{"$ref": "#/definitions/{}"}})", key.kind == side ? "side" : key.path);
}

/// Sections that stand in several places, or alone and in a list, are written once.
Members shared_sections() {
  Members sections;
  for (const Key& key : case_keys()) {
    if (key.kind != trains && key.path != "boundaries.west") continue;
    Members schema = properties_of(key);
    schema.insert(schema.begin(), R"("type": "object")");
    sections.push_back(json_text(key.kind == side ? "side" : key.path) + ": " + object(schema));
  }
  return sections;
}

std::string shape_of(const Key& key) {
  switch (key.kind) {
    case section:
      return R"("type": ["object", "null"])";
    case trains:
      return fmt::format(R"("anyOf": [{0}, {{"type": "array", "items": {0}}}])", pointer_to(key));
    case side:
      return fmt::format(R"("anyOf": [{}, {{{}}}])", pointer_to(key), choices(key));
    case state:
      return fmt::format(R"("anyOf": [{{"type": "object"}}, {{{}}}])", choices(key));
    case word:
      return choices(key);
    default:
      return types_of(key.kind);
  }
}

Members schema_of(const Key& key) {
  Members schema{R"("description": )" + json_text(key.meaning), shape_of(key)};
  if (key.kind != section && key.kind != state) return schema;
  const Members properties = properties_of(key);
  schema.insert(schema.end(), properties.begin(), properties.end());
  return schema;
}

}  // namespace

std::string case_schema() {
  Members schema = schema_of(root_key());
  schema.insert(schema.begin(), {R"("$schema": "http://json-schema.org/draft-07/schema#")",
                                 R"("title": "Undula case file")"});
  schema.push_back(R"("definitions": )" + object(shared_sections()));
  return object(schema) + '\n';
}

}  // namespace undula::input
