// Whether a case may continue a run that was started from another reading of it.
#pragma once

#include <cstdint>
#include <string>

#include "input/document.hpp"
#include "reading/read_case.hpp"

namespace undula {

/// Of a resolved case. Throws InputError.
std::int64_t steps_of_stored_case(const ResumedRun& run);

namespace input {

Value parse_stored_case(const ResumedRun& run);

class Entry;

/// Widths of zones, and the ramps and bands of records, are derived from the waves in a way that
/// may differ between releases. Those that the case leaves out are taken from the `resumed` one.
void keep_derived_defaults(const Entry& root, Value& resumed);

/// Throws InputError, naming the keys in which `tree`, which has been read into `result`, departs
/// from `run`. A change of solver is allowed, warned of and noted in the resolved case.
void require_same_run(const Value& tree, const ResumedRun& run, Model& result);

}  // namespace input
}  // namespace undula
