// The section `coast`: the depth at which land begins, and the walls that land, structures and
// absorbing sides make.
#include "setup/survey/survey.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// Land begins by default where the depth is this share of the waves' height.
constexpr double depth_over_height = 0.1;

/// The height in metres of all waves together, which add as squares.
double height_of_waves(Spec& trial, const WaveMakers& makers, const Site& site, Point current) {
  double height = 0;
  bool has_file = std::ranges::any_of(
      all_sides, [&](Side side) { return trial.boundaries[side].file.given(); });
  for (TrainSpec& train : trial.waves.items()) {
    train.order.clear();
    if (train.height.given()) height = std::hypot(height, train.height());
    if (train.hs.given()) height = std::hypot(height, train.hs());
    if (train.amplitude.given()) height = std::hypot(height, 2 * train.amplitude());
    has_file |= !train.height.given() && !train.hs.given() && !train.amplitude.given();
  }
  if (!has_file) return height;
  // Waves from files must be built to know their height, on a bed that is not yet the final one.
  Site copy = site;
  SeaState sea{.current = current};
  add_waves(trial, makers, copy, sea);
  return sea.height();
}

std::vector<double> initial_elevation(InitialSpec& keys, const Grid& grid, const SeaState& sea) {
  if (keys.eta.is_array()) return sea.initial_eta;
  if (keys.eta.given()) return sample(keys.eta, along_grid(keys.eta(), grid), grid);
  return keys.file.given() ? read_initial_file(keys.file, grid)[0] : std::vector<double>();
}

/// The depth in metres that an initial elevation asks for. On a beach, land also takes in what that
/// would leave nearly dry.
double depth_for_surface(const std::vector<double>& eta, const Site& site, bool has_beach) {
  double lowest = 0;
  double highest = 0;
  double drained = 0;
  for (std::size_t column = 0; column < eta.size(); ++column) {
    const double depth = site.depth[column];
    if (depth <= 0) continue;
    lowest = std::min(lowest, eta[column]);
    highest = std::max(highest, eta[column]);
    if (has_beach && depth < -2 * eta[column]) drained = std::max(drained, -2.2 * eta[column]);
  }
  return std::max(depth_over_height * (highest - lowest), drained);
}

double default_min_depth(const Spec& spec, const Sources& sources, const Site& site,
                         const SeaState& sea) {
  const auto [shallowest, deepest] = std::ranges::minmax(site.depth);
  if (shallowest == deepest) return deepest;
  Spec trial = spec;  // Its choices would not hold once there is land.
  const double height = height_of_waves(trial, *sources.waves, site, sea.current);
  const std::vector<double> eta = initial_elevation(trial.initial, site.grid, sea);
  const double depth =
      std::max(depth_over_height * height, depth_for_surface(eta, site, shallowest <= 0));
  if (depth > 0) return rounded_down(depth);
  return shallowest > 0 ? shallowest : rounded_down(deepest / 100);
}

/// Traces the coast where it is a wall. With no `min_depth` it moves instead, which the site is
/// told.
std::vector<Outline> wall_of_shore(BathymetrySpec& keys, const Survey* survey, double min_depth,
                                   Site& site) {
  site.has_moving_shore = min_depth == 0 && std::ranges::min(site.depth) <= 0;
  if (min_depth == 0) return {};
  const Field bed = survey != nullptr ? survey_between_nodes(keys, *survey, site, min_depth)
                                      : bed_between_nodes(keys, site.grid);
  return trace_shore(site.grid, site.depth, min_depth, bed);
}

/// A point of land on the way from node (i, j) to node (i + di, j + dj), where no node beside that
/// way shows any.
std::optional<Point> hidden_land(const Site& site, const Field& bed, double min_depth, int i, int j,
                                 int di, int dj) {
  const Grid& grid = site.grid;
  if (i + di >= grid.x.n || j + dj >= grid.y.n) return {};
  for (const int aside : {-1, 0, 1}) {
    for (const int on : {0, 1}) {
      const std::size_t column =
          column_at(grid, i + on * di + aside * dj, j + on * dj + aside * di);
      if (site.depth[column] < min_depth || site.depth[column] <= 0) return {};
    }
  }
  for (const double share : {0.25, 0.5, 0.75}) {
    const Point at =
        node_at(grid, i, j) + share * Point{di * grid.x.spacing(i), dj * grid.y.spacing(j)};
    if (bed(at.x, at.y) <= 0) return at;
  }
  return {};
}

