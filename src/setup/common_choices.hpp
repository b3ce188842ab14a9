// The defaults that depend on the waves, and that the members of a study must have in common.
#pragma once

#include <optional>

#include "grid/level_accuracy.hpp"
#include "setup/grading_choice.hpp"

namespace undula {

struct CommonChoices {
  /// Members with the same text here have the same domain, and ask the same of their grid.
  std::string layout;
  std::optional<std::array<input::AxisChoice, 2>> axes;  ///< None if the case gives them.
  Levels levels;
  /// The `min_depth` in metres of the coast, or 0 for a moving shore, and then of each region.
  std::vector<double> wall_depths;
  double columns = 0;  ///< The most that a member's own grid would have.
};

/// Returns choices that serve each of several members with one `layout`.
CommonChoices serving_all(std::span<const CommonChoices> members);

}  // namespace undula
