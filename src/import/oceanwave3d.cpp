#include "import/oceanwave3d.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "base/errors.hpp"
#include "formats/text_file.hpp"
#include "import/companions.hpp"
#include "import/conversion.hpp"
#include "import/frame.hpp"
#include "model/resolution.hpp"

namespace undula::oceanwave3d {
namespace {

namespace fs = std::filesystem;

EnvironmentError cannot_write(const fs::path& path, const std::string& cause) {
  return EnvironmentError(fmt::format("cannot write {}: {}", path.string(), cause));
}

/// A hidden folder beside the case, in which its files are tried before they take their places.
class Stage {
 public:
  explicit Stage(const fs::path& output) : folder_(output.parent_path()) {
    std::string pattern = folder_ / ".undula-import-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw cannot_write(output, std::strerror(errno));
    path_ = pattern;
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

  void write(const fs::path& name, const std::string& text) const {
    std::ofstream file(path_ / name, std::ios::binary);
    file << text;
    file.close();
    if (!file) throw cannot_write(folder_ / name, std::strerror(errno));
  }

  void publish(const fs::path& name) const {
    std::error_code error;
    fs::rename(path_ / name, folder_ / name, error);
    if (error) throw cannot_write(folder_ / name, error.message());
  }

 private:
  fs::path folder_;
  fs::path path_;
};

void require_free(const fs::path& path, const Deck& deck, bool overwrite) {
  std::error_code ignored;
  if (!path.has_filename() || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))) {
    throw InputError(fmt::format("the output '{}' is not a file. Name one, such as -o case.yaml",
                                 path.string()));
  }
  const auto is_same = [&](const fs::path& input) { return fs::equivalent(path, input, ignored); };
  if (std::ranges::any_of(files_of(deck), is_same)) {
    throw InputError(path.string() + " is an input of the old run. Name another case with -o");
  }
  if (!overwrite && fs::exists(fs::symlink_status(path, ignored))) {
    throw InputError(path.string() +
                     " exists. Add --overwrite to replace it, or name another case with -o");
  }
}

/// A grid that cannot be held is refused before a table of its nodes is made.
void admit_grid(const Deck& deck, const ImportRequest& request) {
  if (static_cast<double>(deck.x().nodes) * deck.y().nodes > limits::surface_nodes) {
    deck.refuse(deck.mesh.line, "{} x {} nodes are over the limit of {:g}. Use fewer.",
                deck.x().nodes, deck.y().nodes, limits::surface_nodes);
  }
  if (!request.admit) return;
  const Extent& along = deck.mesh.axes.at(main_axis(deck));
  const Axis across = deck.is_flume() ? Axis{} : Axis{0, deck.y().length, deck.y().nodes};
  request.admit({.x = {0, along.length, along.nodes}, .y = across}, {});
}

/// Reads a draft with the solver's own reader.
class Trial {
 public:
  Trial(const Deck& deck, const Stage& stage) : deck_(deck), stage_(stage) {}

  [[nodiscard]] Model read(const Draft& draft) const {
    for (const Attachment& table : draft.attachments()) stage_.write(table.name, table.text);
    try {
      return parse_case(draft.yaml(), stage_.path() / name);
    } catch (const InputError& error) {
      const auto [line, text] = trace(draft, error.what());
      const bool is_of_waves = line == deck_.steady.line || line == deck_.linear.line;
      if (is_of_waves && !deck_.equations.nonlinear) {
        deck_.refuse(deck_.equations.line,
                     "a linear run has no equal, and the full equations cannot take the waves of "
                     "line {}. If they are too high, lower them and scale the result. {}",
                     line, text);
      }
      deck_.refuse(line, "the case that this makes cannot be run: {}", text);
    }
  }