/// Only a condition or a profile with a dry point is searched, as the search costs more than the
/// bed itself. What is smooth shows at the nodes.
void warn_of_hidden_land(BathymetrySpec& keys, const Site& site, double min_depth) {
  const auto is_dry = [&](Numbers& point) { return point()[1] + keys.water_level() <= 0; };
  const bool has_condition = keys.depth.text().find_first_of("<>") != std::string::npos;
  if (!has_condition && std::ranges::none_of(keys.profile.items(), is_dry)) return;
  const Field bed = bed_between_nodes(keys, site.grid);
  std::optional<Point> at;
  for_each_node(site.grid, [&](int i, int j) {
    if (!at) at = hidden_land(site, bed, min_depth, i, j, 1, 0);
    if (!at) at = hidden_land(site, bed, min_depth, i, j, 0, 1);
  });
  if (!at) return;
  keys.source().warn(
      "has land between the nodes at {}, which the grid misses, so waves pass through it. Widen "
      "it, refine the grid, or draw it in `structures`.",
      position_of(site.grid, *at));
}

void add_region(RegionSpec& region, const Grid& grid, Obstacles& obstacles) {
  bool holds_shore = false;
  for (Structure& area : areas_of(region.polygon, region.file, grid)) {
    area.reflection = region.reflection();
    const auto is_held = [&](Point point) { return is_inside(area.outlines.front(), point); };
    for (const Outline& ring : obstacles.shore) {
      holds_shore = holds_shore || std::ranges::any_of(ring, is_held);
    }
    obstacles.shore_regions.push_back(std::move(area));
  }
  if (holds_shore) return;
  region.warn("holds none of the shore, and has no effect. Draw it across the waterline.");
}

/// Only a case that has land gets defaults for its coast.
void settle_coast(CoastSpec& keys, const Site& site, double min_depth, Obstacles& obstacles) {
  if (!obstacles.shore.empty() || keys.reflection.given()) {
    obstacles.shore_reflection = keys.reflection();
  }
  if (obstacles.shore.empty() || keys.min_depth.given()) return;
  keys.min_depth.set(min_depth);
  const auto shallowest = std::ranges::min_element(site.depth);
  if (*shallowest <= 0) return;
  keys.min_depth.warn(
      "is {:g} m by default, so shallower water counts as land, as the {:.3g} m at {} does. Give "
      "it a value: {:.3g} or less keeps all the water.",
      min_depth, *shallowest, position_of(site.grid, shallowest - site.depth.begin()),
      rounded_down(*shallowest, 3));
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

}  // namespace

double min_depth_of(Spec& spec, const Sources& sources, const Site& site, const SeaState& sea) {
  Number& key = spec.coast.min_depth;
  // A resumed run keeps the wall that it had.
  if (!key.given()) key.keep_stored();
  if (!key.has_value() && !spec.coast.reflection.given() && !spec.coast.regions.given()) return 0;
  const double depth = key.has_value() ? key() : default_min_depth(spec, sources, site, sea);
  const double deepest = std::ranges::max(site.depth);
  if (depth <= deepest) return depth;
  key.refuse("{:g} m{} leaves no water, as the deepest is {:.4g} m. Give a smaller value.", depth,
             key.given() ? "" : ", the default for these waves,", deepest);
}

void build_walls(Spec& spec, const Survey* survey, double min_depth, Site& site,
                 SetupNotes& notes) {
  Coast& coast = notes.coast;
  coast = {.min_depth = min_depth, .min_depth_was_chosen = !spec.coast.min_depth.given()};
  for (const double depth : site.depth) coast.is_land.push_back(depth < min_depth || depth <= 0);
  Obstacles obstacles{.shore = wall_of_shore(spec.bathymetry, survey, min_depth, site)};
  warn_of_hidden_land(spec.bathymetry, site, min_depth);
  for (RegionSpec& region : spec.coast.regions.items()) add_region(region, site.grid, obstacles);
  settle_coast(spec.coast, site, min_depth, obstacles);
  add_structures(spec, site.grid, obstacles, notes.structure_items);
  for (const Side side : all_sides) {
    const Wall* wall = std::get_if<Wall>(&site.sides[side]);
    if (wall != nullptr) obstacles.side_reflections[side] = wall->reflection;
  }
  const bool all_reflect = std::ranges::min(obstacles.side_reflections) == 1;
  if (!obstacles.shore.empty() || !obstacles.structures.empty() || !all_reflect) {
    cut_walls(spec, obstacles, site);
  }
  require_water_where_waves_are_made(spec, site);
}

void outline_land(Spec& spec, const Survey* survey, double min_depth, Site& site) {
  const Obstacles land{.shore = wall_of_shore(spec.bathymetry, survey, min_depth, site)};
  if (survey != nullptr) smooth_survey(spec.bathymetry.smoothing, site.grid, min_depth, site.depth);
  if (!land.shore.empty()) cut_walls(spec, land, site);
  require_water_where_waves_are_made(spec, site);
  fill_dry_depths(site);
}

}  // namespace undula::input
