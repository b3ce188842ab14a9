// The components of OceanWave3D's random seas and wave files, as it draws them.
#pragma once

#include <vector>

#include "import/deck.hpp"

namespace undula::oceanwave3d {

/// amplitude cos(k . (x - origin) - 2 pi frequency t + phase), in the old axes and time.
struct SeaComponent {
  double frequency = 0;
  double amplitude = 0;
  double phase = 0;    ///< Degrees.
  double heading = 0;  ///< Degrees.
};

/// They depend on the run's `step` and on its number of steps. Throws InputError.
std::vector<SeaComponent> sea_components(const Deck& deck, double step);

}  // namespace undula::oceanwave3d
