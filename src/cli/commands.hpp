// The commands init, import, run, check, bench and info.
#pragma once

#include "cli/arguments.hpp"

namespace undula {

/// Returns the exit status: 0, or 128 plus the signal that stopped a run. Failures are thrown.
int execute(const Arguments& arguments, Ranks& ranks);

}  // namespace undula
