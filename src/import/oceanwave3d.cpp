// An imported case repeats the old run, but for these faults of OceanWave3D:
//
//   in OceanWave3D                                       here
//   `gridz` 0 is right only if Lz is 1                   the levels span the depth
//   the bed of case 2 is stored in the wrong order       it follows its formula
//   a wave given by its period fails if kh is over 9     it is solved at its depth
//   spectrum 34 takes its heading as radians             degrees; the case notes the old heading
//   the flux acts only at whole steps                    it acts at every stage
//   the ship of pressure 4 is overwritten after t = 0    it keeps its shape
//   a damping zone fails in a basin                      it absorbs
//   the first stage has no vertical velocity             the flow is solved at t = 0
//
// The old zones blend the potential and ours its gradient, so the two differ in their mean level
// and current, which shifts a sea's phases. Their types, exponents and damping coefficients do not
// carry over. Within a quarter of a wavelength of a generating wall our waves are too low. The
// headings of spectrum 34 may differ by one of its bins, 360 / N degrees for N samples.
#include "import/oceanwave3d.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "import/sections.hpp"
#include "model/resolution.hpp"

namespace undula::oceanwave3d {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path) {
  throw EnvironmentError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

/// A hidden folder beside the case, in which its files are tried before they take their places.
struct Stage {
  fs::path path;

  explicit Stage(const fs::path& output) {
    std::string pattern = output.parent_path() / ".undula-import-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) cannot_write(output);
    path = pattern;
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  void write(const fs::path& name, const std::string& text) const {
    std::ofstream file(path / name, std::ios::binary);
    file << text;
    file.close();
    if (!file) cannot_write(path.parent_path() / name);
  }

  void publish(const fs::path& file) const {
    if (std::rename((path / file.filename()).c_str(), file.c_str()) != 0) cannot_write(file);
  }
};

void require_free(const fs::path& path, const Deck& deck, bool overwrite) {
  std::error_code ignored;
  if (!path.has_filename() || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))) {
    throw InputError(fmt::format("the output '{}' is not a file. Name one, such as -o case.yaml",
                                 path.string()));
  }
  for (const std::string& input :
       {deck.file.filename().string(), std::string(restart_file), deck.mesh.depth_file,
        deck.linear ? deck.linear->file : "", deck.flux ? deck.flux->file : ""}) {
    if (!fs::equivalent(path, deck.file.parent_path() / input, ignored)) continue;
    throw InputError(path.string() + " is an input of the old run. Name another case with -o");
  }
  if (!overwrite && fs::exists(fs::symlink_status(path, ignored))) {
    throw InputError(path.string() +
                     " exists. Add --overwrite to replace it, or name another case with -o");
  }
}

/// A grid that cannot be held is refused before a table of its nodes is made.
void admit_grid(const Deck& deck, const ImportRequest& request) {
  if (static_cast<double>(deck.nodes()) > limits::surface_nodes) {
    deck.mesh.refuse("{} x {} nodes are over the limit of {:g}. Use fewer.", deck.x().nodes,
                     deck.y().nodes, limits::surface_nodes);
  }
  const Axis across = deck.is_flume() ? Axis{} : Axis{0, deck.y().length, deck.y().nodes};
  request.admit({.x = {0, deck.along().length, deck.along().nodes}, .y = across}, {});
}

/// Cases 13 and 14 are standing waves that SWENSE splits, and are the same without it.
void check_swense(const Deck& deck, Draft& draft) {
  if (deck.start.setting == Setting::swense_basin_mode ||
      deck.start.setting == Setting::swense_standing_wave) {
    draft.note(deck.start,
               "The whole standing wave is computed from its initial surface, and "
               "not split by SWENSE into an incident and a scattered part.");
  } else if (deck.swense.value != 0) {
    deck.swense.refuse(
        "SWENSE has no equal. Set its first value to 0, and make the incident wave in a "
        "relaxation zone, with its `generate` 1 and `wave` 1 on line {}.",
        deck.start.line);
  }
}

/// Writes every section that it can, so that one InputError has a line for each that has no equal.
Draft convert(const Deck& deck, Draft draft) {
  std::string refusals;
  const auto attempt = [&](void (*section)(const Deck&, Draft&)) {
    try {
      section(deck, draft);
      return true;
    } catch (const InputError& error) {
      if (!holds(refusals, error.what())) refusals += fmt::format("\n{}", error.what());
      return false;
    }
  };
  const std::string& title = deck.in.title();
  if (!title.empty()) draft.put({deck.start.file, 1}, "title: {}", yaml_text(title));
  attempt(check_swense);
  const bool has_clock = attempt(set_clock);
  attempt(write_grid);
  const bool has_bed = attempt(write_bed);
  const bool has_zones = attempt(find_zones);
  if (has_clock && has_zones) attempt(write_waves);
  if (has_bed) attempt(write_current);
  attempt(write_boundaries);
  attempt(write_pressure);
  if (has_zones) attempt(write_initial_surface);
  write_time(deck, draft);
  write_dissipation(deck, draft);
  if (has_clock) attempt(write_outputs);
  if (!refusals.empty()) throw InputError(refusals.substr(1));
  return draft;
}

