// The highest steady wave that can exist.
#pragma once

#include "waves/steady_wave.hpp"

namespace undula {

/// The greatest height in metres, by Fenton's (1990) fit to Williams (1981), good to 0.4%.
double highest_height(double length, double depth);

/// The greatest height in metres for the request's length or period. Its own height is not used.
double highest_height(const WaveRequest& request);

}  // namespace undula
