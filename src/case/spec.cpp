#include "case/spec.hpp"

#include <algorithm>

namespace undula::input {
namespace {

/// Names from other models and from textbooks, which spelling alone would not lead to.
constexpr std::string_view synonyms[][2] = {
    {"dt", "step"},         {"duration", "end"},
    {"stop", "end"},        {"interval", "every"},
    {"angle", "direction"}, {"heading", "direction"},
    {"hm0", "hs"},          {"h", "height"},
    {"t", "period"},        {"g", "gravity"},
    {"rho", "density"},     {"left", "west"},
    {"right", "east"},      {"name", "title"},
    {"probes", "gauges"},   {"boundary", "boundaries"},
};

void list_keys(const Key& section, const std::string& path,
               std::vector<std::pair<std::string, const Key*>>& keys) {
  for (const Key* key : section.members()) {
    const std::string own =
        join_path(is_among(key->name(), table_keys) ? "SECTION" : path, key->name());
    if (std::ranges::any_of(keys, [&](const auto& known) { return known.first == own; })) continue;
    keys.emplace_back(own, key);
    if (key->is<RoughnessSpec>()) continue;  // Its keys are those of `bathymetry`.
    list_keys(key->pattern() != nullptr ? *key->pattern() : *key,
              path == "boundaries" ? "boundaries.SIDE" : own, keys);
  }
}

}  // namespace

std::string_view TrainSpec::type_name() {
  if (is_among(type(), "linear stream_function")) return "regular";
  return is_among(type(), "jonswap pierson_moskowitz tma") ? "random" : type();
}

std::string TrainSpec::why_unused(const Key& /*key*/, bool suits_type) {
  if (suits_type) file();  // The type needs a file, so it is the file that is refused as missing.
  Words own;
  for (const Key* key : members()) {
    const Key& row = is_among(key->name(), table_keys) ? file : *key;
    if (is_among(type_name(), row.rules().types)) own.push_back(key->name());
  }
  return fmt::format("does not belong to waves of type {}, whose own keys are {}.", type(),
                     listed(own, "and"));
}

void FrictionSpec::read() {
  if (!is_map() && !is_among(lower_case(state_.text), rules().words)) {
    refuse_shape("auto, false, or a section such as {roughness: 0.001} or {manning: 0.02}");
  }
  Section::read();
}

void SideSpec::read() {
  Section::read();
  if (is_map()) return static_cast<void>(type());
  type.or_choose(word());
  state_.shape = Value::Shape::map;
  state_.is_quoted = false;
}

std::string SideSpec::why_unused(const Key& key, bool suits_type) {
  const std::string_view own = key.rules().types;
  if (suits_type) return "is for a measured motion. Remove it, or give `file`.";
  if (own == "wall") return "belongs to a wall. Remove it, or use `type: wall`.";
  if (own == "open") return "is for an open side. Remove it, or use `type: open`.";
  if (own == "paddle") return "is for a paddle. Remove it, or use `type: paddle`.";
  if (own == "generation") return "belongs to a generation zone. Remove it.";
  if (own != width.rules().types) return Section::why_unused(key, suits_type);
  return fmt::format(
      "a {} side has no {}. Remove it, or make the side a generation or absorption zone.", type(),
      key.name());
}

Spec::Spec(Value tree, std::filesystem::path base, Value earlier) : Spec() {
  folder = std::move(base);
  document_ = std::make_shared<const Value>(std::move(tree));
  stored_document_ = std::make_shared<const Value>(std::move(earlier));
  bind(*document_);
  read_all();
  recall(*stored_document_);
  // "null" is a title like any other.
  title.or_choose(title.written() != nullptr ? title.written()->text : "");
}

Spec::Spec(const Spec& other) : Spec() {
  folder = other.folder;
  document_ = other.document_;
  stored_document_ = other.stored_document_;
  copy_from(other);
}

const Key& Spec::find(std::string_view key_path) const {
  const Key* key = this;
  for (const std::string_view part : split(key_path, '.')) {
    key = key->member(part);
    if (key == nullptr) throw std::logic_error(fmt::format("{} is not a key", key_path));
  }
  return *key;
}

const Spec& blank_spec() {
  static const Spec blank;
  return blank;
}

std::vector<std::pair<std::string, const Key*>> case_keys() {
  std::vector<std::pair<std::string, const Key*>> keys;
  list_keys(blank_spec(), "", keys);
  return keys;
}

std::string advice_on_unknown(const Key& section, std::string_view name) {
  const Key* outer = section.member(name.substr(0, name.find_first_of(". ")));
  if (outer != nullptr && outer->pattern() != nullptr) outer = outer->pattern();
  if (name.find_first_of(":=") != std::string_view::npos || (outer && outer->members().empty())) {
    return "Put a colon and a space between a key and its value.";
  }
  if (outer) {
    return "Nest a key under its section, as in grid: {nz: 9}. Dotted paths are for --set.";
  }
  if (name == "file" && section.is<FrictionSpec>()) {
    return "Say what the file holds, as in roughness: {file: PATH} or manning: {file: PATH}.";
  }
  const auto keys = case_keys();
  Words elsewhere;
  for (const auto& [path, key] : keys) {
    if (key->name() == name) elsewhere.push_back(path);
  }
  std::string_view guess = closest(name, section.member_names());
  for (const auto& [synonym, meant] : synonyms) {
    if (lower_case(name) == synonym) guess = section.member(meant) ? meant : "";
  }
  if (!guess.empty() && elsewhere.empty()) {
    return fmt::format("Did you mean {}, {}?", in_quotes(guess), section.member(guess)->meaning());
  }
  std::string here = "The keys here are " + listed(section.member_names(), "and") + ".";
  if (elsewhere.empty()) return here;
  return fmt::format("Did you mean {}{}? Check its section and indentation. {}",
                     listed(elsewhere, "or"), blank_spec().member(name) ? ", at the top level" : "",
                     here);
}

}  // namespace undula::input
