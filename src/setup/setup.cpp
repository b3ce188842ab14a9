#include <cfloat>

#include "model/resolution.hpp"
#include "setup/survey/survey.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// Waves are made for the depth at t = 0, of which a tide may take this share.
constexpr double deepest_ebb = 0.5001;

Numerics numerics_of(Spec& spec) {
  const bool is_automatic = spec.solver.tolerance.is_word();
  return {
      .solver = {.tolerance = is_automatic ? SolverOptions{}.tolerance : spec.solver.tolerance(),
                 .max_iterations = static_cast<int>(spec.solver.max_iterations()),
                 .low_memory = spec.solver.low_memory(),
                 .has_leeway = is_automatic},
      .breaking = spec.breaking()};
}

/// Short waves grow on the crests of steady waves over 80% of the highest, unless the filter is
/// stronger.
double filter_for(const Model& model) {
  double strength = 1;
  for (const WaveSource& source : model.sea.sources) {
    strength = std::max(strength, std::round(2 * extra_care(source, model.site->gravity) - 4));
  }
  return strength;
}

/// A survey can take long to read, so a grid whose size does not depend on it is admitted first.
void admit_before_survey(const Spec& original, const SolverOptions& solver, const Admit& admit) {
  if (!admit || !original.bathymetry.file.given() || original.grid.refine.given()) return;
  Spec spec = original;
  const auto is_known = [](Numbers& range, const Number& count, const Number& spacing) {
    if (!range.given() && count.given()) range.set({0, 1});
    return count.given() || (range.given() && spacing.given());
  };
  const bool is_flume = !spec.domain.y.given() && !has_width(spec.grid);
  if (!is_known(spec.domain.x, spec.grid.nx, spec.grid.dx)) return;
  if (!is_flume && !is_known(spec.domain.y, spec.grid.ny, spec.grid.dy)) return;
  Grid grid = domain_of(spec);
  count_nodes(spec.grid, grid);
  admit(grid, solver);
}

/// Gives the grid its nodes, and opens the waves: before that if they choose the grid, and else
/// only once the grid has been admitted.
void size_grid(Spec& spec, Sources& sources, const Admit& admit, Model& model, Grid& grid) {
  GridSpec& keys = spec.grid;
  if (leaves_spacing_open(keys)) {
    sources.waves = std::make_shared<WaveMakers>(open_waves(spec, grid));
    model.notes.grid_was_chosen = choose_grid(spec, sources, model);
  }
  count_nodes(keys, grid);
  if (admit) admit(grid, model.numerics.solver);
  if (static_cast<double>(grid.columns()) > limits::surface_nodes) {
    keys.refuse("{} x {} surface nodes are over the limit of {:g}. Use fewer.", grid.x.n, grid.y.n,
                limits::surface_nodes);
  }
  if (!sources.waves) sources.waves = std::make_shared<WaveMakers>(open_waves(spec, grid));
}

/// A survey that is coarser than the grid has nothing between the nodes.
void keep_crests_of(BathymetrySpec& keys, const Survey* survey, Site& site) {
  constexpr int most_looks = 8;
  if (survey == nullptr) {
    if (const Field bed = bed_between_nodes(keys, site.grid)) keep_crests(bed, most_looks, site);
    return;
  }
  const SurveyView view(*survey, site.grid);
  const int looks = std::min(most_looks, static_cast<int>(2 * std::ranges::max(view.samples)));
  const Field bed = std::bind_front(&SurveyView::depth, &view);
  keep_crests(bed, site.grid.is_flume() ? most_looks : looks, site);
}

/// Builds the bed and the walls. Only the default of `coast.min_depth` looks at the sea.
void build_site(Spec& spec, const Sources& sources, const SeaState& sea, Site& site,
                SetupNotes& notes) {
  notes.bed_key = spec.bathymetry.source().path();
  notes.bed = lay_bed(spec.bathymetry, sources.survey.get(), site);
  keep_narrow_land(spec.bathymetry, site);
  build_walls(spec, sources, sea, site, notes);
  const double min_depth = notes.coast.min_depth;
  if (site.has_moving_shore) keep_crests_of(spec.bathymetry, sources.survey.get(), site);
  // Smoothing comes after the shore is traced, so that the shore stays where the file has it.
  if (sources.survey) {
    notes.bed += smooth_survey(spec.bathymetry.smoothing, site.grid, min_depth, site.depth);
    if (min_depth == 0 && spec.bathymetry.gaps.given() && spec.bathymetry.gaps() == "land")
      raise_unknown_land(*sources.survey, site.grid, site.depth);
  }
  raise_mounds(spec, site);
}

