// Warnings of a grid or a time step that is too coarse for the waves.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "grid/level_accuracy.hpp"
#include "input/field_scale.hpp"
#include "input/resolution.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr double speed_tolerance = 5e-3;

/// `points` and `length` are those of the wave in the shallowest water.
void advise_on_spacing(const Entry& entry, double points, double length, const Grid& grid) {
  const int needed = grid.order == 2 ? 16 : 8;
  if (points >= needed * (1 - 1e-6)) return;
  entry.warn(
      "the grid has only {:.3g} points to the wavelength of {:.3g} m in the shallowest water. "
      "Refine it to {} or more, a spacing of {:g} m.",
      points, length, needed, rounded_down(length / needed));
}

/// The fewest levels that serve at the grid's stretch. The error falls as they grow in number.
std::optional<int> levels_needed(double kh, const Grid& grid) {
  const auto serves = [&](int nz) {
    return speed_error_up_to({nz, grid.order, grid.stretch}, kh) <= speed_tolerance;
  };
  if (serves(grid.nz)) return grid.nz;
  if (!serves(Grid::max_levels)) return std::nullopt;
  int too_few = grid.nz;
  int enough = Grid::max_levels;
  while (enough - too_few > 1) {
    const int middle = (too_few + enough) / 2;
    (serves(middle) ? enough : too_few) = middle;
  }
  return enough;
}

/// `length` is that of the wave in the deepest water.
std::string remedy_for_levels(std::optional<int> needed, double kh, double length,
                              const Model& model) {
  const Grid& grid = model.site->grid;
  const bool bed_is_far = std::ranges::max(model.site->depth) > length;
  const std::string bed =
      fmt::format("more than a wavelength down, {:.3g} m, it has no effect on them", length);
  if (!needed) {
    const int then_needed = levels_needed(two_pi, grid).value_or(Grid::max_levels);
    return fmt::format(
        "No number of levels is enough, so raise the bed: {}.{}", bed,
        then_needed > grid.nz ? fmt::format(" Then raise grid.nz to {}.", then_needed) : "");
  }
  const std::optional<Levels> cheaper = levels_for(kh, speed_tolerance, grid.order);
  const std::string stretched = cheaper && cheaper->nz < *needed
                                    ? fmt::format(", or use {} levels with a grid.stretch of {}",
                                                  cheaper->nz, cheaper->stretch)
                                    : "";
  return fmt::format("Raise grid.nz to {}{}{}.", *needed, stretched,
                     bed_is_far ? ", or raise the bed: " + bed : "");
}

/// The levels must resolve `wave`, and a raised bed must not touch `longest`.
void advise_on_levels(const Entry& entry, const SteadyWave& wave, const SteadyWave& longest,
                      const Model& model) {
  const double deepest = std::ranges::max(model.site->depth);
  const double kh = two_pi * deepest / length_at_depth(wave, deepest, model.site->gravity);
  const std::optional<int> needed = levels_needed(kh, model.site->grid);
  if (needed == model.site->grid.nz) return;
  entry.warn(
      "{} levels are too few for these waves, with kh = {:.3g} in the deepest water, so their "
      "speed will be wrong. {}",
      model.site->grid.nz, kh,
      remedy_for_levels(needed, kh, length_at_depth(longest, deepest, model.site->gravity), model));
}

/// At ten steps a period, RK4 takes 0.4% a period from a wave's height.
/// RK4 damps a harmonic with the sixth power of its number, and steep waves hold many.
void advise_on_harmonics(const Entry& step, const Model& model) {
  for (const WaveSource& source : model.sea.sources) {
    const double steepness =
        steepness_at_depth(source, shallowest_for(source.wave, model), model.site->gravity);
    const int needed = steepness > 0.3 ? 30 : 20;
    const double period = source.local_period();
    if (steepness < 0.1 || model.numerics.time_step <= period / needed * (1 + 1e-6)) continue;
    return step.warn(
        "{} s gives only {:.2g} steps to the period of {:.3g} s. Waves this steep need {}, or "
        "their "
        "harmonics fade and their crests come out low. Shorten it to {:g} s.",
        model.numerics.time_step, period / model.numerics.time_step, period, needed,
        rounded_down(period / 40));
  }
}

