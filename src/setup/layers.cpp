// The layers outside open sides. A case is set up on its own domain, and widened last: the bed and
// whatever reaches an open side run straight on through its layer.
#include "base/numbers.hpp"
#include "model/incident.hpp"
#include "model/resolution.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

int nodes_of_layer(const Site& site, Side side) {
  const Zone zone = site.zone(side);
  if (zone.type != Zone::Type::open) return 0;
  const double spacing = axis_across(site.grid, side).spacing_at_end(is_lower(side));
  return static_cast<int>(std::ceil(zone.width / spacing - 1e-6) +
                          std::round(zone.margin / spacing));
}

/// A zone's target is that of linear waves, and waves that grow high on a slope outrun it. The
/// margin takes the shadow and the fringes that spread from where the two differ, which reach about
/// as far as that part of the side is long. The waves are `length` metres long.
double default_margin(const Model& model, Side side, double length) {
  const WaveSource* waves = model.sea.highest();
  if (waves == nullptr || !waves->side || ends_x(*waves->side) == ends_x(side)) return 0;
  const Site& site = *model.site;
  const double shallow = std::min(4 * model.sea.height(), 0.9 * waves->wave.depth);
  const Axis& along = axis_along(site.grid, side);
  double way = 0;
  int place = 0;
  for_nodes_along(site.grid, side, 0, [&](std::size_t column, double) {
    if (site.is_under_still_water(column) && site.depth[column] < shallow)
      way += along.spacing(place);
    ++place;
  });
  return way > 0 ? rounded_up(std::min(1.2 * way, 4 * length)) : 0;
}

/// Gives each node of a layer the value of the domain's nearest. No values stay none.
template <class Value>
void run_on(std::vector<Value>& values, const Site& site) {
  if (values.empty()) return;
  const Grid& given = site.domain().grid;
  std::vector<Value> all;
  all.reserve(site.grid.columns());
  for_each_node(site.grid, [&](int i, int j) {
    all.push_back(values[given.index(std::clamp(i - site.layers[west], 0, given.x.n - 1),
                                     std::clamp(j - site.layers[south], 0, given.y.n - 1))]);
  });
  values = std::move(all);
}

/// Draws an outline straight out through a side's layer from where it reaches that side.
Outline run_on(const Outline& outline, bool is_closed, const Site& site, Side side) {
  const Grid& given = site.domain().grid;
  const double cell = axis_across(given, side).spacing_at_end(is_lower(side));
  const auto inside_by = [&](Point at) { return distance_from(given, side, at) - 0.01 * cell; };
  const auto far_out = [&](Point at) {
    const Axis& axis = axis_across(site.grid, side);
    (ends_x(side) ? at.x : at.y) = is_lower(side) ? axis.lower - 2 * cell : axis.upper + 2 * cell;
    return at;
  };
  Outline drawn;
  for (std::size_t n = 0; n < outline.size(); ++n) {
    const Segment edge{outline[n], outline[(n + 1) % outline.size()]};
    const double from = inside_by(edge.from);
    const double to = inside_by(edge.to);
    drawn.push_back(from > 0 ? edge.from : far_out(edge.from));
    if ((from > 0) == (to > 0) || (!is_closed && n + 1 == outline.size())) continue;
    const Point crossing = edge.at(from / (from - to));
    drawn.push_back(from > 0 ? crossing : far_out(crossing));
    drawn.push_back(from > 0 ? far_out(crossing) : crossing);
  }
  return drawn;
}

std::vector<Outline> run_on(std::vector<Outline> outlines, bool are_closed, const Site& site) {
  for (const Side side : all_sides) {
    if (site.layers.at(side) == 0) continue;
    for (Outline& outline : outlines) outline = run_on(outline, are_closed, site, side);
  }
  return outlines;
}

/// What a case has drawn beyond a side stays too.
void run_on(std::vector<Structure>& structures, const Site& site) {
  std::vector<Structure> all;
  for (Structure& structure : structures) {
    all.push_back(structure);
    structure.outlines = run_on(structure.outlines, !structure.is_thin, site);
    if (structure.outlines != all.back().outlines) all.push_back(structure);
  }
  structures = std::move(all);
}

}  // namespace

void size_layer(SideSpec& keys, const Model& model, Side side, Zone& zone) {
  const Site& site = *model.site;
  const Axis& axis = axis_across(site.grid, side);
  const double cell = axis.spacing_at_end(is_lower(side));
  const double depth = depth_along(site, side).greatest;
  // With no waves to go by, those of an initial surface or a forcing are some cells long.
  double length = model.sea.sources.empty() ? 30 * cell : 12 * cell;
  for (const WaveSource& source : model.sea.sources) {
    length = std::max(length, length_at_depth(source.wave, depth, site.gravity));
  }
  // Long waves that disperse need a zone that is wide for its depth.
  const double width =
      std::max(std::clamp(1.5 * depth, length, 2 * length), width_against_current(model));
  zone.width = keys.width.or_choose(rounded_up(width));
  zone.margin = keys.margin.or_choose(default_margin(model, side, length));
  if (zone.width < 2 * cell) {
    keys.width.refuse(
        "{:g} m is narrower than two cells. Give at least {:g} m, or refine the grid.", zone.width,
        rounded_up(2 * cell, 6));
  }
  if ((zone.width + zone.margin) / cell + axis.n < limits::nodes_along_axis / 2.0) return;
  keys.refuse("its zone and margin take {:.3g} nodes, which fit no machine. Narrow them.",
              (zone.width + zone.margin) / cell);
}

void add_layers(Model& model) {
  const std::shared_ptr<const Site> given = model.site;
  std::array<int, 4> layers{};
  for (const Side side : all_sides) layers.at(side) = nodes_of_layer(*given, side);
  if (std::ranges::max(layers) == 0) return;
  Site& site = model.own_site();
  site.given = given;
  site.layers = layers;
  site.grid.x = site.grid.x.widened(layers[west], layers[east]);
  site.grid.y = site.grid.y.widened(layers[south], layers[north]);
  run_on(site.depth, site);
  run_on(site.roughness, site);
  run_on(site.rubble, site);
  if (given->walls) {
    Obstacles obstacles = given->walls->obstacles();
    obstacles.shore = run_on(obstacles.shore, true, site);
    run_on(obstacles.shore_regions, site);
    run_on(obstacles.structures, site);
    site.walls = std::make_shared<const Walls>(site.grid, obstacles);
    fill_dry_depths(site);
  }
  run_on(model.sea.initial_eta, site);
  run_on(model.sea.initial_phi, site);
  if (model.sea.starts_with_seas) start_with_waves(site, model.sea);
  model.output.volume.i0 += layers[west];
  model.output.volume.j0 += layers[south];
}

}  // namespace undula::input
