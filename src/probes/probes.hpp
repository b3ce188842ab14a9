// The probes, which measure the flow and declare the result's outputs. The last three declare
// nothing unless the model asks for them.
#pragma once

#include "stepping/registry.hpp"

namespace undula {

void add_snapshots(Registry& registry);
void add_diagnostics(Registry& registry);
void add_gauges(Registry& registry);
void add_statistics(Registry& registry);
void add_kinematics(Registry& registry);

/// The elevation in metres at each gauge, or NaN out of the water. `Context::shared` finds it.
struct GaugeReadings {
  std::vector<double> eta;
};

}  // namespace undula
