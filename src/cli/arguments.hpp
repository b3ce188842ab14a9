// What the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/ranks.hpp"

namespace undula {

struct Arguments {
  std::vector<std::string> words;  ///< The words as they were typed, from the program's name on.
  std::string command;
  std::string case_file;  ///< The case, or the other program's input that `import` reads.
  std::string example;    ///< The example that `init` writes. With none it lists them.
  std::string output;     ///< The file to write, or empty for the default.
  std::string device = "auto";
  int threads = 0;  ///< The CPU's threads, or 0 for as many as OpenMP offers.
  std::vector<std::string> overrides;
  bool overwrite = false;
  bool resume = false;
  bool quiet = false;

  // Only `bench` takes the rest.
  std::vector<std::string> benchmarks{"swell", "coast"};
  int nx = 0;  ///< The nodes along x, or 0 for 1024 on a GPU and 256 on a CPU.
  int ny = 0;  ///< The nodes along y, or 0 for as many as along x. One makes a flume.
  int steps = 200;
  bool json = false;
  bool profile = false;
};

/// Gives nothing when it has answered --help or --version itself. Throws InputError.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

/// Returns the command line that resumes a run: what was typed, with --resume, quoted for a shell.
std::string resume_command(const Arguments& arguments);

/// Returns the exit status: 0, or 128 plus the signal that stopped a run. Failures are thrown.
int execute(const Arguments& arguments, Ranks& ranks);

}  // namespace undula
