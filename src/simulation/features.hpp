// The list of processes and probes from which every simulation is made.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "model/model.hpp"

namespace undula {

class Registry;

/// Each declares its fields, processes and outputs in a registry.
using Features = std::vector<std::function<void(Registry&)>>;

/// Declares all that the model uses. `extra` features come after the processes, and before the
/// probes. The first output is the surface's.
std::unique_ptr<Registry> declare(const Model& model, const Features& extra = {});
void declare(Model&&, const Features& = {}) = delete;  // A registry refers to its model.

}  // namespace undula