/// Builds the sea state, and what follows from it at the site: paddles, zones and the bed under
/// them.
void build_sea(Spec& spec, const Sources& sources, Model& model, Site& site) {
  set_forcing(spec, site, model.sea);
  check_current(spec.current, site, model.sea.current);
  add_waves(spec, *sources.waves, site, model.sea);
  const bool needs_zone = !model.sea.plane_waves.empty() && !site.has_generation_zone();
  for (const Side side : all_sides) {
    if (!needs_zone || !makes_waves(site, side)) continue;
    spec.boundaries[side].refuse(
        "a paddle cannot make solitary waves. Use `type: generation`, or give the paddle its "
        "motion in a `file`.");
  }
  for (const WaveSource& source : model.sea.sources) {
    if (!source.side || -site.tide_range.least <= deepest_ebb * source.wave.depth) continue;
    spec.bathymetry.water_level.refuse(
        "falls by {:.3g} m, which is over half of the {:.3g} m in which the waves are made. Make "
        "them in deeper water, or start the run at a lower tide.",
        -site.tide_range.least, source.wave.depth);
  }
  open_lateral_sides(spec.boundaries, model.sea, site);
  size_zones(spec.boundaries, model, site);
  flatten_zones(model.sea, site);
}

/// A resumed run stays on its bed, which an earlier release may have smoothed. The result holds it
/// in single precision, and has NaN behind walls.
void keep_stored_bed(std::span<const double> stored, Site& site) {
  if (stored.size() != site.depth.size()) return;
  for (std::size_t n = 0; n < stored.size(); ++n) {
    if (std::abs(stored[n] - site.depth[n]) > FLT_EPSILON * std::abs(stored[n]) + FLT_MIN)
      site.depth[n] = stored[n];
  }
}

/// Takes what needs no grid.
void outline_site(Spec& spec, Model& model, Site& site) {
  site.gravity = spec.gravity();
  site.density = spec.density();
  site.grid = domain_of(spec);
  model.notes.north = set_map(spec, site);
  set_sides(spec.boundaries, site);
  model.sea.current = current_of(spec, site);
}

}  // namespace

CommonChoices own_choices(Spec& spec, const Admit& admit) {
  const Arrays none;
  check_arrays(spec, none);
  Model model;
  Sources sources{none, open_survey(spec)};
  outline_site(spec, model, model.own_site());
  sources.waves = std::make_shared<WaveMakers>(open_waves(spec, model.site->grid));
  CommonChoices own = choose_provisionally(spec, sources, model);
  Grid grid = model.site->grid;
  count_nodes(spec.grid, grid);
  if (admit) admit(grid, numerics_of(spec).solver);
  own.columns = static_cast<double>(grid.columns());
  return own;
}

Model set_up(Spec& spec, const Arrays& arrays, const Admit& admit,
             std::span<const double> stored_depth, const CommonChoices* common) {
  if (spec.time.step.given()) count_steps(spec.time);
  check_arrays(spec, arrays);
  Model model{.title = spec.title(), .numerics = numerics_of(spec)};
  admit_before_survey(spec, model.numerics.solver, admit);
  Sources sources{.arrays = arrays, .survey = open_survey(spec), .common = common};
  if (common != nullptr) adopt(*common, spec);

  Site& site = model.own_site();
  outline_site(spec, model, site);
  size_grid(spec, sources, admit, model, site.grid);
  read_arrays(spec, arrays, false, site, model.sea);
  build_site(spec, sources, model.sea, site, model.notes);

  build_sea(spec, sources, model, site);
  keep_stored_bed(stored_depth, site);
  fill_dry_depths(site);
  model.notes.initial_is_file = spec.initial.file.given();
  set_initial_state(spec, site, model.sea);
  choose_levels(spec, model.sea, site);
  set_shallows(spec, model.sea, site);
  set_time(spec, model);
  model.numerics.filter_strength = spec.filter.strength.or_choose(filter_for(model));
  check_forcing(spec, model);
  model.output = plan_output(spec.output, model);
  return model;
}

}  // namespace undula::input
