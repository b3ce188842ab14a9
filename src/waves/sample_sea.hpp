// A short, long-crested sea that stands for long ones in a trial.
#pragma once

#include "waves/sea.hpp"

namespace undula {

/// It goes along x, and repeats after `periods` of its median period.
struct SampleSea {
  Sea sea;
  double repeat = 0;  ///< In seconds.
};

/// Has the spectrum of the components together and, as nearly as it can, groups as high as theirs.
/// Their phases and directions do not matter. `depth` is in metres.
SampleSea sample_of(std::vector<Component> components, int periods, double depth, double gravity);

}  // namespace undula
