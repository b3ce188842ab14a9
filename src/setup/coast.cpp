// The section `coast`: the depth at which land begins, and the walls that land, structures and
// absorbing sides make.
#include "grid/split.hpp"
#include "model/passages.hpp"
#include "setup/bed_channels.hpp"
#include "setup/survey/survey.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// Traces the coast as a wall in `min_depth` metres of water.
std::vector<Outline> wall_of_shore(BathymetrySpec& keys, const Survey* survey, double min_depth,
                                   const Site& site) {
  const Field bed = survey != nullptr ? survey_between_nodes(keys, *survey, site, min_depth)
                                      : bed_between_nodes(keys, site.grid);
  return trace_shore(site.grid, site.depth, min_depth, bed);
}

/// Finds the depths of a coast's walls, and traces them.
class CoastTracer {
 public:
  CoastTracer(Spec& spec, const Sources& sources, const SeaState& sea, const Site& site)
      : spec_(spec), sources_(sources), sea_(sea), site_(site) {
    CoastSpec& keys = spec.coast;
    // A resumed run keeps the wall that it had.
    keys.min_depth.keep_stored();
    const bool is_stated = keys.min_depth.has_value();
    if (is_stated || keys.reflection.given() || keys.long_wave_reflection.given())
      trace_whole_coast(keys);
    for (const double depth : site.depth)
      coast.is_land.push_back(depth < coast.min_depth || depth <= 0);
    for (RegionSpec& region : keys.regions.items()) {
      if (is_stated) region.min_depth.or_choose(coast.min_depth);
      add_region(region);
    }
  }

  /// The depth in metres of the wall at a place, or 0 where the shore moves.
  [[nodiscard]] double wall_depth(Point at) const {
    double depth = coast.min_depth;
    for (const auto& [holds, own] : regions_) depth = holds(at) ? own : depth;
    return depth;
  }

  Coast coast;
  Obstacles obstacles;

 private:
  double depth_of(Number& key, const Area& holds) {
    key.keep_stored();
    const double depth =
        key.has_value() ? key() : default_wall_depth(spec_, sources_, site_, sea_, holds);
    const double deepest = std::ranges::max(site_.depth);
    if (depth <= deepest) return depth;
    key.refuse("{:g} m{} leaves no water, as the deepest is {:.4g} m. Give a smaller value.", depth,
               key.given() ? "" : ", the default for these waves,", deepest);
  }

  /// Only a case that has land gets defaults for its coast.
  void trace_whole_coast(CoastSpec& keys) {
    coast.min_depth = depth_of(keys.min_depth, [](Point /*at*/) { return true; });
    coast.min_depth_was_chosen = !keys.min_depth.given();
    obstacles.shore =
        wall_of_shore(spec_.bathymetry, sources_.survey.get(), coast.min_depth, site_);
    if (!obstacles.shore.empty() || keys.reflection.given())
      obstacles.shore_reflection = {keys.reflection(), keys.long_wave_reflection()};
    if (obstacles.shore.empty() || keys.min_depth.given()) return;
    keys.min_depth.set(coast.min_depth);
    const auto shallowest = std::ranges::min_element(site_.depth);
    if (*shallowest <= 0) return;
    keys.min_depth.warn(
        "is {:g} m by default, so shallower water counts as land, as the {:.3g} m at {} does. Give "
        "it a value: {:.3g} or less keeps all the water.",
        coast.min_depth, *shallowest, position_of(site_.grid, shallowest - site_.depth.begin()),
        rounded_down(*shallowest, 3));
  }

