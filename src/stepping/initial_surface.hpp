// The surface at t = 0, on the device.
#pragma once

#include "model/model.hpp"
#include "surface/state.hpp"

namespace undula {

void set_initial_state(Executor& executor, const Model& model, State& state);

}  // namespace undula
