// The commands, and the exit status in which they end.
#include <fmt/format.h>
#include <malloc.h>

#include <cctype>
#include <cstdio>

#include "base/memory_limit.hpp"
#include "base/words.hpp"
#include "case/spec.hpp"
#include "cli/commands.hpp"
#include "formats/file.hpp"
#include "import/oceanwave3d.hpp"
#include "simulation/corrections.hpp"
#include "store/checkpoint_file.hpp"

namespace undula {
namespace {

/// Tells the user some news. A quiet run gives it as a warning.
void tell(const Arguments& arguments, std::string news) {
  if (arguments.quiet) return warn({news});
  news.front() = static_cast<char>(std::toupper(news.front()));
  std::cerr << news << ".\n";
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

/// Reads the case file, only once since it may be a pipe, and gives its study if it has one.
std::optional<Study> open_case(Arguments& arguments) {
  CaseSource& source = arguments.source;
  source.text = formats::read_bytes(source.file);
  std::optional<Study> study = Study::of(*source.text, source.file.string(), source.overrides);
  if (study || arguments.member == 0) return study;
  throw InputError(source.file.string() + " has no study, and so no members. Leave out --member");
}

int run(Arguments arguments) {
  std::optional<Study> study;
  arguments.ranks->together([&] { study = open_case(arguments); });
  if (study) return run_study(arguments, *study);
  const Job job(arguments);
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
  return conclude(arguments, job, run_with_progress(job, arguments.quiet));
}

/// A case is often prepared on a smaller machine than it is run on, so a grid that would not fit
/// here is only a warning, as long as the case itself can be read.
auto admit_if_readable(const Device& device) {
  return [&device](const Grid& grid, const SolverOptions& solver) {
    const MemoryBudget memory(grid, solver, device);
    if (!memory.case_fits()) throw EnvironmentError(memory.shortfall().value());
  };
}

void check(Arguments arguments, Device device) {
  if (const std::optional<Study> study = open_case(arguments)) {
    device = for_one_rank(device);
    arguments = member_to_check(arguments, *study, admit_if_readable(device));
  }
  if (!arguments.output.empty()) choose_destination(arguments).require_writable();
  const CaseSource& source = arguments.source;
  Model model = parse_case(source.text.value(), source.file.string(),
                           {.overrides = source.overrides,
                            .admit = admit_if_readable(device),
                            .ranks = arguments.ranks->count(),
                            .rank = arguments.ranks->rank(),
                            .member = source.member});
  correct_wave_makers(model, arguments.tell);
  const MemoryBudget memory(model, device);
  if (const auto lack = memory.shortfall()) model.warnings.push_back(*lack);
  if (const auto gpu = gpu_passed_over(arguments.device, device)) model.warnings.push_back(*gpu);
  std::cout << describe_case(model, device, memory) << std::flush;
  warn(model.warnings);
  if (!arguments.output.empty()) {
    const Destination destination = choose_destination(arguments).locked();
    destination.require_writable();
    spare_inputs(model, destination);
    if (const auto news = describe_remains(destination)) tell(arguments, *news);
    keep_remains(destination);
    store_checked(model, device, destination);
    remove_checkpoint(destination);
  }
  std::cout << arguments.source.file.string() << " is valid"
            << (model.warnings.empty() ? ".\n" : ", but see the warnings.\n");
}

void import_case(const Arguments& arguments) {
  const Device device = choose_device("cpu", 0);
  const oceanwave3d::Imported imported =
      oceanwave3d::import_case({.input = arguments.source.file,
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

/// Returns the exit status: 0, or 128 plus the signal that stopped a run. Failures are thrown.
int execute(const Arguments& arguments, Ranks& ranks) {
  const std::string& command = arguments.command;
  if (command == "run") return run(arguments);
  if (command == "check" || command == "bench") {
    const Device device = choose_device(arguments.device, arguments.threads, ranks);
    if (command == "check") ranks.on_first([&] { check(arguments, device); });
    if (command == "bench") run_bench(arguments, device);
  }
  if (command == "converge") {
    if (!ranks.is_alone()) throw InputError("`converge` does not run under mpirun. Leave that out");
    hand_over_to_converge(arguments);
  }
  if (command == "init") ranks.on_first([&] { init_example(arguments.example, arguments.output); });
  if (command == "import") ranks.on_first([&] { import_case(arguments); });
  if (command == "info") std::cout << describe_program();
  if (command == "schema") std::cout << input::case_schema();
  return 0;
}

void report(const Fault& fault) {
  std::fprintf(stderr, "%s: %s\n", fault.status == Fault::defect ? "internal error" : "error",
               fault.message.c_str());
}

int obey(int count, const char* const* words, Ranks& ranks) {
  std::optional<Arguments> arguments;
  ranks.together([&] { arguments = parse_arguments(count, words, ranks); });
  if (arguments && !arguments->quiet)
    arguments->tell = [](const std::string& work) { std::cerr << work << "...\n"; };
  const int status = arguments ? execute(*arguments, ranks) : 0;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw EnvironmentError("cannot write to standard output");
  }
  return status;
}

}  // namespace
}  // namespace undula

int main(int argc, char** argv) {
#ifdef M_ARENA_MAX
  // A heap for each thread would take 64 MB of what `ulimit -v` allows.
  if (undula::address_space_left() != SIZE_MAX) mallopt(M_ARENA_MAX, 1);
#endif
  const auto ranks = undula::join_ranks();
  if (!ranks->is_first()) {  // The first rank speaks for all.
    std::cout.rdbuf(nullptr);
    std::cerr.rdbuf(nullptr);
  }
  int status = 0;
  undula::Fault fault;
  try {
    status = undula::obey(argc, argv, *ranks);
  } catch (const std::exception&) {
    fault = undula::Fault::current();
  }
  const int failure = ranks->end(fault, undula::report);
  return failure != 0 ? failure : status;
}
