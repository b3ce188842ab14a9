// Where there is water, for the kernels that visit every node.
#pragma once

#include <vector>

#include "kernels/field.hpp"
#include "kernels/surface/openings.hpp"
#include "model/model.hpp"

namespace undula {

inline constexpr int wetness_planes = 3;

/// Fills the planes of a field from the site's walls, and returns pointers to them.
Openings fill_wetness(Executor& executor, const Site& site, Field<double>& planes);

/// The share of the model's waves that is imposed at each of this rank's columns: none on land, and
/// less than all where the water is too shallow for their height. It is empty without walls.
std::vector<double> reach_of_waves(const Model& model);

}  // namespace undula
