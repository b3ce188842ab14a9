// Times many cases that are stepped together, as the members of a study are.
#pragma once

#include <functional>

#include "model/model.hpp"
#include "simulation/crew.hpp"

namespace undula {

struct BatchFigures {
  double seconds = 0;     ///< For a step of all the cases.
  double iterations = 0;  ///< For a step of one, on average.
  double bytes = 0;       ///< Of one, on average.
  double start_up = 0;    ///< In seconds.
};

/// Runs the cases that `make` gives, which have one grid, and times them after `untimed_steps`.
BatchFigures time_batch(int count, const std::function<Model(int)>& make, int untimed_steps,
                        const Device& device, int threads);

}  // namespace undula
