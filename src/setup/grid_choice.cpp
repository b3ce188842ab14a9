// The choice of a grid from the waves and the depth.
#include "grid/level_accuracy.hpp"
#include "model/resolution.hpp"
#include "setup/steps.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

constexpr double speed_tolerance = 1e-3;
constexpr double profile_tolerance = 2.5e-3;
constexpr double points_to_a_harmonic = 6;
constexpr double notable_harmonic = 1e-3;  ///< As a share of the height.

/// Builds the bed and the waves on a provisional grid. Their warnings come with the real one.
Model provisional_model(Spec& spec, const Sources& sources, Model model) {
  Spec trial = spec;
  Site& site = model.own_site();
  site.grid.x.n = site.grid.is_flume() ? 4001 : 257;
  if (!site.grid.is_flume()) site.grid.y.n = 257;
  read_arrays(trial, sources.arrays, true, site, model.sea);
  lay_bed(trial.bathymetry, sources.survey.get(), site);
  outline_land(trial, sources, model.sea, site);
  set_forcing(trial, site, model.sea);
  add_waves(trial, *sources.waves, site, model.sea);
  // The grid is chosen for these very waves, so they keep their defaults, such as their depth.
  spec.waves.copy_from(trial.waves);
  spec.boundaries.copy_from(trial.boundaries);
  return model;
}

bool is_irregular(const WaveSource& source) {
  return source.kind == WaveSource::Kind::random || source.kind == WaveSource::Kind::group;
}

/// The nodes that order 6 wants to a source's shortest wave. One at 80% of the highest needs 64.
double points_wanted(const WaveSource& source, double shallowest, const Site& site) {
  if (is_irregular(source)) return 8;
  // A wave that is about to break is steep for too short a way to need that many.
  const double steepness = std::min(breaker_height(source, site) > 0 ? 0.5 : 0.9,
                                    steepness_at_depth(source, shallowest, site.gravity));
  const double points = 20 * (1 + 3.5 * steepness * steepness);
  if (source.kind == WaveSource::Kind::solitary) return points / 2;
  return std::max(points, points_to_a_harmonic * source.wave.last_harmonic(notable_harmonic));
}

/// The most by which the bed departs from a straight line between nodes `spacing` metres apart, as
/// a share of the depth.
double bend_of_bed(const Site& site, double spacing) {
  const Grid& grid = site.grid;
  double largest = 0;
  for (const bool along_x : {true, false}) {
    const Axis& axis = along_x ? grid.x : grid.y;
    if (axis.n == 1) continue;
    const double half = spacing / 2 / axis.mean_spacing();
    const int reach = static_cast<int>(std::clamp(std::round(half), 1.0, axis.n / 2.0));
    const int di = along_x ? reach : 0;
    const int dj = reach - di;
    for_each_node(grid, [&](int i, int j) {
      if (i < di || i + di >= grid.x.n || j < dj || j + dj >= grid.y.n) return;
      const auto depth = [&](int way) {
        return site.depth[grid.index(i + way * di, j + way * dj)];
      };
      const double miss = std::abs(depth(0) / ((depth(-1) + depth(1)) / 2) - 1);
      largest = std::max(largest, miss * std::min(1.0, half / reach));
    });
  }
  return largest;
}

/// Makes the spacing up to three times finer. If that is not enough the bed has a step, which needs
/// no more nodes, or detail that would cost more than the waves are worth.
double spacing_for_bed(const Site& site, double for_waves) {
  if (site.has_shore()) return for_waves;
  for (const double finer : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0}) {
    if (bend_of_bed(site, for_waves / finer) <= 0.03) return for_waves / finer;
  }
  return for_waves;
}

/// A breaker's front takes a few cells. Waves that are very long for their height surge instead,
/// and their length sets the spacing.
double spacing_for_surf(const WaveSource& source, const Site& site) {
  const double height = breaker_height(source, site);
  if (height == 0) return HUGE_VAL;
  const double depth = std::max(least_depth(site), height / 0.8);
  // Where only the highest waves of a sea break, their crests must be sharp enough to tell.
  // They get no finer a grid than a beach would, on which the sea grows by about a third.
  const bool only_highest = source.sea && depth == least_depth(site);
  const double on_beach = 1.3 * source.wave.height;
  const double front = only_highest ? std::clamp(on_beach, height / 1.6, height) : height;
  return std::max(front / 2.5, length_at_depth(source.wave, depth, site.gravity) / 100);
}

/// A group, or trains that come into phase, may spill gently at a crest that must be resolved.
double spacing_for_focus(const SeaState& sea) {
  double height = 0;
  double moment = 0;
  int trains = 0;
  for (const WaveSource& source : sea.sources) {
    const bool is_group = source.kind == WaveSource::Kind::group;
    if (!is_group && source.kind != WaveSource::Kind::regular) continue;
    height += source.largest_height();
    moment += source.largest_height() * source.wave.length();
    trains += is_group ? 2 : 1;
  }
  if (trains < 2) return HUGE_VAL;
  const double length = moment / height;
  return height > 0.55 * highest_height(length, sea.sources[0].wave.depth) ? length / 60 : HUGE_VAL;
}

