// The groups of a result that describe its model, and that no step changes.
#include <cmath>

#include "base/numbers.hpp"
#include "simulation/result_layout.hpp"

namespace undula {
namespace {

/// The corners of all outlines follow one another, and `corners` says how many each has.
Group outline_group(const char* name, const Grid& grid, const std::vector<Outline>& outlines,
                    const char* dimension, const char* long_name) {
  std::vector<Point> corners;
  std::vector<double> counts;
  for (const Outline& outline : outlines) {
    corners.insert(corners.end(), outline.begin(), outline.end());
    counts.push_back(static_cast<double>(outline.size()));
  }
  Group group{name, place_variables(grid, "corner", corners)};
  group.constants.push_back(
      list_of({"corners", long_name, "1"}, dimension, counts, Storage::int32));
  return group;
}

Group structures_group(const Grid& grid, const std::vector<Structure>& structures) {
  std::vector<Outline> outlines;
  std::vector<double> owners;
  std::vector<double> thin;
  for (std::size_t n = 0; n < structures.size(); ++n) {
    outlines.insert(outlines.end(), structures[n].outlines.begin(), structures[n].outlines.end());
    owners.resize(outlines.size(), static_cast<double>(n));
    thin.resize(outlines.size(), structures[n].is_thin ? 1 : 0);
  }
  Group group = outline_group("structures", grid, outlines, "outline", "number of corners");
  group.constants.push_back(
      list_of({"structure", "index of the structure", "1"}, "outline", owners, Storage::int32));
  group.constants.push_back(
      list_of({"thin", "1 for a line, 0 for a ring", "1"}, "outline", thin, Storage::int32));
  return group;
}

Group seas_group(const Grid& grid, const SeaState& state) {
  std::vector<double> trains(state.seas.size());
  for (std::size_t n = 0; n < state.sources.size(); ++n) {
    if (const auto sea = state.sources[n].sea) trains.at(*sea) = static_cast<double>(n);
  }
  std::vector<Point> origins;
  std::vector<double> counts;
  std::vector<double> ends;
  std::array<std::vector<double>, 4> waves;
  auto& [frequencies, amplitudes, phases, directions] = waves;
  for (const Sea& sea : state.seas) {
    origins.push_back({sea.x0, sea.y0});
    counts.push_back(static_cast<double>(sea.components.size()));
    ends.push_back(sea.end);
    for (const Component& wave : sea.components) {
      frequencies.push_back(sea.local_omega(wave) / two_pi);
      amplitudes.push_back(wave.amplitude);
      phases.push_back(wave.phase / degree);
      directions.push_back(grid.frame.direction_to_map(std::atan2(wave.ky, wave.kx)) / degree);
    }
  }
  std::vector<Variable> places = place_variables(grid, "sea", origins);
  places[0].quantity.long_name = "x at which the phases hold";
  places[1].quantity.long_name = "y at which the phases hold";
  return {"seas",
          {list_of({"train", "index in the case's waves", "1"}, "sea", trains, Storage::int32),
           list_of({"components", "number of components", "1"}, "sea", counts, Storage::int32),
           places[0], places[1],
           list_of({"end", "time from which the water is still", "s"}, "sea", ends),
           list_of({"frequency", "frequency", "Hz"}, "component", frequencies),
           list_of({"amplitude", "amplitude", "m"}, "component", amplitudes),
           list_of({"phase", "phase", "degree"}, "component", phases),
           list_of({"direction", "direction of travel, anticlockwise from the map's x", "degree"},
                   "component", directions)}};
}

}  // namespace

std::vector<Group> model_groups(const Model& model) {
  const Site& site = *model.site;
  std::vector<Group> groups;
  if (site.has_land() && !site.grid.is_flume()) {
    groups.push_back(outline_group("shore", site.grid, site.walls->obstacles().shore, "ring",
                                   "number of corners of the ring"));
  }
  if (site.walls && !site.walls->obstacles().structures.empty()) {
    groups.push_back(structures_group(site.grid, site.walls->obstacles().structures));
  }
  if (!model.sea.seas.empty()) groups.push_back(seas_group(site.grid, model.sea));
  return groups;
}

}  // namespace undula
