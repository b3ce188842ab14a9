// The spacings, in metres, that waves and a bed ask of a grid.
#pragma once

#include "model/model.hpp"

namespace undula::input {

/// A regular wave's harmonics count down to this share of its height.
inline constexpr double notable_harmonic = 1e-3;

/// The spacing for waves that have met no water under `least` metres deep. With -HUGE_VAL it is
/// that for the whole site.
double spacing_for_waves(const Site& site, const SeaState& sea, double least);

/// Makes the spacing up to three times finer. If that is not enough the bed has a step, which needs
/// no more nodes, or detail that would cost more than the waves are worth.
double spacing_for_bed(const Site& site, double for_waves);

}  // namespace undula::input
