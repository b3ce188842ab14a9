// Says where a run broke down, and why it probably did.
#pragma once

#include <string>

#include "stepping/stepper.hpp"

namespace undula {

/// Gives the time, the place, the likely cause and the key to change.
std::string explain(const Model& model, const Breakdown& breakdown);

}  // namespace undula
