// Reads a case file into a model.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "setup/arrays.hpp"

namespace undula {

/// A stored run that a case is to continue.
struct ResumedRun {
  std::string name;  ///< The name of its result.
  std::string yaml;  ///< Its resolved case.
  std::int64_t steps_done = 0;
};

struct ReadOptions {
  std::vector<std::string> overrides;  ///< Each is `key.path=value`.
  /// Called before anything of the grid's size is allocated, so that it can throw.
  std::function<void(const Grid&, const SolverOptions&)> admit;
  /// The case must agree with it, and keeps those of its defaults that depend on `time.end`.
  std::optional<ResumedRun> resumed;
  int ranks = 1;  ///< The number of ranks that share the grid,
  int rank = 0;   ///< and the one that is reading.
};

/// Reads a case from a file. Throws InputError.
Model read_case(const std::filesystem::path& file, const ReadOptions& options = {});

/// Reads a case from text, which messages call `name`. Throws InputError.
Model parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options = {},
                 const Arrays& arrays = {});

}  // namespace undula
