// Where a chosen grid is fine, and where it may be coarse. See "The spacing" in
// docs/choosing.md.
#pragma once

#include "model/model.hpp"
#include "walls/obstacles.hpp"

namespace undula::input {

struct AxisChoice {
  double far;  ///< The spacing in metres away from the stretches.
  std::vector<Refinement> stretches;
};

/// Chooses the x and y axes for a model that has waves and a provisional grid.
std::array<AxisChoice, 2> choose_axes(const Model& model, std::span<const Structure> structures);

}  // namespace undula::input
