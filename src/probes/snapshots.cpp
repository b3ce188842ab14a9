// Snapshots of the surface, and of every map that a process has registered.
#include "probes/probes.hpp"
#include "stepping/registry.hpp"

namespace undula {

void add_snapshots(Registry& registry) {
  const Model& model = registry.model();
  const Patch patch = model.site->inside();
  std::vector<Registry::Map> maps{
      {quantities::eta, [](const Stage& state) { return state.surface.eta; }},
      {{"phi", "velocity potential at the surface", "m2 s-1"},
       [](const Stage& state) { return state.surface.phi; }}};
  maps.insert(maps.end(), registry.maps().begin(), registry.maps().end());
  Group group{Group::root, {depth_variable(model, patch)}};
  for (const Registry::Map& map : maps) group.series.push_back(registry.variable_of(map, patch));
  group.series.front().is_elevation = true;
  registry.output({group, model.output.surface, patch, true});
}

}  // namespace undula
