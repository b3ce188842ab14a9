// The choice of a grid from the waves and the depth.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "grid/level_accuracy.hpp"
#include "input/arrays.hpp"
#include "input/resolution.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double speed_tolerance = 1e-3;
constexpr double profile_tolerance = 2.5e-3;
constexpr double points_to_a_harmonic = 6;

/// The bed and the waves, read on a provisional grid. Their warnings come with the real one.
Model survey(const Entry& root, Draft model, const Survey* bed_file, const Arrays& arrays) {
  Grid& grid = model.site->grid;
  grid.x.n = grid.is_flume() ? 4001 : 257;
  if (!grid.is_flume()) grid.y.n = 257;
  std::vector<std::string> unheard;
  const Entry quiet = root.warning_into(unheard);
  model.site->depth = arrays.depth ? provisional_depth(quiet, arrays, grid)
                                   : read_bathymetry(quiet, grid, bed_file);
  survey_land(quiet, model, bed_file);
  read_forcing(quiet, model);
  const std::vector<WaveSource> measured_motions = read_paddles(quiet, model);
  read_trains(quiet, model);
  model.sea.sources.insert(model.sea.sources.end(), measured_motions.begin(),
                           measured_motions.end());
  return std::move(static_cast<Model&>(model));
}

bool is_irregular(const WaveSource& source) {
  return source.kind == WaveSource::Kind::random || source.kind == WaveSource::Kind::group;
}

/// The last harmonic that is over a thousandth of the height.
double last_harmonic(const SteadyWave& wave) {
  auto count = std::ssize(wave.eta_harmonics);
  while (count > 1 && std::abs(wave.eta_harmonics[count - 1]) < 1e-3 * wave.height) --count;
  return static_cast<double>(count);
}

/// At order 6, to the length of a source's shortest wave. A wave at 80% of the highest needs 64.
double points_wanted(const WaveSource& source, double shallowest, double gravity) {
  if (is_irregular(source)) return 8;
  const double steepness = std::min(0.9, steepness_at_depth(source, shallowest, gravity));
  const double points = 20 * (1 + 3.5 * steepness * steepness);
  if (source.kind == WaveSource::Kind::solitary) return points / 2;
  return std::max(points, points_to_a_harmonic * last_harmonic(source.wave));
}

/// The most by which the surveyed bed departs from a straight line between nodes so far apart, as a
/// share of the depth.
double bed_between_nodes(const Model& model, double spacing) {
  const Grid& grid = model.site->grid;
  double largest = 0;
  for (const bool along_x : {true, false}) {
    const Axis& axis = along_x ? grid.x : grid.y;
    if (axis.n == 1) continue;
    const double half = spacing / 2 / axis.spacing();
    const int reach = static_cast<int>(std::clamp(std::round(half), 1.0, axis.n / 2.0));
    const int di = along_x ? reach : 0;
    const int dj = reach - di;
    for (int j = dj; j < grid.y.n - dj; ++j) {
      for (int i = di; i < grid.x.n - di; ++i) {
        const double line = (model.site->depth[grid.index(i - di, j - dj)] +
                             model.site->depth[grid.index(i + di, j + dj)]) /
                            2;
        const double miss = std::abs(model.site->depth[grid.index(i, j)] / line - 1);
        largest = std::max(largest, miss * std::min(1.0, half / reach));
      }
    }
  }
  return largest;
}

/// Up to three times finer. If that is not enough the bed has a step, which a finer grid only makes
/// worse, or detail that would cost more than the waves are worth.
double spacing_for_bed(const Model& model, double for_waves) {
  if (model.site->has_land()) return for_waves;
  for (const double finer : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0}) {
    if (bed_between_nodes(model, for_waves / finer) <= 0.03) return for_waves / finer;
  }
  return for_waves;
}

