// The keys of a case file as a JSON Schema, from which editors complete and explain them.

#include <nlohmann/json.hpp>

#include "case/spec.hpp"

namespace undula::input {
namespace {

using Json = nlohmann::ordered_json;

/// A number, `true` or `false` as itself, and any other word as a string.
Json value_of(std::string_view word) {
  Json value = Json::parse(word, nullptr, false);
  return value.is_discarded() ? Json(word) : value;
}

Json choices_of(const Key& key) {
  Json schema;
  for (const std::string_view word : split(key.rules().words, ' ')) {
    schema["enum"].push_back(value_of(word));
  }
  return schema;
}

Json schema_of(const Key& key);

Json shape_of_section(const Key& key) {
  Json schema{{"type", Json::array({"object", "null"})}, {"additionalProperties", false}};
  for (const Key* member : key.members()) schema["properties"][member->name()] = schema_of(*member);
  if (key.is<RoughnessSpec>()) schema["type"] = Json::array({"object", "number", "string"});
  if (key.is<BerthsSpec>()) schema["additionalProperties"] = {{"type", "array"}};
  if (key.rules().words.empty()) return schema;
  return {{"anyOf", Json::array({schema, choices_of(key)})}};
}

/// A number may be written as an expression, and so be a string.
Json shape_of(const Key& key) {
  const Form& form = key.rules().form;
  if (key.is<Section>()) return shape_of_section(key);
  if (key.holds_sections()) {
    const Json item = shape_of_section(*key.pattern());
    return {{"anyOf", Json::array({item, {{"type", "array"}, {"items", item}}})}};
  }
  if (key.pattern() != nullptr && key.pattern()->is<Section>()) {
    const Json item = shape_of_section(*key.pattern());
    return {{"type", Json::array({"array", "object"})},
            {"items", item},
            {"additionalProperties", item}};
  }
  if (key.pattern() && form.most > 0) return {{"type", "array"}, {"items", {{"type", "array"}}}};
  if (key.pattern()) return {{"type", Json::array({"array", "object"})}};
  if (key.is<VariedKeys>()) return {{"type", "object"}};
  if (key.is<Word>()) return choices_of(key);
  if (key.is<Text>()) return {{"type", Json::array({"string", "number", "boolean", "null"})}};
  if (!key.is<Numbers>()) return {{"type", Json::array({"number", "string"})}};
  if (form.least < 2) return {{"type", Json::array({"array", "number", "string"})}};
  return {{"type", "array"}, {"minItems", form.least}, {"maxItems", form.most}};
}

Json schema_of(const Key& key) {
  Json schema{{"description", key.meaning()}};
  if (!key.rules().usual.empty()) schema["default"] = value_of(key.rules().usual);
  schema.update(shape_of(key));
  return schema;
}

}  // namespace

std::string case_schema() {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "Undula case file"}};
  schema.update(schema_of(blank_spec()));
  return schema.dump(2) + '\n';
}

}  // namespace undula::input
