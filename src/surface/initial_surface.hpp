// The surface at t = 0, on the device.
#pragma once

#include "surface/problem.hpp"
#include "surface/state.hpp"

namespace undula {

void set_initial_state(Executor& executor, const Problem& problem, State& state);

}  // namespace undula
