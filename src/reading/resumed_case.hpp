// What is asked of a resolved case that a result has stored.
#pragma once

#include "case/document.hpp"
#include "reading/read_case.hpp"

namespace undula {

/// The number of steps that a stored run is to take in all. Throws InputError.
std::int64_t steps_of_stored_case(const ResumedRun& run);

namespace input {

Value parse_stored_case(const ResumedRun& run);

/// Throws InputError, naming the keys in which `tree`, the resolved case of `result`, departs from
/// `run`. A change of solver is allowed, warned of and noted in the resolved case.
void require_same_run(const Value& tree, const ResumedRun& run, Model& result);

/// The files that a case reads, which its resolved YAML names in full.
std::vector<std::filesystem::path> files_named_in(const std::string& resolved_yaml);

}  // namespace input
}  // namespace undula
