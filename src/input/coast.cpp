// The section `coast`, and the walls that land, structures and absorbing sides make.
#include "input/coast.hpp"

#include <algorithm>

#include "input/fields.hpp"
#include "input/input_file.hpp"
#include "input/outlines.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "input/survey/survey.hpp"
#include "walls/shore.hpp"

namespace undula::input {
namespace {

double min_depth_of(const Entry& root, const Model& model) {
  const Entry entry = root["coast"]["min_depth"];
  const double depth = entry.given() ? entry.positive() : default_min_depth(root, model);
  const double deepest = std::ranges::max(model.site->depth);
  if (depth <= deepest) return depth;
  entry.refuse("{:g} m{} leaves no water, as the deepest is {:.4g} m. Give a smaller value.", depth,
               entry.given() ? "" : ", the default for these waves,", deepest);
}

std::vector<Outline> shore_of(const Entry& root, const Model& model, const Survey* bed_file,
                              double min_depth) {
  const Grid& grid = model.site->grid;
  const Field bed = bed_file ? survey_between_nodes(root["bathymetry"], *bed_file, grid,
                                                    model.site->depth, min_depth)
                             : bed_between_nodes(root, grid);
  return trace_shore(grid, model.site->depth, min_depth, bed);
}

std::vector<Structure> read_region(const Entry& root, const Entry& region, const Grid& grid) {
  const Entry shape = region.either("polygon", "file");
  if (shape.name() == "polygon") {
    refuse_keys(region, "sha256 crs xy_units layer parts", "belongs to a `file`");
    return {{.outlines = {read_polygon(shape, grid)}}};
  }
  if (grid.is_flume()) shape.refuse("a flume has no room for it. Give domain.y to make a basin.");
  return read_outline_file(root, region, grid, true);
}

bool holds_shore(const Structure& area, const std::vector<Outline>& shore) {
  return std::ranges::any_of(shore, [&](const Outline& ring) {
    return std::ranges::any_of(
        ring, [&](Point point) { return is_inside(area.outlines.front(), point); });
  });
}

void read_regions(const Entry& root, const Grid& grid, Obstacles& obstacles) {
  for (const Entry& region : listed_sections(root["coast"]["regions"])) {
    bool is_idle = true;
    for (Structure& area : read_region(root, region, grid)) {
      for (const Outline& ring : area.outlines) check_reach(region, ring, grid);
      area.reflection = read_reflection(region["reflection"]);
      is_idle = is_idle && !holds_shore(area, obstacles.shore);
      obstacles.shore_regions.push_back(std::move(area));
    }
    if (is_idle)
      region.warn("holds none of the shore, and has no effect. Draw it across the waterline.");
  }
}

double read_side_reflection(const Entry& side) {
  if (!side.given() || !side["reflection"].given()) return 1;
  if (side["type"].word() != "wall") {
    side["reflection"].refuse("belongs to a wall. Remove it, or use `type: wall`.");
  }
  return read_reflection(side["reflection"]);
}

void warn_of_unasked_land(const Entry& entry, const Model& model, double min_depth) {
  const auto shallowest = std::ranges::min_element(model.site->depth);
  if (*shallowest <= 0) return;
  entry.warn(
      "is {:g} m by default, so shallower water counts as land, as the {:.3g} m at {} does. Give "
      "it a value: {:.3g} or less keeps all the water.",
      min_depth, *shallowest, position_of(model.site->grid, shallowest - model.site->depth.begin()),
      rounded_down(*shallowest, 3));
}

/// A case with no land gets no defaults for a coast.
void read_shore(const Entry& root, const Model& model, const Survey* bed_file, Obstacles& obstacles,
                Coast& coast) {
  const Entry section = root["coast"];
  coast.min_depth = min_depth_of(root, model);
  coast.min_depth_was_chosen = !section["min_depth"].given();
  obstacles.shore = shore_of(root, model, bed_file, coast.min_depth);
  warn_of_hidden_land(root, model, coast.min_depth);
  const auto is_land = [&](double depth) { return depth < coast.min_depth; };
  coast.land_share = static_cast<double>(std::ranges::count_if(model.site->depth, is_land)) /
                     static_cast<double>(model.site->depth.size());
  read_regions(root, model.site->grid, obstacles);
  if (obstacles.shore.empty() && !section["reflection"].given()) return;
  obstacles.shore_reflection = read_reflection(section["reflection"].or_default(0));
  if (obstacles.shore.empty() || !coast.min_depth_was_chosen) return;
  warn_of_unasked_land(section["min_depth"], model, coast.min_depth);
  section["min_depth"].set(coast.min_depth);
}

bool needs_walls(const Obstacles& obstacles) {
  return !obstacles.shore.empty() || !obstacles.structures.empty() ||
         std::ranges::min(obstacles.side_reflections) < 1;
}

void check_water_is_left(const Entry& root, const Model& model) {
  for (std::size_t column = 0; column < model.site->depth.size(); ++column) {
    if (model.site->is_wet(column)) return;
  }
  if (root["structures"].given()) {
    root["structures"].refuse(
        "leave no node of the grid in the water. A polygon or circle is solid inside: to enclose "
        "water, use a `wall` that ends where it begins.");
  }
  root["coast"]["min_depth"].refuse("leaves no node in the water. Give a smaller value.");
}

void check_waves_have_water(const Entry& root, const Model& model) {
  for (const Side side : {west, east, south, north}) {
    const Entry entry = side_entry(root, side);
    if (!entry.given() || has_water_along(model, side)) continue;
    const std::string_view type = entry["type"].word();
    if (type != "generation" && type != "paddle") continue;
    entry.refuse(
        "lies wholly on land or in a structure, so it can make no waves. Make them on a side in "
        "the water, or move the domain.");
  }
}

}  // namespace

Coast read_walls(const Entry& root, Draft& model, const Survey* bed_file) {
  Coast coast;
  Obstacles obstacles;
  read_shore(root, model, bed_file, obstacles, coast);
  const std::vector<ListedStructure> structures = read_structures(root, model.site->grid);
  for (const ListedStructure& one : structures) obstacles.structures.push_back(one.structure);
  for (const Side side : {west, east, south, north}) {
    obstacles.side_reflections.at(side) = read_side_reflection(side_entry(root, side));
    Wall* wall = std::get_if<Wall>(&model.site->sides.at(side));
    if (wall != nullptr) wall->reflection = obstacles.side_reflections.at(side);
  }
  if (!needs_walls(obstacles)) return coast;
  model.site->walls = std::make_shared<const Walls>(model.site->grid, obstacles);
  check_water_is_left(root, model);
  check_waves_have_water(root, model);
  advise_on_obstacles(structures, model, coast.min_depth);
  return coast;
}

void survey_land(const Entry& root, Draft& model, const Survey* bed_file) {
  Obstacles obstacles;
  const double min_depth = min_depth_of(root, model);
  obstacles.shore = shore_of(root, model, bed_file, min_depth);
  if (bed_file) {
    smooth_survey(root["bathymetry"]["smoothing"], model.site->grid, min_depth, model.site->depth);
  }
  if (obstacles.shore.empty()) return;
  model.site->walls = std::make_shared<const Walls>(model.site->grid, obstacles);
  check_water_is_left(root, model);
  check_waves_have_water(root, model);
  const double deepest = std::ranges::max(model.site->depth);
  for (std::size_t column = 0; column < model.site->depth.size(); ++column) {
    if (!model.site->is_wet(column)) model.site->depth[column] = deepest;
  }
}

}  // namespace undula::input