/// The reader's messages call a draft by this name.
constexpr std::string_view trial_name = "trial";

/// Traces one of the reader's messages back to the old line that it is about.
Sourced trace(std::string message, const Deck& deck, const Draft& draft, const Stage& stage) {
  for (const fs::path& folder : {fs::weakly_canonical(stage.path), stage.path}) {
    const std::string prefix = folder / "";
    for (std::size_t at = 0; (at = message.find(prefix)) != std::string::npos;) {
      message.erase(at, prefix.size());
    }
  }
  for (const Attachment& table : draft.attachments) {
    if (message.starts_with(table.name)) return {Source(table), message};
  }
  const std::size_t end = message.find(": ");
  if (!message.starts_with(trial_name) || end == std::string::npos) return {deck.start, message};
  const std::size_t line = std::strtoul(&message[trial_name.size() + 1], nullptr, 10);
  return {draft.sources[std::clamp<std::size_t>(line, 1, draft.sources.size()) - 1],
          message.substr(end + 2)};
}

/// Reads a draft with the solver's own reader.
Model try_draft(const Deck& deck, const Draft& draft, const Stage& stage) {
  for (const Attachment& table : draft.attachments) stage.write(table.name, table.text);
  try {
    return parse_case(draft.yaml, stage.path / trial_name);
  } catch (const InputError& error) {
    const Sourced cause = trace(error.what(), deck, draft, stage);
    const bool is_of_waves =
        cause.line == deck.steady.line || (deck.linear && cause.line == deck.linear->line);
    if (is_of_waves && !deck.equations.nonlinear) {
      deck.equations.refuse(
          "a linear run has no equal, and the full equations cannot take the waves of "
          "line {}. If they are too high, lower them and scale the result. {}",
          cause.line, cause.text);
    }
    cause.refuse("the case that this makes cannot be run: {}", cause.text);
  }
}

/// Returns the number of stable steps into which an old one must be divided.
int substeps_for(const Deck& deck, const Model& model) {
  const double share = resolution_of(model).stability_share;
  if (share < 1000) return share > 1 ? static_cast<int>(std::ceil(share / 0.9)) : 1;
  deck.time.refuse("the step is {:.3g} times the longest stable one. Shorten it.", share);
}

std::string listing(std::string_view heading, const std::vector<Sourced>& items) {
  if (items.empty()) return {};
  std::string lines = "#\n" + comment(heading);
  for (const Sourced& item : items) {
    lines += comment(fmt::format("- line {}: {}", item.line, item.text), 2);
  }
  return lines;
}

/// Writes a file's name in UTF-8, as the rest of the case is, and quotes it for a shell if need be.
std::string shown(const fs::path& file) {
  std::string name = one_line(formats::to_text(file.filename(), file));
  if (name.find_first_of(" !\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return name;
  return fmt::format("'{}'", replace_matches(name, "'", R"('\'')"));
}

std::string header(const ImportRequest& request, const Draft& draft) {
  return comment(fmt::format("Imported from {}. To run it, and to get the old program's files "
                             "from the result:",
                             shown(request.input))) +
         fmt::format("#   undula run {}\n#   undula-post export {} --format oceanwave3d\n",
                     shown(request.output),
                     shown(fs::path(request.output).replace_extension("h5"))) +
         listing("What is approximated, by the line of the old file:", draft.notes) +
         listing("Warnings:", draft.warnings) + '\n';
}

std::vector<std::string> located(const std::vector<Sourced>& items) {
  std::vector<std::string> messages;
  messages.reserve(items.size());
  for (const Sourced& item : items) {
    messages.push_back(fmt::format("{}:{}: {}", item.file, item.line, item.text));
  }
  return messages;
}

}  // namespace

Imported import_case(const ImportRequest& request) {
  const Deck deck{request.input};
  check_mesh(deck);
  admit_grid(deck, request);
  const std::string stem = formats::to_text(request.output.stem(), request.output);
  Draft draft = convert(deck, {stem});
  std::vector<fs::path> files{request.output};
  for (const Attachment& table : draft.attachments) {
    files.push_back(request.output.parent_path() / table.name);
  }
  for (const fs::path& file : files) require_free(file, deck, request.overwrite);

  const Stage stage(request.output);
  Model model = try_draft(deck, draft, stage);
  if (const int substeps = substeps_for(deck, model); substeps > 1 || model.site->has_land()) {
    draft = convert(deck, {stem, substeps, model.site->has_land()});
    model = try_draft(deck, draft, stage);
  }
  if (!deck.equations.nonlinear) admit_linear_run(deck, model, draft);
  for (const std::string& warning : model.warnings)
    draft.warnings.push_back(trace(warning, deck, draft, stage));
  std::ranges::stable_sort(draft.notes, {}, &Sourced::line);

  stage.write(request.output.filename(), header(request, draft) + draft.yaml);
  // The trials take time, in which another program may have taken a name.
  for (const fs::path& file : files) require_free(file, deck, request.overwrite);
  std::for_each(files.rbegin(), files.rend(), [&](const fs::path& file) { stage.publish(file); });
  return {files, located(draft.notes), located(draft.warnings)};
}

}  // namespace undula::oceanwave3d
