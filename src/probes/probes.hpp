// The probes, which measure the flow and declare the result's outputs. All but the first two
// declare nothing unless the model asks for them.
#pragma once

#include <vector>

namespace undula {

class Registry;

void add_snapshots(Registry& registry);
void add_diagnostics(Registry& registry);
void add_gauges(Registry& registry);
void add_berths(Registry& registry);
void add_runup(Registry& registry);
void add_discharge(Registry& registry);
void add_statistics(Registry& registry);
void add_kinematics(Registry& registry);
void add_loads(Registry& registry);

/// The health of one state and of the step that led to it. `Context::shared` finds the latest. In a
/// flume, energies and volumes are per metre of width.
struct Diagnostics {
  int iterations = 0;   ///< Summed over the step's four solves; at t = 0, those of the first solve.
  double residual = 0;  ///< The largest of their last changes in w, relative to the largest w.
  double energy = 0;    ///< Kinetic and potential, above that of still water, in J.
  double volume = 0;    ///< Above still water, in m³.
  double lifted = 0;    ///< The volume by which the bed has risen, in m³.
  bool breaking = false;  ///< Whether a breaker took energy in the step.
};

/// The elevation in metres at each gauge, or NaN out of the water. `Context::shared` finds it.
struct GaugeReadings {
  std::vector<double> eta;
};

}  // namespace undula