double spacing_for(const Site& site, const SeaState& sea) {
  constexpr std::array<double, 4> finer_by_order = {3, 1.4, 1, 1};
  const double finer = finer_by_order[site.grid.order / 2 - 1];
  double spacing = std::min(site.grid.x.length() / 16, spacing_for_focus(sea));
  for (const WaveSource& source : sea.sources) {
    const double shallowest = shallowest_for(source.wave, site);
    const double shortest =
        length_at_depth(shortest_wave(source, site.gravity), shallowest, site.gravity);
    // A measured motion stands for a regular wave, but has shorter ones too.
    const double length = source.kind == WaveSource::Kind::regular
                              ? length_at_depth(source.wave, shallowest, site.gravity)
                              : shortest;
    const double points = points_wanted(source, shallowest, site);
    spacing = std::min({spacing, length / points / finer, shortest / 8 / finer});
    spacing = std::min(spacing, spacing_for_surf(source, site));
    // However long the steepest waves are, their crests are a fraction of the depth wide.
    const double care = extra_care(source, site.gravity);
    if (care > 1) spacing = std::min(spacing, source.wave.depth / (4 * care) / finer);
    if (source.bound_omega == 0) continue;
    const double k = 2 * wavenumber_of(source.bound_omega, shallowest, site.gravity);
    spacing = std::min(spacing, two_pi / k / points_to_a_harmonic / finer);
  }
  return rounded_down(spacing_for_bed(site, spacing));
}

void set_count(Number& count, const Axis& axis, double spacing) {
  const double intervals = std::max(2.0, std::ceil(axis.length() / spacing - 1e-9));
  if (!(intervals < limits::nodes_along_axis)) {
    count.refuse("these waves need a spacing of {:g} m, which takes {:g} nodes. Check their units.",
                 spacing, intervals);
  }
  count.set(axis.periodic ? intervals : intervals + 1);
}

/// The highest wavenumber times the greatest depth. A regular wave's bound harmonics count too.
double highest_kh(const Site& site, const SeaState& sea) {
  const double deepest = std::ranges::max(site.depth);
  double k = 0;
  for (const WaveSource& source : sea.sources) {
    const double harmonic =
        is_irregular(source) ? 1 : std::clamp(source.wave.last_harmonic(notable_harmonic), 2, 4);
    k = std::max(k, harmonic * wavenumber_of(source.short_omega, deepest, site.gravity));
    if (source.bound_omega == 0) continue;
    k = std::max(k, 2 * wavenumber_of(source.bound_omega, deepest, site.gravity));
  }
  return k * deepest;
}

/// Whether the flow under each source's own wave is right at every depth.
bool follows_profiles(const Levels& levels, const Site& site, const SeaState& sea) {
  const double deepest = std::ranges::max(site.depth);
  return std::ranges::all_of(sea.sources, [&](const WaveSource& source) {
    const double kh = wavenumber_of(source.wave.omega, deepest, site.gravity) * deepest;
    // Harmonics count by the acceleration that they give.
    const std::vector<double>& harmonics = source.wave.phi_harmonics;
    double error = profile_error(levels, std::max(kh, 0.1));
    for (int j = 2; j <= std::min<int>(4, std::ssize(harmonics)) && !is_irregular(source); ++j) {
      error += j * j * std::abs(harmonics[j - 1] / harmonics[0]) * profile_error(levels, j * kh);
    }
    return error <= profile_tolerance;
  });
}

std::optional<Levels> levels_for_waves(GridSpec& keys, const Site& site, const SeaState& sea,
                                       int fewest) {
  const auto within = [&](double tolerance) {
    return levels_for(highest_kh(site, sea), tolerance, fewest,
                      keys.nz.given() ? std::optional(site.grid.nz) : std::nullopt,
                      keys.stretch.given() ? std::optional(keys.stretch()) : std::nullopt);
  };
  std::optional<Levels> levels = within(speed_tolerance);
  for (int halvings = 1; halvings < 20 && levels && !follows_profiles(*levels, site, sea);
       ++halvings) {
    if (const auto finer = within(std::ldexp(speed_tolerance, -halvings))) levels = finer;
  }
  // What is not enough is left to the advice on levels.
  return levels ? levels : within(5 * speed_tolerance);
}

}  // namespace

bool choose_grid(Spec& spec, const Sources& sources, const Model& model) {
  const Model provisional = provisional_model(spec, sources, model);
  if (provisional.sea.sources.empty()) return false;
  const Site& site = *provisional.site;
  GridSpec& keys = spec.grid;
  const double spacing = spacing_for(site, provisional.sea);
  set_count(keys.nx, site.grid.x, spacing);
  if (!site.grid.is_flume()) set_count(keys.ny, site.grid.y, spacing);
  // A resumed run keeps its grid, since the choice depends on `time.end` and on the release.
  for (const auto& [count, far] : {std::pair(&keys.nx, &keys.dx), {&keys.ny, &keys.dy}}) {
    count->keep_stored();
    far->keep_stored();
    if (far->has_value()) count->clear();
  }
  return true;
}

void choose_levels(Spec& spec, const SeaState& sea, Site& site) {
  GridSpec& keys = spec.grid;
  // Nothing tells how short the waves of a forcing or an initial surface are, and the flow under
  // the surface is stored on the levels.
  const bool is_known =
      !sea.sources.empty() && !sea.pressure && !site.uplift && !spec.initial.is_map();
  const bool stores_flow = spec.output.kinematics.given() || spec.output.volume.given();
  const int fewest = is_known && !stores_flow ? 5 : 9;
  const Levels levels = levels_for_waves(keys, site, sea, fewest).value_or(Levels{9});
  keys.nz.or_choose(levels.nz);
  keys.stretch.or_choose(keys.nz() == levels.nz ? levels.stretch : 0);
  take_levels(keys, site.grid);
}

}  // namespace undula::input
