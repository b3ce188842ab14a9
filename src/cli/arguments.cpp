// The options of every command.
#include <CLI/CLI.hpp>

#include "base/limits.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"

namespace undula {
namespace {

/// Adds an option whose value the help calls `value_name`.
template <class Value>
CLI::Option* add(CLI::App* command, const char* name, const char* value_name, Value& value,
                 const char* description) {
  return command->add_option(name, value, description)->option_text(value_name);
}

/// CLI11's own check would answer a wrong count with the limits of an int.
void add_count(CLI::App* command, const char* name, int& count, int most, const char* description) {
  add(command, name, "N", count, description)->check([most](const std::string& text) {
    const bool is_count = find_match(text, R"(^[1-9]\d{0,8}$)") && std::stoi(text) <= most;
    return is_count ? "" : "'" + text + "' is not a whole number from 1 to " + std::to_string(most);
  });
}

/// Adds the options of every command that computes.
void add_settings(CLI::App* command, Arguments& arguments) {
  add(command, "--set", "key.path=value", arguments.source.overrides,
      "Change one key of the case; may be repeated")
      ->allow_extra_args(false);
  add(command, "--device", "auto|cpu|cuda", arguments.device,
      "Where to compute; auto, the default, takes a GPU if there is one")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  add_count(command, "--threads", arguments.threads, most_threads,
            "Threads on the CPU (default: all)");
}

void add_case(CLI::App* command, Arguments& arguments, const char* output_description) {
  add(command, "-o,--output", "FILE.h5", arguments.output, output_description)
      ->check([](const std::string& name) { return name.empty() ? "the name is empty" : ""; });
  command->add_flag("--overwrite", arguments.overwrite, "Replace that file if it exists");
  add(command, "CASE", " ", arguments.source.file, "The case file, in YAML")->required();
  add_count(command, "--member", arguments.member, limits::members,
            "Take only this member of the case's study, counted from 1");
  add_settings(command, arguments);
}

void add_init(CLI::App* init, Arguments& arguments) {
  add(init, "EXAMPLE", " ", arguments.example, "Its name; with none, they are listed");
  add(init, "-o,--output", "CASE.yaml", arguments.output,
      "The new case file (default: EXAMPLE.yaml)")
      ->needs("EXAMPLE");
}

void add_import(CLI::App* command, Arguments& arguments) {
  command->add_option("FORMAT", "The program: oceanwave3d")
      ->required()
      ->check(CLI::IsMember({"oceanwave3d"}, CLI::ignore_case))
      ->option_text(" ");
  add(command, "INPUT", " ", arguments.source.file,
      "Its input file, with those that it names beside it")
      ->required();
  add(command, "-o,--output", "CASE.yaml", arguments.output,
      "The new case file (default: case.yaml)");
  command->add_flag("--overwrite", arguments.overwrite,
                    "Replace that file and its tables if they exist");
}

void add_run(CLI::App* run, Arguments& arguments) {
  add_case(run, arguments,
           "The result file, or a study's folder (default: the case's name, in this folder)");
  run->add_flag("--resume", arguments.resume,
                "Go on from that file's checkpoint, or else start from the beginning")
      ->excludes("--overwrite");
  run->add_flag("-q,--quiet", arguments.quiet, "Print only warnings and errors");
}

void add_bench(CLI::App* bench, Arguments& arguments) {
  constexpr int most = 100'000'000;
  add(bench, "--case", "swell|coast|harbour|batch", arguments.benchmarks,
      "Run only this benchmark; may be repeated")
      ->check(CLI::IsMember({"swell", "coast", "harbour", "batch"}));
  add_count(bench, "--size", arguments.nx, most,
            "Nodes along x (default: 1024 on a GPU, 256 on a CPU)");
  add_count(bench, "--ny", arguments.ny, most,
            "Nodes along y (default: as along x); 1 makes a flume");
  add_count(bench, "--members", arguments.members, limits::members,
            "Cases in the batch (default: 256 on a GPU, 16 on a CPU)");
  add_count(bench, "--steps", arguments.steps, most, "Steps to time (default: 200)");
  add_settings(bench, arguments);
  add(bench, "-o,--output", "FILE", arguments.output,
      "Also write 100 gauges each step and a snapshot every 40 to this new file, then remove it");
  bench->add_flag("--json", arguments.json, "Print the results as JSON");
  bench->add_flag("--profile", arguments.profile, "Also time each kernel");
}

/// Returns the command line that resumes a run: what was typed, with --resume, quoted for a shell.
std::string resume_command(std::vector<std::string> words, const Arguments& arguments) {
  std::erase(words, "--overwrite");
  if (!arguments.resume) words.insert(std::ranges::find(words, "--"), "--resume");
  const Ranks& ranks = *arguments.ranks;
  std::string command = ranks.is_alone() ? "" : " mpirun -n " + std::to_string(ranks.count());
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && !find_match(word, R"([^-\w+=./:,@%])");
    command += is_plain ? ' ' + word : " '" + replace_matches(word, "'", R"('\'')") + "'";
  }
  return command.substr(1);
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words, Ranks& ranks) {
  Arguments arguments{{.ranks = &ranks}};
  CLI::App app("Fully nonlinear water waves in three dimensions, on a GPU or a CPU.", "undula");
  app.set_version_flag("--version", "undula " + std::string(program_version()));
  app.require_subcommand(0, 1);
  add_init(app.add_subcommand("init", "Write a commented case to start from"), arguments);
  add_import(app.add_subcommand("import", "Write a case from another program's input"), arguments);
  add_run(app.add_subcommand("run", "Run a case"), arguments);
  add_case(app.add_subcommand("check",
                              "Validate a case and report its resolution, memory and output size"),
           arguments, "Also write the bed and the case, as a result with no time steps");
  // Its options and its help are those of undula-post.
  app.add_subcommand("converge", "Run a case on three grids, and find the error of its numbers")
      ->prefix_command()
      ->set_help_flag();
  add_bench(app.add_subcommand("bench", "Time the benchmarks"), arguments);
  app.add_subcommand("info", "Show the version, build and devices");
  app.add_subcommand("schema", "Print a JSON Schema of case files, for editors");

  std::string mistake;
  try {
    app.parse(count, words);
    if (app.get_subcommands().empty()) mistake = "a command is required";
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    mistake = error.what();
  }
  for (const CLI::App* command : app.get_subcommands()) arguments.command = command->get_name();
  arguments.words = {words, words + count};
  arguments.resume_command = resume_command(arguments.words, arguments);
  if (mistake.empty()) return arguments;
  throw InputError(mistake + (arguments.command.empty()
                                  ? "\nThe commands are init, import, run, check, converge, bench, "
                                    "info and schema; see undula --help"
                                  : "\nSee undula " + arguments.command + " --help"));
}

}  // namespace undula
