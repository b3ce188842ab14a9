#include "cli/coast_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace undula {
namespace {

std::string range_of_reflections(const std::vector<Structure>& structures) {
  const auto [least, most] = std::ranges::minmax_element(structures, {}, &Structure::reflection);
  return least->reflection == most->reflection
             ? fmt::format("{:g}", least->reflection)
             : fmt::format("{:g} to {:g}", least->reflection, most->reflection);
}

const char* plural(std::size_t count) {
  return count == 1 ? "" : "s";
}

}  // namespace

std::string describe_land(const Model& setup) {
  if (!setup.site->has_land()) return {};
  const Coast& coast = setup.notes.coast;
  const Obstacles& obstacles = setup.site->walls->obstacles();
  std::string text =
      fmt::format("{:.3g}% of the nodes, where the depth is under {:g} m{}\nreflection {:g}",
                  100 * coast.land_share, coast.min_depth,
                  coast.min_depth_was_chosen ? " (chosen)" : "", obstacles.shore_reflection);
  if (const std::size_t regions = obstacles.shore_regions.size(); regions > 0) {
    text += fmt::format(", and {} in {} region{}", range_of_reflections(obstacles.shore_regions),
                        regions, plural(regions));
  }
  if (const auto [nodes, most] = coast.deepening; nodes > 0) {
    text += fmt::format("\nsteep banks deepened at {} node{}, by up to {:.2g} m", nodes,
                        plural(nodes), most);
  }
  return text;
}

std::string describe_structures(const Model& model) {
  if (!model.site->walls) return {};
  const Obstacles& obstacles = model.site->walls->obstacles();
  std::vector<std::string> lines;
  for (const bool is_thin : {false, true}) {
    std::vector<Structure> alike;
    for (const Structure& structure : obstacles.structures) {
      if (structure.is_thin == is_thin) alike.push_back({{}, is_thin, structure.reflection});
    }
    if (alike.empty()) continue;
    lines.push_back(fmt::format("{} {}{}, reflection {}", alike.size(),
                                is_thin ? "thin wall" : "solid", plural(alike.size()),
                                range_of_reflections(alike)));
  }
  for (const Side side : {west, east, south, north}) {
    const double reflection = obstacles.side_reflections.at(side);
    if (reflection == 1) continue;
    lines.push_back(fmt::format("the {} wall, reflection {:g}", side_names.at(side), reflection));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace undula
