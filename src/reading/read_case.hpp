// Reads a case file into a model, and compares it with the resolved case that a result has stored.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "case/document.hpp"
#include "model/model.hpp"
#include "setup/setup.hpp"

namespace undula {

/// A stored run that a case is to continue.
struct ResumedRun {
  std::string name;  ///< The name of its result.
  std::string yaml;  ///< Its resolved case.
  std::int64_t steps_done = 0;
  std::vector<double> depth;  ///< Its bed, as the result has it.
};

/// What makes one of a study's cases.
struct Member {
  std::vector<input::Setting> settings;
  int seed = 0;                                 ///< It is 0 in a study without `seeds`.
  std::string seeds_place;                      ///< The "file:line" of that key.
  std::shared_ptr<const CommonChoices> common;  ///< Without them, it chooses for itself.
};

struct ReadOptions {
  std::vector<std::string> overrides;  ///< Each is `key.path=value`.
  Admit admit;
  /// The case must agree with it, and keeps those of its defaults that depend on `time.end`.
  std::optional<ResumedRun> resumed;
  int ranks = 1;                 ///< The number of ranks that share the grid,
  int rank = 0;                  ///< and the one that is reading.
  std::optional<Member> member;  ///< A case with a study is refused without one.
};

/// Reads a case from a file. Throws InputError.
Model read_case(const std::filesystem::path& file, const ReadOptions& options = {});

/// Reads a case from text, which messages call `name`. Throws InputError.
Model parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options = {},
                 const Arrays& arrays = {});

/// Returns what a case would choose for itself, for a fraction of the work of reading it.
CommonChoices choices_of(const std::string& yaml, const std::string& name,
                         const ReadOptions& options);

namespace input {

/// Throws InputError.
Value document_of(const std::string& yaml, const std::string& name,
                  const std::vector<std::string>& overrides);
bool has_study(const Value& document);
/// Returns a member's own case, which has no study. Throws InputError.
Value case_of(Value document, const Member& member);

/// The number of steps that a stored run is to take in all. Throws InputError.
std::int64_t steps_of_stored_case(const ResumedRun& run);

Value parse_stored_case(const ResumedRun& run);

/// Throws InputError, naming the keys in which `tree`, the resolved case of `result`, departs from
/// `run`. A change of solver is allowed, warned of and noted in the resolved case.
void require_same_run(const Value& tree, const ResumedRun& run, Model& result);

/// The files that a case reads, which its resolved YAML names in full.
std::vector<std::filesystem::path> files_named_in(const std::string& resolved_yaml);

}  // namespace input
}  // namespace undula
