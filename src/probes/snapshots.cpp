// Snapshots of the surface, and of every map that a process has registered.
#include "probes/probes.hpp"
#include "processes/processes.hpp"

namespace undula {

void add_snapshots(Registry& registry) {
  const Model& model = registry.model();
  const Patch patch = model.site->inside();
  std::vector<Registry::Map> maps{
      {quantities::eta, [](const Stage& state) { return state.surface.eta; }},
      {{"phi", "velocity potential at the surface", "m2 s-1"},
       [](const Stage& state) { return state.surface.phi; }}};
  if (!model.site->rubble.empty()) {
    const auto with_table = [&registry](const Stage& /*state*/) {
      const WaterTable& table = registry.context().shared<WaterTable>();
      WetTest wet = registry.wet_test();
      wet.depth = table.depth;
      return registry.blanked(table.level, wet, table.level);
    };
    maps.front() = {quantities::eta, with_table, false};
  }
  maps.insert(maps.end(), registry.maps().begin(), registry.maps().end());
  Group group{Group::root, {depth_variable(model, patch)}};
  for (const Registry::Map& map : maps) group.series.push_back(registry.variable_of(map, patch));
  group.series.front().is_elevation = true;
  registry.output({group, model.output.surface, patch, true});
}

}  // namespace undula