double spacing_for(const Model& model) {
  constexpr std::array<double, 4> finer_by_order = {3, 1.4, 1, 1};
  const double finer = finer_by_order[model.site->grid.order / 2 - 1];
  double spacing = model.site->grid.x.length() / 16;
  for (const WaveSource& source : model.sea.sources) {
    const double shallowest = shallowest_for(source.wave, model);
    const double shortest = length_at_depth(shortest_wave(source, model.site->gravity), shallowest,
                                            model.site->gravity);
    // A measured motion stands for a regular wave, but has shorter ones too.
    const double length = source.kind == WaveSource::Kind::regular
                              ? length_at_depth(source.wave, shallowest, model.site->gravity)
                              : shortest;
    const double points = points_wanted(source, shallowest, model.site->gravity);
    spacing = std::min({spacing, length / points / finer, shortest / 8 / finer});
    if (source.bound_omega == 0) continue;
    const double k = 2 * wavenumber_of(source.bound_omega, shallowest, model.site->gravity);
    spacing = std::min(spacing, 2 * std::numbers::pi / k / points_to_a_harmonic / finer);
  }
  return rounded_down(spacing_for_bed(model, spacing));
}

void set_count(const Entry& count, const Axis& axis, double spacing) {
  const double intervals = std::max(2.0, std::ceil(axis.length() / spacing - 1e-9));
  if (!(intervals < limits::nodes_along_axis)) {
    count.refuse("these waves need a spacing of {:g} m, which takes {:g} nodes. Check their units.",
                 spacing, intervals);
  }
  count.set(axis.periodic ? intervals : intervals + 1);
}

/// In the deepest water. A regular wave's bound harmonics must be resolved too.
double highest_kh(const Model& model) {
  const double deepest = std::ranges::max(model.site->depth);
  double k = 0;
  for (const WaveSource& source : model.sea.sources) {
    const double harmonic =
        is_irregular(source) ? 1 : std::clamp(last_harmonic(source.wave), 2.0, 4.0);
    k = std::max(k, harmonic * wavenumber_of(source.short_omega, deepest, model.site->gravity));
    if (source.bound_omega == 0) continue;
    k = std::max(k, 2 * wavenumber_of(source.bound_omega, deepest, model.site->gravity));
  }
  return k * deepest;
}

/// Whether the flow under each source's own wave is right at every depth.
bool follows_profiles(const Levels& levels, const Model& model) {
  const double deepest = std::ranges::max(model.site->depth);
  return std::ranges::all_of(model.sea.sources, [&](const WaveSource& source) {
    const double kh = wavenumber_of(source.wave.omega, deepest, model.site->gravity) * deepest;
    return profile_error(levels, std::max(kh, 0.1)) <= profile_tolerance;
  });
}

void set_levels(const Entry& section, const Model& model) {
  const Entry nz = section["nz"];
  const Entry stretch = section["stretch"];
  const int order = model.site->grid.order;
  const auto within = [&](double tolerance) {
    return levels_for(
        highest_kh(model), tolerance, order,
        nz.given() ? std::optional(nz.integer(order, Grid::max_levels)) : std::nullopt,
        stretch.given() ? std::optional(stretch.non_negative()) : std::nullopt);
  };
  std::optional<Levels> levels = within(speed_tolerance);
  for (int halvings = 1; halvings < 6 && levels && !follows_profiles(*levels, model); ++halvings) {
    if (const auto finer = within(std::ldexp(speed_tolerance, -halvings))) levels = finer;
  }
  // What is not enough is left to the advice on levels.
  if (!levels) levels = within(5 * speed_tolerance);
  if (!levels) return;
  nz.set(levels->nz);
  stretch.set(levels->stretch);
}

/// A resumed run keeps its grid, since the choice depends on `time.end` and on the release.
void keep_sizes(const Entry& section, Value& before) {
  for (const char* key : {"nx", "ny", "nz", "stretch"}) {
    const Value& size = before.child(key);
    if (size.shape != Value::Shape::scalar || !section[key].was_left_out()) continue;
    section[key].erase();
    static_cast<void>(section[key].or_default(size.text));
  }
}

}  // namespace

bool choose_grid(const Entry& root, const Draft& model, const Survey* bed_file,
                 const Arrays& arrays, Value& resumed) {
  const Entry section = root["grid"];
  const bool has_size = std::ranges::any_of(std::array{"nx", "ny", "dx", "dy"},
                                            [&](const char* key) { return section[key].given(); });
  if (has_size) return false;
  const Model surveyed = survey(root, model, bed_file, arrays);
  if (surveyed.sea.sources.empty()) return false;
  const double spacing = spacing_for(surveyed);
  set_count(section["nx"], model.site->grid.x, spacing);
  if (!model.site->grid.is_flume()) set_count(section["ny"], model.site->grid.y, spacing);
  set_levels(section, surveyed);
  keep_sizes(section, resumed.child("grid"));
  return true;
}

}  // namespace undula::input
