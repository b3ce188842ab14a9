#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/errors.hpp"
#include "simulation/job.hpp"
#include "store/result.hpp"

namespace undula {
namespace {

using Command = Arguments::Command;

/// CLI11's own check would answer a wrong value with the limits of an int.
CLI::Validator count_up_to(int most) {
  const auto complaint = [most](const std::string& text) -> std::string {
    const bool is_number = !text.empty() && text.size() < 10 && text.front() != '0' &&
                           text.find_first_not_of("0123456789") == std::string::npos;
    if (is_number && std::stoi(text) <= most) return {};
    return "'" + text + "' is not a whole number from 1 to " + std::to_string(most);
  };
  return {complaint, ""};
}

CLI::App& add_command(CLI::App& app, Arguments& arguments, Command command, const char* name,
                      const char* description) {
  return *app.add_subcommand(name, description)->callback([&arguments, command] {
    arguments.command = command;
  });
}

void add_device(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--device", arguments.device,
                  "Where to compute; auto, the default, takes a GPU if there is one")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->option_text("auto|cpu|cuda");
  command.add_option("--threads", arguments.threads, "Threads on the CPU (default: all)")
      ->check(count_up_to(most_threads))
      ->option_text("N");
}

void add_overrides(CLI::App& command, std::vector<std::string>& overrides) {
  command.add_option("--set", overrides, "Change one key of the case; may be repeated")
      ->allow_extra_args(false)
      ->option_text("key.path=value");
}

void add_case(CLI::App& command, Arguments& arguments) {
  command.add_option("CASE", arguments.case_file, "The case file, in YAML")
      ->required()
      ->option_text(" ");
  add_overrides(command, arguments.overrides);
  add_device(command, arguments);
}

void add_output(CLI::App& command, Arguments& arguments, const char* description) {
  command.add_option("-o,--output", arguments.output, description)
      ->check([](const std::string& name) { return name.empty() ? "the name is empty" : ""; })
      ->option_text("FILE.h5");
  command.add_flag("--overwrite", arguments.overwrite, "Replace that file if it exists");
}

void add_init(CLI::App& app, Arguments& arguments) {
  CLI::App& init =
      add_command(app, arguments, Command::init, "init", "Write a commented case to start from");
  CLI::Option* example =
      init.add_option("EXAMPLE", arguments.example, "Its name; with none, they are listed")
          ->option_text(" ");
  init.add_option("-o,--output", arguments.output, "The new case file (default: EXAMPLE.yaml)")
      ->needs(example)
      ->option_text("CASE.yaml");
}

void add_import(CLI::App& app, Arguments& arguments) {
  CLI::App& command = add_command(app, arguments, Command::import_case, "import",
                                  "Write a case from another program's input");
  command.add_option("FORMAT", "The program: oceanwave3d")
      ->required()
      ->check(CLI::IsMember({"oceanwave3d"}, CLI::ignore_case))
      ->option_text(" ");
  command
      .add_option("INPUT", arguments.case_file,
                  "Its input file, with those that it names beside it")
      ->required()
      ->option_text(" ");
  command.add_option("-o,--output", arguments.output, "The new case file (default: case.yaml)")
      ->option_text("CASE.yaml");
  command.add_flag("--overwrite", arguments.overwrite,
                   "Replace that file and its tables if they exist");
}

void add_check(CLI::App& app, Arguments& arguments) {
  CLI::App& check =
      add_command(app, arguments, Command::check, "check",
                  "Validate a case and report its resolution, memory and output size");
  add_output(check, arguments, "Also write the bed and the case, as a result with no time steps");
  add_case(check, arguments);
}

void add_run(CLI::App& app, Arguments& arguments) {
  CLI::App& run = add_command(app, arguments, Command::run, "run", "Run a case");
  add_output(run, arguments, "The result file (default: the case's name with .h5, in this folder)");
  add_case(run, arguments);
  run.add_flag("--resume", arguments.resume,
               "Go on from that file's checkpoint, or else start from the beginning")
      ->excludes("--overwrite");
  run.add_flag("-q,--quiet", arguments.quiet, "Print only warnings and errors");
}

void add_bench(CLI::App& app, Arguments& arguments) {
  constexpr int most_nodes = 100'000'000;
  BenchOptions& options = arguments.bench;
  CLI::App& bench = add_command(app, arguments, Command::bench, "bench", "Time the benchmarks");
  bench.add_option("--case", options.cases, "Run only this benchmark; may be repeated")
      ->check(CLI::IsMember({"swell", "coast", "harbour"}))
      ->option_text("swell|coast|harbour");
  bench.add_option("--size", options.nx, "Nodes along x (default: 1024 on a GPU, 256 on a CPU)")
      ->check(count_up_to(most_nodes))
      ->option_text("N");
  bench.add_option("--ny", options.ny, "Nodes along y (default: as along x); 1 makes a flume")
      ->check(count_up_to(most_nodes))
      ->option_text("N");
  bench.add_option("--steps", options.steps, "Steps to time (default: 200)")
      ->check(count_up_to(100'000'000))
      ->option_text("N");
  add_overrides(bench, options.overrides);
  add_device(bench, arguments);
  bench
      .add_option("-o,--output", options.output,
                  "Also write 100 gauges each step and a snapshot every 40 to this new file, then "
                  "remove it")
      ->option_text("FILE");
  bench.add_flag("--json", options.json, "Print the results as JSON");
  bench.add_flag("--profile", options.profile, "Also time each kernel");
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  arguments.words.assign(words, words + count);
  CLI::App app("Fully nonlinear water waves in three dimensions, on a GPU or a CPU.", "undula");
  app.set_version_flag("--version", "undula " + std::string(program_version()));
  app.require_subcommand(0, 1);
  add_init(app, arguments);
  add_import(app, arguments);
  add_run(app, arguments);
  add_check(app, arguments);
  add_bench(app, arguments);
  add_command(app, arguments, Command::info, "info", "Show the version, build and devices");
  add_command(app, arguments, Command::schema, "schema",
              "Print a JSON Schema of case files, for editors");

  std::string mistake;
  try {
    app.parse(count, words);
    if (!app.get_subcommands().empty()) return arguments;
    mistake = "a command is required";
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    mistake = error.what();
  }
  const auto commands = app.get_subcommands();
  throw InputError(mistake + (commands.empty()
                                  ? "\nThe commands are init, import, run, check, bench, info and "
                                    "schema; see undula --help"
                                  : "\nSee undula " + commands.front()->get_name() + " --help"));
}

}  // namespace undula
