// Writes a checkpoint of which each rank has a part.
#pragma once

#include <functional>

#include "base/errors.hpp"
#include "base/saved_state.hpp"
#include "kernels/ranks.hpp"

namespace undula {

/// All ranks throw this error together, so they can still close the result.
struct CheckpointNotWritten : EnvironmentError {
  using EnvironmentError::EnvironmentError;
};

using StateSource = std::function<void(StateWriter&)>;

/// The first rank calls `store`, which is to run its argument on a file. `state` runs to its end on
/// every rank, whatever becomes of that file.
void write_together(Ranks& ranks, const StateSource& state,
                    const std::function<void(const StateSource&)>& store);

}  // namespace undula