  void add_region(RegionSpec& region) {
    std::vector<Structure> areas = areas_of(region, site_.grid);
    const Area holds = area_within(areas);
    const double depth = region.min_depth.or_choose(depth_of(region.min_depth, holds));
    coast.region_depths.add(depth);
    regions_.emplace_back(holds, depth);
    const std::vector<Outline> own =
        wall_of_shore(spec_.bathymetry, sources_.survey.get(), depth, site_);
    for (Structure& area : areas) {
      area.reflection = {region.reflection(), region.long_wave_reflection()};
      if (depth != coast.min_depth || coast.region_depths.width() > 0)
        obstacles.shore = shore_with(site_.grid, obstacles.shore, area.outlines, own);
      obstacles.shore_regions.push_back(std::move(area));
    }
    for_each_node(site_.grid, [&](int i, int j) {
      const std::size_t column = site_.grid.index(i, j);
      const bool is_land = site_.depth[column] < depth;
      if (is_land != coast.is_land[column] && holds(node_at(site_.grid, i, j)))
        coast.is_land[column] = is_land;
    });
    if (std::ranges::any_of(own, [&](const Outline& ring) {
          return std::ranges::any_of(ring, [&](Point at) { return holds(at) && is_in_domain(at); });
        }))
      return;
    region.warn(
        "holds none of the line where the water is {:g} m deep, on which its wall should stand. "
        "Draw it across that line, or give a smaller `min_depth`.",
        depth);
  }

  /// A traced ring closes outside the domain.
  [[nodiscard]] bool is_in_domain(Point at) const {
    const auto holds = [&](Side side) { return distance_from(site_.grid, side, at) >= -1e-9; };
    return std::ranges::all_of(all_sides, holds);
  }

  Spec& spec_;
  const Sources& sources_;
  const SeaState& sea_;
  const Site& site_;
  std::vector<std::pair<Area, double>> regions_;
};

/// The depth at any place on the grid, or nothing if no more is known than at the nodes.
Field finer_bed(BathymetrySpec& keys, const Sources& sources, const Grid& grid) {
  if (keys.depth.is_array()) return array_between_nodes(keys, sources.arrays.finer_depth, grid);
  if (!sources.survey) return bed_between_nodes(keys, grid);
  const SurveyView view(*sources.survey, grid);
  if (std::ranges::max(view.samples) < 1.5) return {};
  return std::bind_front(&SurveyView::depth, view);
}

/// Gives walls to the channels that the nodes would lose, and returns the summary's line on them.
std::string keep_channels(BathymetrySpec& keys, const Sources& sources, CoastTracer& traced,
                          Site& site) {
  const Grid& grid = site.grid;
  if (grid.is_flume() || std::ranges::count(traced.coast.is_land, true) == 0) return {};
  const Field bed = finer_bed(keys, sources, grid);
  if (!bed) return {};
  const Field wall_depth = [&](double x, double y) { return traced.wall_depth({x, y}); };
  const std::vector<BedChannel> channels = find_bed_channels(site, bed, wall_depth);
  Obstacles& obstacles = traced.obstacles;
  for (const auto& [cells, banks, depths] : channels) {
    obstacles.shore = shore_with(grid, obstacles.shore, cells.outlines, banks);
    if (traced.coast.min_depth == 0) obstacles.shore_reflection = {};
    for (const auto& [column, depth] : depths) site.depth[column] = depth;
  }
  if (channels.empty()) return {};
  return fmt::format("\n{} narrower than a cell {} kept open between walls, the first at {}",
                     counted(channels.size(), "channel"), channels.size() == 1 ? "is" : "are",
                     position_of(grid, channels[0].cells.outlines[0][2]));
}

bool has_water(const Site& site, Side side, double width) {
  bool found = false;
  for_nodes_along(site.grid, side, width, [&](std::size_t column, double) {
    found = found || site.is_under_still_water(column);
  });
  return found;
}

void require_water_where_waves_are_made(Spec& spec, const Site& site) {
  for (const Side side : all_sides) {
    const bool is_maker = site.zone(side).type == Zone::Type::generation || site.paddle(side);
    if (!is_maker || has_water(site, side, 0)) continue;
    spec.boundaries[side].refuse(
        "lies wholly on land or in a structure, so it can make no waves. Make them on a side in "
        "the water, or move the domain.");
  }
}

