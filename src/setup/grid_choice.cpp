// The choice of a grid from the waves and the depth.
#include "base/numbers.hpp"
#include "setup/grading_choice.hpp"
#include "setup/spacing_choice.hpp"
#include "setup/steps.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// Builds the bed and the waves on a provisional grid.
Model provisional_model(Spec& trial, const Sources& sources, Model model, Obstacles& obstacles) {
  Site& site = model.own_site();
  site.grid.x.n = site.grid.is_flume() ? 4001 : 257;
  if (!site.grid.is_flume()) site.grid.y.n = 257;
  read_arrays(trial, sources.arrays, true, site, model.sea);
  lay_bed(trial.bathymetry, sources.survey.get(), site);
  outline_land(trial, sources, model.sea, site);
  set_forcing(trial, site, model.sea);
  add_waves(trial, *sources.waves, site, model.sea);
  std::vector<std::size_t> items;
  add_structures(trial, site.grid, obstacles, items);
  return model;
}

void set_count(Number& count, const Axis& axis, double spacing) {
  const double intervals = std::max(2.0, std::ceil(axis.length() / spacing - 1e-9));
  if (!(intervals < limits::nodes_along_axis)) {
    count.refuse("these waves need a spacing of {:g} m, which takes {:g} nodes. Check their units.",
                 spacing, intervals);
  }
  count.set(axis.periodic ? intervals : intervals + 1);
}

void set_axis(GridSpec& keys, bool is_x, const Axis& axis, const AxisChoice& choice) {
  set_count(is_x ? keys.nx : keys.ny, axis, choice.far);
  if (choice.stretches.empty()) return;
  (is_x ? keys.nx : keys.ny).clear();
  (is_x ? keys.dx : keys.dy).set(choice.far);
  for (const auto& [from, to, spacing] : choice.stretches) {
    RefineSpec& item = keys.refine.append();
    const double unit = last_digit(spacing, 1);
    (is_x ? item.x : item.y)
        .set({in_units(std::floor(from / unit), unit), in_units(std::ceil(to / unit), unit)});
    (is_x ? item.dx : item.dy).set(spacing);
  }
}

void set_axes(GridSpec& keys, const Grid& grid, const std::array<AxisChoice, 2>& axes) {
  set_axis(keys, true, grid.x, axes[0]);
  if (!grid.is_flume()) set_axis(keys, false, grid.y, axes[1]);
}

}  // namespace

bool leaves_spacing_open(const GridSpec& keys) {
  return !keys.nx.given() && !keys.ny.given() && !keys.dx.given() && !keys.dy.given();
}

CommonChoices choose_provisionally(Spec& spec, const Sources& sources, const Model& model) {
  const Grid& grid = model.site->grid;
  CommonChoices own{
      .layout = fmt::format("{} {} {}", grid.x.periodic, grid.y.periodic,
                            to_yaml({.shape = Value::Shape::list,
                                     .children = {spec.domain.resolved(), spec.grid.resolved()}}))};
  Obstacles obstacles;
  Model provisional = provisional_model(spec, sources, model, obstacles);
  if (leaves_spacing_open(spec.grid) && !provisional.sea.sources.empty())
    set_axes(spec.grid, grid, own.axes.emplace(choose_axes(provisional, obstacles.structures)));
  Site& site = provisional.own_site();
  if (spec.grid.nz.given()) take_levels(spec.grid, site.grid);
  choose_levels(spec, provisional.sea, site);
  own.levels = {site.grid.nz, site.grid.stretch};
  own.wall_depths = chosen_wall_depths(spec.coast);
  return own;
}

bool choose_grid(Spec& spec, const Sources& sources, const Model& model) {
  Obstacles obstacles;
  Spec trial = spec;  // Its warnings come again with the real grid.
  const Model provisional = provisional_model(trial, sources, model, obstacles);
  // The grid is chosen for these very waves, so they keep their defaults, such as their depth.
  spec.waves.copy_from(trial.waves);
  spec.boundaries.copy_from(trial.boundaries);
  if (provisional.sea.sources.empty()) return false;
  GridSpec& keys = spec.grid;
  // A resumed run keeps its grid, since the choice depends on `time.end` and on the release.
  if (keys.stored() != nullptr) {
    for (Key* key : std::array<Key*, 5>{&keys.nx, &keys.ny, &keys.dx, &keys.dy, &keys.refine})
      key->keep_stored();
    return true;
  }
  const auto common = sources.common != nullptr ? sources.common->axes : std::nullopt;
  set_axes(keys, provisional.site->grid,
           common ? *common : choose_axes(provisional, obstacles.structures));
  return true;
}

}  // namespace undula::input
