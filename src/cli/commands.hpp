// What the command line asks for, and the parts of the program that obey it.
#pragma once

#include <iostream>

#include "reading/study.hpp"
#include "simulation/job.hpp"

namespace undula {

/// A job's request also serves the commands that run none. For `import`, its source is the other
/// program's input.
struct Arguments : JobRequest {
  std::vector<std::string> words;  ///< The command line, from the program's name on.
  std::string command;
  std::string example;  ///< The example that `init` writes. With none it lists them.
  bool quiet = false;
  int member = 0;  ///< The one member of a study to run or check, from 1, or 0 for all.

  // Only `bench` takes the rest.
  std::vector<std::string> benchmarks{"swell", "coast"};
  int nx = 0;  ///< The nodes along x, or 0 for 1024 on a GPU and 256 on a CPU.
  int ny = 0;  ///< The nodes along y, or 0 for as many as along x. One makes a flume.
  int steps = 200;
  int members = 0;  ///< Those of the batch, or 0 for 256 on a GPU and 16 on a CPU.
  bool json = false;
  bool profile = false;
};

inline void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
}

// arguments.cpp
/// Gives nothing when it has answered --help or --version itself. Throws InputError.
std::optional<Arguments> parse_arguments(int count, const char* const* words, Ranks& ranks);

// bench.cpp
/// Prints the results on standard output.
void run_bench(const Arguments& options, const Device& device);

// converge.cpp
/// Becomes `undula-post converge`, with the same options.
[[noreturn]] void hand_over_to_converge(const Arguments& arguments);

// examples.cpp
/// Writes a case, by default as NAME.yaml, and beside it the files that it names. With no `name` it
/// lists the examples. Throws InputError, before it writes anything, if a file is in the way.
void init_example(const std::string& name, fs::path path);

// progress.cpp
/// From this call on, the signals by which people, terminals and batch systems end a program are
/// only noted. SIGINT, SIGQUIT or SIGTERM ends it at once if it is repeated a second or more later.
void catch_stop_signals();
/// Returns the signal that asked for a stop, or 0.
int stop_signal();
/// Runs a job until it ends or a signal stops it. Unless `quiet`, shows how far it has come.
RunSummary run_with_progress(const Job& job, bool quiet);

// study.cpp
/// Returns the exit status, which is the worst member's.
int run_study(const Arguments& arguments, const Study& study);
/// Returns the arguments for checking the member that is asked for. If none is, that is the first,
/// once the others have been read.
Arguments member_to_check(const Arguments& arguments, const Study& study, const Admit& admit);

// report.cpp
std::string describe_case(const Model& solved, const Device& device, const MemoryBudget& memory);
std::string describe_run(const Model& model, const RunSummary& summary, const fs::path& output);
std::string describe_program();

}  // namespace undula
