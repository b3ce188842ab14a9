// What the summary says of land and structures. Each text is empty if there is nothing to say.
#pragma once

#include <string>

#include "reading/read_case.hpp"

namespace undula {

std::string describe_land(const Model& setup);

/// And the sides that absorb.
std::string describe_structures(const Model& model);

}  // namespace undula
