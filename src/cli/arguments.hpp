// What the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/bench.hpp"

namespace undula {

struct Arguments {
  enum class Command { init, import_case, run, check, bench, info, schema };

  std::vector<std::string> words;  ///< As they were typed, from the program's name on.
  Command command = Command::info;
  std::string case_file;  ///< For `import`, the other program's.
  std::string example;    ///< Empty to list them.
  std::string output;     ///< Empty for the default.
  std::string device = "auto";
  int threads = 0;  ///< 0 for as many as OpenMP offers.
  std::vector<std::string> overrides;
  bool overwrite = false;
  bool resume = false;
  bool quiet = false;
  BenchOptions bench;
};

/// Gives nothing when it has answered --help or --version itself. Throws InputError.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

}  // namespace undula
