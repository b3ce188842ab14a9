#include "reading/read_case.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "formats/text_file.hpp"
#include "input/arrays.hpp"
#include "input/counts.hpp"
#include "input/gis/true_north.hpp"
#include "input/resumed_case.hpp"
#include "input/sections.hpp"
#include "input/survey/survey.hpp"

namespace undula {
namespace input {
namespace {

SolverOptions read_solver(const Entry& section) {
  SolverOptions solver;
  const Entry tolerance = section["tolerance"].or_default(solver.tolerance);
  solver.tolerance = tolerance.number();
  if (solver.tolerance < 1e-12 || solver.tolerance > 0.1) {
    tolerance.refuse("cannot be {}. Give a value from 1e-12 to 0.1.", solver.tolerance);
  }
  solver.max_iterations =
      section["max_iterations"].or_default(solver.max_iterations).integer(1, 1'000'000);
  solver.low_memory = section["low_memory"].or_default("false").word() == "true";
  return solver;
}

/// A survey can take long to read, so a grid whose size does not depend on it is admitted first.
void admit_before_survey(const Entry& case_root, const ReadOptions& options) {
  if (!options.admit || bed_entry(case_root).name() != "file") return;
  Value copy;
  std::vector<std::string> unheard;
  const Entry root = case_root.copied_into(copy).warning_into(unheard);
  for (const std::string label : {"x", "y"}) {
    const Entry range = root["domain"][label];
    const Entry size = root["grid"].either("n" + label, "d" + label);
    if (label == "y" && !range.given() &&
        (!size.given() || (size.name() == "ny" && size.number() == 1)))
      continue;
    if (!size.given() || (!range.given() && size.name()[0] == 'd')) return;
    if (range.given()) continue;
    range.set(0);
    range.wrap(Value::Shape::list);
    range.append(1);
  }
  Grid grid = read_domain(root);
  read_nodes(root, grid);
  options.admit(grid, read_solver(root["solver"]));
}

void read_problem(const Entry& root, const ReadOptions& options, const Arrays& arrays,
                  Value& resumed, Draft& result) {
  Draft& model = result;
  model.site->gravity = root["gravity"].or_default(model.site->gravity).positive();
  model.site->density = root["density"].or_default(model.site->density).positive();
  admit_before_survey(root, options);
  const std::shared_ptr<const Survey> bed_file = open_survey(root);
  model.site->grid = read_domain(root);
  read_map(root, result);
  read_north(root, resumed, result);
  model.site->sides = read_sides(root, model.site->grid);
  if (options.resumed) keep_derived_defaults(root, resumed);
  read_current(root, model);
  result.notes.grid_was_chosen = choose_grid(root, model, bed_file.get(), arrays, resumed);
  read_nodes(root, model.site->grid);
  model.numerics.solver = read_solver(root["solver"]);
  model.numerics.filter_strength =
      root["filter"]["strength"].or_default(model.numerics.filter_strength).non_negative();
  model.numerics.breaking = root["breaking"].or_default("true").word() == "true";
  if (options.admit) options.admit(model.site->grid, model.numerics.solver);
  if (static_cast<double>(model.site->grid.columns()) > limits::surface_nodes) {
    root["grid"].refuse("{} x {} surface nodes are over the limit of {:g}. Use fewer.",
                        model.site->grid.x.n, model.site->grid.y.n, limits::surface_nodes);
  }

  read_arrays(root, arrays, model);
  if (!arrays.depth)
    model.site->depth = read_bathymetry(root, model.site->grid, bed_file.get(), &result.notes.bed);
  result.notes.coast = read_walls(root, model, bed_file.get());
  if (bed_file) {
    // Only now that the shore is traced, so that it stays where the file has it.
    result.notes.bed += smooth_survey(root["bathymetry"]["smoothing"], model.site->grid,
                                      result.notes.coast.min_depth, model.site->depth);
  }
  read_forcing(root, model);
  check_current(root, model);
  const std::vector<WaveSource> measured_motions = read_paddles(root, model);
  read_trains(root, model);
  check_paddles_can_make_waves(root, model);
  model.sea.sources.insert(model.sea.sources.end(), measured_motions.begin(),
                           measured_motions.end());
  read_zone_widths(root, model);
  aim_records(root, model);
  flatten_zones(root, model);
  result.notes.coast.deepening = fit_bed(root, model);
  read_initial_state(root, model);
}

void collect_readings(const Value& node, std::vector<std::string>& readings) {
  if (!node.reading.empty()) {
    readings.push_back(std::filesystem::path(node.text).filename().string() + ": " + node.reading);
  }
  for (const Value& child : node.children) collect_readings(child, readings);
}

void refuse_idle_table_keys(const Value& node) {
  // Reading a table fills in all of its keys, so some without the rest had no table.
  const auto is_for_table = [](const Value& key) {
    return key.shape != Value::Shape::none && is_among(key.name, table_keys);
  };
  const auto count = std::ranges::count_if(node.children, is_for_table);
  if (count > 0 && count < std::ssize(split(table_keys, ' ')) && node.name != "points" &&
      node.name != "columns") {
    const Value& key = *std::ranges::find_if(node.children, is_for_table);
    throw InputError(
        located(key.place, key.name, "has no use, as no table is read here. Remove it."));
  }
  for (const Value& child : node.children) refuse_idle_table_keys(child);
}

Model read_tree(Value& tree, const std::filesystem::path& folder, const ReadOptions& options,
                const Arrays& arrays) {
  Draft result;
  const Entry root(tree, result.warnings, folder);
  root.check_keys();
  check_counts(root);
  check_arrays(root, arrays);
  result.title = root["title"].text();
  Value resumed = options.resumed ? parse_stored_case(*options.resumed) : Value{};
  read_problem(root, options, arrays, resumed, result);
  read_time(root, result, resumed);
  advise_on_forcing(root, result);
  result.output = read_output(root, result, resumed);
  advise_on_resolution(root, result);
  advise_on_seas(root, result);
  advise_on_bed(root, result);
  advise_on_zones(root, result);
  advise_on_wave_makers(root, result);
  if (root["waves"].is_map()) root["waves"].wrap(Value::Shape::list);
  refuse_idle_table_keys(tree);
  collect_readings(tree, result.notes.readings);
  result.resolved_yaml = to_yaml(tree);
  if (options.resumed) require_same_run(tree, *options.resumed, result);
  result.site->grid.ranks = options.ranks;
  result.site->grid.rank = options.rank;
  return std::move(static_cast<Model&>(result));
}

Value parse_tree(const std::string& yaml, const std::string& name) {
  Value tree = parse_document(to_text(yaml, name), {.name = name});
  if (tree.shape == Value::Shape::map) return tree;
  throw InputError(
      name + (tree.shape == Value::Shape::none ? ": is empty" : ": holds no `key: value` lines") +
      ". A case needs at least the sections domain, bathymetry and time, and grid or waves.");
}

}  // namespace
}  // namespace input

Model parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options) {
  return parse_case(yaml, name, options, {});
}

Model parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options,
                 const Arrays& arrays) {
  input::Value tree = input::parse_tree(yaml, name);
  std::string overrides;
  for (const std::string& assignment : options.overrides) {
    input::apply_override(tree, assignment);
    overrides += " --set " + assignment;
  }
  try {
    return input::read_tree(tree, std::filesystem::path(name).parent_path(), options, arrays);
  } catch (const InputError& error) {
    // An override can make a line of the file wrong, as a smaller depth does a wave's height.
    const std::string message = error.what();
    if (overrides.empty() || message.find("--set ") != std::string::npos) throw;
    throw InputError(message + " (The case was read with" + overrides + ".)");
  }
}

Model read_case(const std::filesystem::path& file, const ReadOptions& options) {
  return parse_case(formats::read_bytes(file), file.string(), options);
}

}  // namespace undula
