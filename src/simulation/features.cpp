// The list of processes and probes from which every simulation is made.
#include "processes/processes.hpp"
#include "simulation/simulation.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

// Sources and rates are added up in this order, so a change in it changes the last bits. Zones
// read the bed, and rollers and friction act before the shore settles its faces.
constexpr std::array processes{add_moving_bed,      add_zones,  add_pressure, add_paddles,
                               add_absorbing_walls, add_rubble, add_filter,   add_breaking,
                               add_friction,        add_shore};
// The diagnostics may reject a state, so they come before the gauges, which take it up.
constexpr std::array probes{add_snapshots,      add_diagnostics, add_gauges,     add_runup,
                            add_discharge,      add_statistics,  add_kinematics, add_loads,
                            add_paddle_strokes, add_berths};

}  // namespace

std::unique_ptr<Registry> declare(const Model& model, const Features& extra) {
  auto registry = std::make_unique<Registry>(model);
  for (const auto add : processes) add(*registry);
  for (const auto& add : extra) add(*registry);
  for (const auto add : probes) add(*registry);
  reserve_for_stepper(*registry);
  return registry;
}

}  // namespace undula
