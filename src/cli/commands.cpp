// The commands init, import, run, check, bench, info and schema.
#include <fmt/format.h>

#include <cctype>
#include <iostream>
#include <utility>

#include "base/errors.hpp"
#include "base/words.hpp"
#include "case/schema.hpp"
#include "cli/bench.hpp"
#include "cli/examples.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/signals.hpp"
#include "import/oceanwave3d.hpp"
#include "simulation/job.hpp"
#include "store/checkpoint_file.hpp"
#include "store/remains.hpp"

namespace undula {
namespace {

JobRequest request_of(const Arguments& arguments, Ranks& ranks = Ranks::alone()) {
  const std::string launcher = ranks.is_alone() ? "" : fmt::format("mpirun -n {} ", ranks.count());
  return {.source = {.file = arguments.case_file, .overrides = arguments.overrides},
          .output = arguments.output,
          .device = arguments.device,
          .threads = arguments.threads,
          .overwrite = arguments.overwrite,
          .resume = arguments.resume,
          .resume_command = launcher + resume_command(arguments),
          .ranks = &ranks};
}

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
}

/// Tells the user some news. A quiet run gives it as a warning.
void tell(const Arguments& arguments, std::string news) {
  if (arguments.quiet) return warn({news});
  news.front() = static_cast<char>(std::toupper(news.front()));
  std::cerr << news << ".\n";
}

RunSummary run_with_progress(const Arguments& arguments, const Job& job) {
  ProgressDisplay display(job.setup().numerics.steps);
  bool is_under_way = false;
  return job.run([&](const Progress& progress) {
    if (!std::exchange(is_under_way, true) && job.has_checkpoint() && !arguments.quiet) {
      std::cerr << fmt::format("Resuming at t = {:g} s, step {}.\n", progress.time, progress.step);
    }
    if (!progress.warning.empty()) {
      display.wipe();
      warn({progress.warning});
    }
    if (!arguments.quiet) display.update(progress);
    return stop_signal() == 0;
  });
}

/// Reports on a run that has ended, and returns the exit status.
int conclude(const Arguments& arguments, const Job& job, const RunSummary& summary) {
  const bool interrupted = summary.status == Status::interrupted;
  if (!arguments.quiet) {
    std::cerr << describe_run(job.setup(), summary, job.output());
  } else if (interrupted) {
    warn({job.describe_interruption(summary)});
  }
  warn(summary.warnings);
  if (!interrupted) return 0;
  const std::string way = job.how_to_resume(Job::Stop::signal);
  if (!way.empty()) std::cerr << way << '\n';
  return 128 + static_cast<int>(job.device().ranks->largest(stop_signal()));
}

int run(const Arguments& arguments, Ranks& ranks) {
  const Job job(request_of(arguments, ranks));
  if (job.is_already_done()) {
    if (!arguments.quiet) {
      std::cerr << job.output().string()
                << " is already complete. A later time.end would extend it.\n";
    }
    return 0;
  }
  catch_stop_signals();
  if (!arguments.quiet) {
    std::cerr << describe_case(job.setup(), job.device(), MemoryBudget(job.setup(), job.device()));
  }
  warn(job.setup().warnings);
  if (const auto news = job.fresh_start()) tell(arguments, *news);
  return conclude(arguments, job, run_with_progress(arguments, job));
}

/// A case is often prepared on a smaller machine than it is run on, so a grid that would not fit
/// here is only a warning, as long as the case itself can be read.
auto admit_if_readable(const Device& device) {
  return [&device](const Grid& grid, const SolverOptions& solver) {
    const MemoryBudget memory(grid, solver, device);
    if (!memory.case_fits()) throw EnvironmentError(memory.shortfall().value());
  };
}

void check(const Arguments& arguments, const Device& device) {
  if (!arguments.output.empty()) choose_destination(request_of(arguments)).require_writable();
  Model model = read_case(arguments.case_file, {.overrides = arguments.overrides,
                                                .admit = admit_if_readable(device),
                                                .ranks = device.ranks->count(),
                                                .rank = device.ranks->rank()});
  const MemoryBudget memory(model, device);
  if (const auto lack = memory.shortfall()) model.warnings.push_back(*lack);
  if (const auto gpu = gpu_passed_over(arguments.device, device)) model.warnings.push_back(*gpu);
  std::cout << describe_case(model, device, memory) << std::flush;
  warn(model.warnings);
  if (!arguments.output.empty()) {
    const Destination destination = choose_destination(request_of(arguments)).locked();
    destination.require_writable();
    spare_inputs(model, destination);
    if (const auto news = describe_remains(destination)) tell(arguments, *news);
    keep_remains(destination);
    store_checked(model, device, destination);
    remove_checkpoint(destination);
  }
  std::cout << arguments.case_file << " is valid"
            << (model.warnings.empty() ? ".\n" : ", but see the warnings.\n");
}

void bench(const Arguments& arguments, const Device& device) {
  if (const auto gpu = gpu_passed_over(arguments.device, device)) warn({*gpu});
  run_bench(arguments, device);
}

void import_case(const Arguments& arguments) {
  const Device device = choose_device("cpu", 0, Ranks::alone());
  const oceanwave3d::Imported imported =
      oceanwave3d::import_case({.input = arguments.case_file,
                                .output = arguments.output.empty() ? "case.yaml" : arguments.output,
                                .overwrite = arguments.overwrite,
                                .admit = admit_if_readable(device)});
  for (const std::string& note : imported.approximations) std::cerr << "note: " << note << '\n';
  warn(imported.warnings);
  Words names;
  for (const auto& file : imported.files) names.emplace_back(file.native());
  std::cerr << fmt::format(
      "Wrote {}. Read the case, then try `undula check` and `undula run` on it.\n",
      listed(names, "and"));
}

}  // namespace

int execute(const Arguments& arguments, Ranks& ranks) {
  const std::string& command = arguments.command;
  if (command == "run") return run(arguments, ranks);
  if (command == "check" || command == "bench") {
    const Device device = choose_device(arguments.device, arguments.threads, ranks);
    if (command == "check") ranks.on_first([&] { check(arguments, device); });
    if (command == "bench") bench(arguments, device);
  }
  if (command == "init") ranks.on_first([&] { init_example(arguments.example, arguments.output); });
  if (command == "import") ranks.on_first([&] { import_case(arguments); });
  if (command == "info") std::cout << describe_program();
  if (command == "schema") std::cout << input::case_schema();
  return 0;
}

}  // namespace undula
