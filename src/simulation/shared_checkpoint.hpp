// Writes a checkpoint of which each rank has a part.
#pragma once

#include <functional>

#include "base/errors.hpp"
#include "base/saved_state.hpp"
#include "kernels/ranks.hpp"

namespace undula {

/// All ranks have it, and are still in step.
struct CheckpointNotWritten : EnvironmentError {
  using EnvironmentError::EnvironmentError;
};

using StateSource = std::function<void(StateWriter&)>;

/// The first rank calls `store`, which is to run its argument on a file. `state` runs to its end on
/// every rank, whatever becomes of that file.
void write_together(Ranks& ranks, const StateSource& state,
                    const std::function<void(const StateSource&)>& store);

}  // namespace undula
