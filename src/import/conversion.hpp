// From a deck to the text of a case.
#pragma once

#include <string>

#include "import/sections.hpp"

namespace undula::oceanwave3d {

/// Throws an InputError with a line for each part that has no equal.
Draft convert(const Deck& deck, const std::string& stem, const Adjustments& adjustments);

}  // namespace undula::oceanwave3d
