// Resolved cases are compared, so that comments, layout and defaults spelled out do not count.
#include <fmt/ranges.h>

#include <map>

#include "base/errors.hpp"
#include "case/spec.hpp"
#include "reading/read_case.hpp"

namespace undula::input {
namespace {

constexpr std::size_t most_listed = 8;

/// A case's values, by their paths as --set takes them.
using Settings = std::map<std::string, Value>;

Settings settings_of(const Value& node, const std::string& path = "") {
  if (node.shape == Value::Shape::scalar) return {{path, node}};
  const bool is_list = node.shape == Value::Shape::list;
  Settings settings;
  Words names;
  for (const Value& child : node.children) {
    const std::string name = is_list ? std::to_string(names.size()) : child.name;
    settings.merge(settings_of(child, join_path(path, name)));
    names.push_back(child.name);
  }
  // The order of named places is that of their values in the result.
  if (node.shape == Value::Shape::map && is_among(node.name, "points columns")) {
    settings[path] = {.text = fmt::to_string(fmt::join(names, ", ")), .place = node.place};
  }
  return settings;
}

/// The number at a path, or NaN if there is none.
double number_at(const Settings& settings, const std::string& path) {
  const auto found = settings.find(path);
  return found == settings.end() ? NAN : plain_number(found->second.text).value_or(NAN);
}

bool is_expression(std::string_view path) {
  return std::ranges::any_of(case_keys(), [&](const std::pair<std::string, const Key*>& row) {
    return row.first == path && row.second->is<Function>();
  });
}

bool means_the_same(std::string_view path, std::string one, std::string other) {
  if (one == other) return true;
  // A default that is computed may end in other digits on another machine.
  const double number = plain_number(one).value_or(NAN);
  const double difference = std::abs(number - plain_number(other).value_or(NAN));
  if (difference <= 1e-12 * std::abs(number)) return true;
  // A file's mean direction may be zero but for rounding.
  if (path.ends_with(".direction") && difference < 1e-9) return true;
  const auto is_space = [](unsigned char letter) { return letter <= ' '; };
  std::erase_if(one, is_space);
  std::erase_if(other, is_space);
  return one == other && is_expression(path);
}

std::vector<std::string> differing_paths(const Settings& before, const Settings& now) {
  Settings either = before;
  either.insert(now.begin(), now.end());
  std::vector<std::string> paths;
  for (const auto& [path, setting] : either) {
    const bool is_in_both = before.contains(path) && now.contains(path);
    if (is_in_both && means_the_same(path, setting.text, now.at(path).text)) continue;
    paths.push_back(path);
  }
  return paths;
}

bool is_hash(std::string_view path) {
  return path.ends_with("sha256");
}

/// The keys of a file's path and hash differ only in their endings.
std::string with_ending(const std::string& path, std::string_view from, std::string_view to) {
  return path.substr(0, path.size() - from.size()).append(to);
}

/// The steps from the start of a run to a time.
double steps_to(const Settings& settings, double time) {
  const double start = settings.contains("time.start") ? number_at(settings, "time.start") : 0;
  return (time - start) / number_at(settings, "time.step");
}

/// Whether `path` is the start or the end of an output's window, and was yet to come after `steps`.
bool is_yet_to_come(const Settings& settings, const std::string& path, double steps) {
  // A deeper path is that of a gauge, which may have either name.
  if (!path.starts_with("output.") || std::ranges::count(path, '.') != 2) return false;
  const double time = number_at(settings, path);
  const double step = steps_to(settings, time);
  if (path.ends_with(".start")) return step - step_slack > steps;
  return path.ends_with(".end") &&
         (time >= number_at(settings, "time.end") || step + step_slack >= steps);
}

/// Whether an earlier release stored the key's section, but had no such key. Its default then
/// describes that run, and so does a key that only settles how an unchanged file is read.
bool is_newer_key(const std::string& path, const Settings& before, const Settings& now) {
  // These come from the files beside a file, which may have appeared since.
  if (path.ends_with(".crs") || path.ends_with(".companion_hash")) return false;
  if (before.contains(path)) return false;
  const std::string section = path.substr(0, path.rfind('.') + 1);
  const auto sibling = before.lower_bound(section);
  if (sibling == before.end() || !sibling->first.starts_with(section)) return false;
  const Value& setting = now.at(path);
  const std::string name = path.substr(section.size());
  // Such a release joined all the rows of a table into one outline.
  if (name == "parts") return !setting.is_default && setting.text == "one";
  return setting.is_default || is_among(name, "skip_rows units convention");
}

/// The paths whose change would make what has been stored untrue of the new case.
std::vector<std::string> conflicts(const Settings& before, const Settings& now, double steps) {
  std::vector<std::string> paths = differing_paths(before, now);
  std::erase_if(paths, [&](const std::string& path) {
    if (path.starts_with("solver.") || path.starts_with("output.checkpoint")) return true;
    if (path == "time.end" || is_newer_key(path, before, now)) return true;
    if (is_yet_to_come(before, path, steps) && is_yet_to_come(now, path, steps)) return true;
    // A file is known by its hash, so it may move.
    if (!path.ends_with("file")) return false;
    const std::string hash = with_ending(path, "file", "sha256");
    return before.contains(hash) && now.contains(hash);
  });
  // A changed file is likely to be the cause of the other differences.
  std::stable_partition(paths.begin(), paths.end(), is_hash);
  return paths;
}

std::string value_at(const Settings& settings, const std::string& path) {
  const auto found = settings.find(path);
  return found == settings.end() ? "not given" : in_quotes(found->second.text);
}

std::string describe(const std::string& path, const Settings& before, const Settings& now,
                     const std::string& place_of_case) {
  if (is_hash(path) && before.contains(path) && now.contains(path)) {
    const std::string key = with_ending(path, "sha256", "file");
    const Value& file = now.at(key);
    return located(file.place, key,
                   fmt::format("{} has changed: its SHA-256 was {}, and is now {}.", file.text,
                               before.at(path).text, now.at(path).text));
  }
  return located(
      now.contains(path) ? now.at(path).place : place_of_case, path,
      fmt::format("was {}, and is now {}.", value_at(before, path), value_at(now, path)));
}

void note_solver_changes(const Settings& before, const Settings& now, double time, Model& result) {
  for (const std::string& path : differing_paths(before, now)) {
    if (!path.starts_with("solver.") || !before.contains(path) || !now.contains(path)) continue;
    const std::string was = fmt::format("was {} until t = {:g} s", before.at(path).text, time);
    result.resolved_yaml += fmt::format("# {} {}.\n", path, was);
    result.warnings.push_back(located(
        now.at(path).place, path,
        fmt::format("{}, and is {} from there on. Restore it to keep one setting throughout.", was,
                    now.at(path).text)));
  }
}

}  // namespace

Value parse_stored_case(const ResumedRun& run) {
  return parse_document(run.yaml, {.name = "the case in " + run.name});
}

std::vector<std::filesystem::path> files_named_in(const std::string& resolved_yaml) {
  std::vector<std::filesystem::path> files;
  for (const auto& [path, setting] : settings_of(parse_stored_case({"", resolved_yaml}))) {
    if (path.ends_with("file")) files.emplace_back(setting.text);
  }
  return files;
}

void require_same_run(const Value& tree, const ResumedRun& run, Model& result) {
  const Settings before = settings_of(parse_stored_case(run));
  const Settings now = settings_of(tree);
  const auto steps = static_cast<double>(run.steps_done);
  if (const auto paths = conflicts(before, now, steps); !paths.empty()) {
    std::string message = fmt::format("cannot resume {}, which is of another case:\n", run.name);
    for (std::size_t n = 0; n < std::min(paths.size(), most_listed); ++n) {
      message += "  " + describe(paths[n], before, now, tree.place) + '\n';
    }
    if (paths.size() > most_listed) {
      message += fmt::format("  and {} more\n", paths.size() - most_listed);
    }
    throw InputError(message +
                     "Only time.end, solver and output.checkpoint may change. Restore the rest, "
                     "name another file with -o, or start again with --overwrite.");
  }
  const double time = result.numerics.time_of(run.steps_done);
  if (result.numerics.steps < run.steps_done) {
    const Value& end = now.at("time.end");
    throw InputError(located(end.place, "time.end",
                             fmt::format("is {} s, and {} has already reached t = {:g} s. Give a "
                                         "later end, or start again with --overwrite.",
                                         end.text, run.name, time)));
  }
  if (run.steps_done == 0) return;
  // The comments in a stored case are the notes of earlier resumes.
  for (const std::string_view line : split(run.yaml, '\n')) {
    if (line.starts_with("# ")) result.resolved_yaml.append(line) += '\n';
  }
  note_solver_changes(before, now, time, result);
}

std::int64_t steps_of_stored_case(const ResumedRun& run) {
  const Settings settings = settings_of(parse_stored_case(run));
  const double steps = std::ceil(steps_to(settings, number_at(settings, "time.end")) - step_slack);
  if (steps >= 1 && steps < 1e18) return static_cast<std::int64_t>(steps);
  throw InputError(
      fmt::format("cannot resume {}: its case has no time.end and time.step", run.name));
}

}  // namespace undula::input
