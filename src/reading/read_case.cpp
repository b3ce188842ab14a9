// Reading goes one way: YAML to a typed description, that and its files to a model, and advice on
// the finished model.
#include "reading/read_case.hpp"

#include <fmt/ranges.h>

#include "advice/advice.hpp"
#include "base/errors.hpp"
#include "case/spec.hpp"
#include "formats/file.hpp"
#include "grid/split.hpp"

namespace undula {
namespace input {
namespace {

/// Collects how each file was read, in the order in which the case names them.
void account_for_files(const Key& key, std::vector<std::string>& readings) {
  // Reading a table fills in all of its keys, so some without the rest had no table.
  const auto is_filled = [&](std::string_view name) { return key.member(name)->has_value(); };
  if (key.is<TableSection>() && !std::ranges::all_of(split(table_keys, ' '), is_filled)) {
    refuse_keys(key, table_keys, "has no use, as no table is read here");
  }
  if (const auto* file = dynamic_cast<const File*>(&key); file && !file->reading.empty()) {
    const std::filesystem::path path = file->resolved().text;
    readings.push_back(path.filename().string() + ": " + file->reading);
  }
  if (key.pattern() != nullptr) {
    for (const Key* item : key.members()) account_for_files(*item, readings);
  } else if (key.is<Section>() && key.written() != nullptr) {
    for (const Value& child : key.written()->children) {
      account_for_files(*key.member(child.name), readings);
    }
  }
}

/// The solver skips land, but the surface's own kernels do not.
void share_among_ranks(Site& site, const ReadOptions& options) {
  constexpr double work_on_land = 0.3;
  Grid& grid = site.grid;
  grid.ranks = options.ranks;
  grid.rank = options.rank;
  if (!site.has_fixed_ground()) return;
  grid.split = std::make_shared<const Split>(split_by_work(grid, [&](int i, int j) {
    return site.is_under_still_water(grid.index(i, j)) ? 1 : work_on_land;
  }));
}

Model read_document(Value document, const std::filesystem::path& folder, const ReadOptions& options,
                    const Arrays& arrays) {
  Spec spec(std::move(document), folder,
            options.resumed ? parse_stored_case(*options.resumed) : Value{});
  Model model = set_up(spec, arrays, options.admit,
                       options.resumed ? options.resumed->depth : std::span<const double>(),
                       options.member ? options.member->common.get() : nullptr);
  account_for_files(spec, model.notes.readings);

  for (const auto& [key, message] : advise(model)) spec.find(key).warn("{}", message);
  model.warnings = std::move(spec.warnings);

  const Value resolved = spec.resolved();
  model.resolved_yaml = to_yaml(resolved);
  if (options.resumed) require_same_run(resolved, *options.resumed, model);
  add_layers(model);
  if (options.ranks > 1) share_among_ranks(model.own_site(), options);
  return model;
}

bool is_study(const Value& key) {
  return key.name == "study" && (key.shape != Value::Shape::none || key.text.empty());
}

/// Each further random train takes other seeds, so that its phases are its own.
void set_seeds(Value& document, const Member& member) {
  constexpr int between_trains = 1'000'000;
  std::vector<std::string> paths;
  Spec spec(document, {});
  for (TrainSpec& train : spec.waves.items()) {
    if (is_among(train.type_name(), train.seed.rules().types))
      paths.push_back(fmt::format("waves.{}.seed", train.name()));
  }
  if (paths.empty()) {
    throw InputError(located(member.seeds_place, "study.seeds",
                             "has no use, as the waves are not random. Remove it."));
  }
  for (std::size_t n = 0; n < paths.size(); ++n) {
    apply_setting(document, {paths[n],
                             {.shape = Value::Shape::scalar,
                              .text = std::to_string(member.seed + n * between_trains),
                              .place = member.seeds_place}});
  }
}

Value document_for(const std::string& yaml, const std::string& name, const ReadOptions& options) {
  Value document = document_of(yaml, name, options.overrides);
  if (options.member) return case_of(std::move(document), *options.member);
  const auto study = std::ranges::find_if(document.children, is_study);
  if (study == document.children.end()) return document;
  throw InputError(located(study->place, "study",
                           "makes many cases, where one is needed. Run it with `undula run`, or "
                           "set it to null and give one member's keys."));
}

}  // namespace

Value document_of(const std::string& yaml, const std::string& name,
                  const std::vector<std::string>& overrides) {
  Value tree = parse_document(formats::to_text(yaml, name), {.name = name});
  if (tree.shape != Value::Shape::map) {
    throw InputError(fmt::format(
        "{}: {}. A case needs at least the sections domain, bathymetry and time, and grid or "
        "waves.",
        name, tree.shape == Value::Shape::none ? "is empty" : "holds no `key: value` lines"));
  }
  for (const std::string& one : overrides) apply_override(tree, formats::to_text(one, "--set"));
  return tree;
}

bool has_study(const Value& document) {
  return std::ranges::any_of(document.children, is_study);
}

Value case_of(Value document, const Member& member) {
  std::erase_if(document.children, is_study);
  for (const Setting& setting : member.settings) apply_setting(document, setting);
  if (member.seed > 0) set_seeds(document, member);
  return document;
}

}  // namespace input

CommonChoices choices_of(const std::string& yaml, const std::string& name,
                         const ReadOptions& options) {
  input::Spec spec(input::document_for(yaml, name, options),
                   std::filesystem::path(name).parent_path());
  return input::own_choices(spec, options.admit);
}

Model parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options,
                 const Arrays& arrays) {
  input::Value document = input::document_for(yaml, name, options);
  try {
    return input::read_document(std::move(document), std::filesystem::path(name).parent_path(),
                                options, arrays);
  } catch (const InputError& error) {
    // An override can make a line of the file wrong, as a smaller depth does a wave's height.
    if (options.overrides.empty() || holds(error.what(), "--set ")) throw;
    throw InputError(fmt::format("{} (The case was read with --set {}.)", error.what(),
                                 fmt::join(options.overrides, " --set ")));
  }
}

Model read_case(const std::filesystem::path& file, const ReadOptions& options) {
  return parse_case(formats::read_bytes(file), file.string(), options);
}

}  // namespace undula