/// Cuts the walls, and refuses those that leave no water at all.
void cut_walls(Spec& spec, const Obstacles& obstacles, Site& site) {
  site.walls = std::make_shared<const Walls>(site.grid, obstacles);
  if (has_water(site, south, HUGE_VAL)) return;
  if (!spec.structures.given()) {
    spec.coast.min_depth.refuse("leaves no node in the water. Give a smaller value.");
  }
  spec.structures.refuse(
      "leave no node of the grid in the water. A polygon or circle is solid inside: to enclose "
      "water, use a `wall` that ends where it begins.");
}

/// Cuts the walls anew, with a link in the place of each narrow passage that is short enough.
void link_gaps(Site& site, SetupNotes& notes) {
  const std::shared_ptr<const Walls> open = site.walls;
  Obstacles obstacles = open->obstacles();
  for (const Passage& passage : narrow_passages(*open)) {
    // A moving shore may lie between two walls of the coast.
    const auto node = open->anchor(0.5 * (passage.gap.mouths[0].at + passage.gap.mouths[1].at));
    if (passage.structure == Passage::no_structure && node && site.depth[node->id] <= 0) continue;
    const Point way = in_cells(site.grid, passage.gap.mouths[1].at) -
                      in_cells(site.grid, passage.gap.mouths[0].at);
    if (way.length() < longest_link) {
      obstacles.gaps.push_back(passage.gap);
    } else {
      notes.long_passages.push_back(passage);
    }
  }
  const auto is_closed = [&](const Gap& gap) { return !site.walls->links(gap); };
  do {
    site.walls =
        obstacles.gaps.empty() ? open : std::make_shared<const Walls>(site.grid, obstacles);
  } while (std::erase_if(obstacles.gaps, is_closed) > 0);
}

}  // namespace

void find_moving_shore(Site& site) {
  for (std::size_t column = 0; column < site.depth.size(); ++column) {
    site.has_moving_shore =
        site.has_moving_shore || (site.is_wet(column) && site.depth[column] <= 0);
  }
}

void build_walls(Spec& spec, const Sources& sources, const SeaState& sea, Site& site,
                 SetupNotes& notes) {
  CoastTracer traced(spec, sources, sea, site);
  notes.bed += keep_channels(spec.bathymetry, sources, traced, site);
  if (notes.bed.starts_with('\n')) notes.bed.erase(0, 1);
  notes.coast = std::move(traced.coast);
  Obstacles& obstacles = traced.obstacles;
  add_structures(spec, site.grid, obstacles, notes.structure_items);
  for (const Side side : all_sides) {
    const Wall* wall = std::get_if<Wall>(&site.sides[side]);
    if (wall != nullptr) obstacles.side_reflections[side] = wall->reflection;
    const Paddle* paddle = site.paddle(side);
    obstacles.paddles[side] = paddle != nullptr && paddle->absorbs;
    if (obstacles.paddles[side]) obstacles.side_reflections[side] = {0, 0};
  }
  const bool all_reflect = std::ranges::all_of(obstacles.side_reflections, &Reflection::is_full);
  if (!obstacles.shore.empty() || !obstacles.structures.empty() || !all_reflect) {
    cut_walls(spec, obstacles, site);
    link_gaps(site, notes);
  }
  find_moving_shore(site);
  require_water_where_waves_are_made(spec, site);
}

void outline_land(Spec& spec, const Sources& sources, const SeaState& sea, Site& site) {
  const CoastTracer traced(spec, sources, sea, site);
  if (sources.survey)
    smooth_survey(spec.bathymetry.smoothing, site.grid, traced.coast.min_depth, site.depth);
  if (!traced.obstacles.shore.empty()) cut_walls(spec, traced.obstacles, site);
  raise_mounds(spec, site);
  find_moving_shore(site);
  require_water_where_waves_are_made(spec, site);
  fill_dry_depths(site);
}

}  // namespace undula::input