void advise_on_step(const Entry& step, const Model& model, const Resolution& resolution) {
  if (resolution.stability_share > 1) {
    step.warn(
        "{} s is beyond the stability limit of {:.3g} s for this grid, so the run may blow up. "
        "Shorten it, or leave it out to have one chosen.",
        model.numerics.time_step, resolution.stable_step);
    return;
  }
  if (model.sea.sources.empty()) return;
  double period = std::numeric_limits<double>::infinity();
  for (const WaveSource& source : model.sea.sources) {
    period = std::min(period, source.local_period(shortest_wave(source, model.site->gravity)));
  }
  if (model.numerics.time_step <= period / 10 * (1 + 1e-6)) return advise_on_harmonics(step, model);
  step.warn(
      "{} s gives only {:.2g} steps to the period of {:.3g} s of the shortest waves that matter, "
      "so they will fade and lag. Shorten it to {:g} s.",
      model.numerics.time_step, period / model.numerics.time_step, period,
      rounded_down(period / 20));
}

double wavenumber(const std::optional<FieldScale>& scale) {
  return scale ? std::hypot(scale->kx, scale->ky) : 0;
}

/// Takes the finer of the two fields for a train of its rms wavenumber.
void advise_on_initial_fields(const Entry& initial, const Model& model) {
  const std::optional<FieldScale> eta = scale_of(model.sea.initial_eta, model);
  const std::optional<FieldScale> phi = scale_of(model.sea.initial_phi, model);
  const bool phi_is_finer = wavenumber(phi) > 1.001 * wavenumber(eta);
  const std::optional<FieldScale> scale = phi_is_finer ? phi : eta;
  if (!scale) return;
  const Entry entry = initial[initial["file"].given() ? "file" : phi_is_finer ? "phi" : "eta"];
  const Grid& grid = model.site->grid;
  const SteadyWave wave = linear_wave({.length = two_pi / wavenumber(scale),
                                       .depth = scale->depth,
                                       .gravity = model.site->gravity});
  const double points =
      two_pi / std::hypot(scale->kx * grid.x.spacing(), scale->ky * grid.y.spacing());
  SteadyWave breaker = wave;
  const auto [trough, crest] = std::ranges::minmax(model.sea.initial_eta);
  breaker.height = crest - trough;
  const double shortest =
      length_at_depth(wave, shallowest_for(breaker, model), model.site->gravity);
  advise_on_spacing(entry, points * shortest / wave.length(), shortest, grid);
  advise_on_levels(entry, wave, wave, model);
}

}  // namespace

void advise_on_resolution(const Entry& root, const Model& model) {
  const Resolution resolution = resolution_of(model);
  std::vector<Entry> trains = train_entries(root);
  for (const Side side : {west, east, south, north}) {
    const Paddle* paddle = model.site->paddle(side);
    if (paddle && paddle->measured_velocity) trains.push_back(side_entry(root, side));
  }
  for (std::size_t i = 0; i < trains.size(); ++i) {
    const WaveSource& source = model.sea.sources[i];
    const SteadyWave shortest = shortest_wave(source, model.site->gravity);
    if (!source.sea) {  // A sea is judged by all its components.
      const TrainResolution& figures = resolution.trains[i];
      const double points =
          figures.least_points_per_wavelength * shortest.length() / figures.length;
      advise_on_spacing(trains[i], points, figures.length * points / figures.points_per_wavelength,
                        model.site->grid);
    }
    advise_on_levels(trains[i], shortest, source.wave, model);
  }
  if (root["initial"].is_map()) advise_on_initial_fields(root["initial"], model);
  advise_on_step(root["time"]["step"], model, resolution);
}

}  // namespace undula::input