  /// One of the reader's messages, with the old line that it is about.
  [[nodiscard]] Sourced trace(const Draft& draft, std::string message) const {
    for (const fs::path& folder : {fs::weakly_canonical(stage_.path()), stage_.path()}) {
      const std::string prefix = folder / "";
      for (std::size_t at = 0; (at = message.find(prefix)) != std::string::npos;) {
        message.erase(at, prefix.size());
      }
    }
    for (const Attachment& table : draft.attachments()) {
      if (message.starts_with(table.name)) return {table.line, message};
    }
    const std::size_t end = message.find(": ");
    if (!message.starts_with(name) || end == std::string::npos) return {deck_.start.line, message};
    std::size_t line = 0;
    std::from_chars(&message[name.size() + 1], &message[std::max(end, name.size() + 1)], line);
    return {draft.source_of(line), message.substr(end + 2)};
  }

 private:
  static constexpr std::string_view name = "trial";

  const Deck& deck_;
  const Stage& stage_;
};

Adjustments adjustments_for(const Deck& deck, const Model& imported) {
  const double share = resolution_of(imported).stability_share;
  if (!(share < 1000)) {
    deck.refuse(deck.time.line, "the step is {:.3g} times the longest stable one. Shorten it.",
                share);
  }
  return {.substeps = share > 1 ? static_cast<int>(std::ceil(share / 0.9)) : 1,
          .keeps_shallows = imported.site->has_land()};
}

std::string listing(std::string_view heading, const std::vector<Sourced>& items) {
  if (items.empty()) return {};
  std::string lines = "#\n" + comment(heading);
  for (const auto& [line, text] : items) {
    lines += comment(fmt::format("- line {}: {}", line, text), 2);
  }
  return lines;
}

/// In UTF-8, as the rest of the case is, and quoted for a shell if need be.
std::string shown(const fs::path& file) {
  std::string name = one_line(formats::to_text(file.filename(), file));
  if (name.find_first_of(" !\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return name;
  std::string quoted = "'";
  for (const char c : name) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string header(const ImportRequest& request, const Draft& draft,
                   const std::vector<Sourced>& warnings) {
  return comment(fmt::format("Imported from {}. To run it, and to get the old program's files "
                             "from the result:",
                             shown(request.input))) +
         fmt::format("#   undula run {}\n#   undula-post export {} --format oceanwave3d\n",
                     shown(request.output),
                     shown(fs::path(request.output).replace_extension("h5"))) +
         listing("What is approximated, by the line of the old file:", draft.notes()) +
         listing("Warnings:", warnings) + '\n';
}

std::vector<std::string> located(const Deck& deck, const std::vector<Sourced>& items) {
  std::vector<std::string> messages;
  messages.reserve(items.size());
  for (const auto& [line, text] : items) {
    messages.push_back(fmt::format("{}:{}: {}", deck.file.string(), line, text));
  }
  return messages;
}

}  // namespace

Imported import_case(const ImportRequest& request) {
  const Deck deck = read_deck(request.input);
  check_mesh(deck);
  admit_grid(deck, request);
  const std::string stem = formats::to_text(request.output.stem(), request.output);
  Draft draft = convert(deck, stem, {});
  std::vector<fs::path> files{request.output};
  for (const Attachment& table : draft.attachments()) {
    files.push_back(request.output.parent_path() / table.name);
  }
  for (const fs::path& file : files) require_free(file, deck, request.overwrite);

  const Stage stage(request.output);
  const Trial trial(deck, stage);
  Model imported = trial.read(draft);
  if (const Adjustments needed = adjustments_for(deck, imported); needed != Adjustments{}) {
    draft = convert(deck, stem, needed);
    imported = trial.read(draft);
  }
  if (!deck.equations.nonlinear) admit_linear_run(deck, imported, draft);
  std::vector<Sourced> warnings = draft.warnings();
  for (const std::string& warning : imported.warnings)
    warnings.push_back(trial.trace(draft, warning));

  stage.write(request.output.filename(), header(request, draft, warnings) + draft.yaml());
  // Again, since the trials take time, in which another program may have taken a name.
  for (const fs::path& file : files) require_free(file, deck, request.overwrite);
  std::for_each(files.rbegin(), files.rend(),
                [&](const fs::path& file) { stage.publish(file.filename()); });
  return {files, located(deck, draft.notes()), located(deck, warnings)};
}

}  // namespace undula::oceanwave3d
