// Warnings of a grid or a time step that is too coarse for the waves.
#include "model/resolution.hpp"

#include <ranges>

#include "advice/advice.hpp"
#include "base/numbers.hpp"
#include "grid/level_accuracy.hpp"

namespace undula::input {
namespace {

constexpr double speed_tolerance = 5e-3;

/// `points` and `length` are those of the wave in the shallowest water.
void advise_on_spacing(Review& review, const std::string& key, double points, double length) {
  const int needed = review.grid.order == 2 ? 16 : 8;
  if (points >= needed * (1 - 1e-6)) return;
  review.warn(key,
              "the grid has only {:.3g} points to the wavelength of {:.3g} m in the shallowest "
              "water. Refine it to {} or more, a spacing of {:g} m.",
              points, length, needed, rounded_down(length / needed));
}

/// The fewest levels, from the grid's own up, that serve at its stretch. Nothing if none do.
std::optional<int> levels_needed(double kh, const Grid& grid) {
  const auto serves = [&](int nz) {
    return speed_error_up_to({nz, grid.stretch}, kh) <= speed_tolerance;
  };
  if (serves(grid.nz)) return grid.nz;
  if (!serves(Grid::max_levels)) return std::nullopt;
  const auto counts = std::views::iota(grid.nz + 1, Grid::max_levels + 1);
  return *std::ranges::partition_point(counts, std::not_fn(serves));
}

/// `length` is that of the wave in the deepest water, in metres.
std::string remedy_for_levels(std::optional<int> needed, double kh, double length,
                              const Site& site) {
  const Grid& grid = site.grid;
  const std::string bed = fmt::format(
      "raise the bed: more than a wavelength down, {:.3g} m, it has no effect on them", length);
  if (!needed) {
    const int then = levels_needed(two_pi, grid).value_or(Grid::max_levels);
    return fmt::format("No number of levels is enough, so {}.{}", bed,
                       then > grid.nz ? fmt::format(" Then raise grid.nz to {}.", then) : "");
  }
  std::string remedy = fmt::format("Raise grid.nz to {}", *needed);
  if (const auto fewer = levels_for(kh, speed_tolerance, grid.nz); fewer && fewer->nz < *needed) {
    remedy +=
        fmt::format(", or use {} levels with a grid.stretch of {}", fewer->nz, fewer->stretch);
  }
  return remedy + (std::ranges::max(site.depth) > length ? ", or " + bed : "") + ".";
}

/// The levels must resolve `wave`, and a raised bed must not touch `longest`.
void advise_on_levels(Review& review, const std::string& key, const SteadyWave& wave,
                      const SteadyWave& longest) {
  const Site& site = review.site;
  const double deepest = std::ranges::max(site.depth);
  const double kh = two_pi * deepest / length_at_depth(wave, deepest, site.gravity);
  const std::optional<int> needed = levels_needed(kh, site.grid);
  if (needed == site.grid.nz) return;
  review.warn(key,
              "{} levels are too few for these waves, with kh = {:.3g} in the deepest water, so "
              "their speed will be wrong. {}",
              site.grid.nz, kh,
              remedy_for_levels(needed, kh, length_at_depth(longest, deepest, site.gravity), site));
}

/// RK4 damps a harmonic with the sixth power of its number, and steep waves hold many.
void advise_on_harmonics(Review& review, double step) {
  for (const WaveSource& source : review.model.sea.sources) {
    const double depth = shallowest_for(source.wave, review.site);
    const double steepness = steepness_at_depth(source, depth, review.site.gravity);
    const int needed = steepness > 0.3 ? 30 : 20;
    const double period = source.local_period();
    if (steepness < 0.1 || step <= period / needed * (1 + 1e-6)) continue;
    return review.warn(
        "time.step",
        "{} s gives only {:.2g} steps to the period of {:.3g} s. Waves this steep need {}, or "
        "their harmonics fade and their crests come out low. Shorten it to {:g} s.",
        step, period / step, period, needed, rounded_down(period / 40));
  }
}

/// At ten steps a period, RK4 takes 0.4% a period from a wave's height.
void advise_on_step(Review& review, const Resolution& resolution) {
  const double step = review.model.numerics.time_step;
  if (resolution.stability_share > 1) {
    return review.warn("time.step",
                       "{} s is beyond the stability limit of {:.3g} s for this grid, so the run "
                       "may blow up. Shorten it, or leave it out to have one chosen.",
                       step, resolution.stable_step);
  }
  if (const double most = step_for_surf(review.model);
      review.site.has_moving_shore && step > 1.5 * most) {
    return review.warn("time.step",
                       "{} s is too long for the swash, which can cross only a cell in a step, so "
                       "run-up and overtopping will come out low. Shorten it to {:g} s.",
                       step, rounded_down(most));
  }
  double period = HUGE_VAL;
  for (const WaveSource& source : review.model.sea.sources) {
    period = std::min(period, source.local_period(shortest_wave(source, review.site.gravity)));
  }
  if (step <= period / 10 * (1 + 1e-6)) return advise_on_harmonics(review, step);
  review.warn("time.step",
              "{} s gives only {:.2g} steps to the period of {:.3g} s of the shortest waves that "
              "matter, so they will fade and lag. Shorten it to {:g} s.",
              step, period / step, period, rounded_down(period / 20));
}

/// The size of the waves in a field that is known only by its values.
struct FieldScale {
  Point per_cell;    ///< The rms radians a cell along x and y, which are exact for one sinusoid.
  double depth = 0;  ///< The mean depth in metres, weighted by the field's variance.
  double wavenumber = 0;  ///< The rms wavenumber in rad/m, or 0 for a uniform field.
};

template <class Term>
double integral_over_water(const Site& site, Term term) {
  double sum = 0;
  for_each_node(site.grid, [&](int i, int j) {
    if (!site.is_under_still_water(site.grid.index(i, j))) return;
    sum += site.grid.x.cell_width(i) * site.grid.y.cell_width(j) * term(i, j);
  });
  return sum;
}

/// The integral of the mean square difference from a node to its two neighbours along x (axis 0)
/// or y (axis 1). A side is a mirror.
template <class Field>
double squared_differences(const Site& site, int axis, Field field) {
  const Axis& along = axis == 0 ? site.grid.x : site.grid.y;
  if (along.n == 1) return 0;
  return integral_over_water(site, [&](int i, int j) {
    const auto square = [&](int way) {
      const int next = image_of((axis == 0 ? i : j) + way, along);
      const int on = way > 0 ? 1 : 0;
      if (!is_joined_behind(site, i + on * (1 - axis), j + on * axis, axis)) return 0.0;
      return std::pow(field(i, j) - (axis == 0 ? field(next, j) : field(i, next)), 2);
    };
    return (square(-1) + square(1)) / 2;
  });
}

FieldScale scale_of(const std::vector<double>& field, const Site& site) {
  const Grid& grid = site.grid;
  const double greatest = std::ranges::max(field);
  const double range = greatest - std::ranges::min(field);
  if (range <= 1e-12 * std::abs(greatest)) return {};  // only rounding
  const auto value = [&](int i, int j) { return field[grid.index(i, j)]; };
  const double area = integral_over_water(site, [](int, int) { return 1; });
  const double mean = integral_over_water(site, value) / area;
  const auto f = [&](int i, int j) { return (value(i, j) - mean) / range; };
  const double variance =
      integral_over_water(site, [&](int i, int j) { return f(i, j) * f(i, j); });
  if (!(variance > 1e-24 * area)) return {};  // A field may vary on land alone.
  const double depth = integral_over_water(
      site, [&](int i, int j) { return f(i, j) * f(i, j) * site.depth[grid.index(i, j)]; });
  // A sinusoid that turns by an angle from node to node has differences of 2 sin(angle / 2).
  const auto angle = [&](int axis) {
    return 2 *
           std::asin(std::min(1.0, std::sqrt(squared_differences(site, axis, f) / variance) / 2));
  };
  const Point turn{angle(0), angle(1)};
  const double dx = integral_over_water(
      site, [&](int i, int j) { return f(i, j) * f(i, j) * grid.x.spacing(i); });
  const double dy = integral_over_water(
      site, [&](int i, int j) { return f(i, j) * f(i, j) * grid.y.spacing(j); });
  return {turn, depth / variance, variance * std::hypot(turn.x / dx, turn.y / dy)};
}

/// Takes the finer of the two initial fields for a train of its rms wavenumber.
void advise_on_initial_fields(Review& review) {
  const SeaState& sea = review.model.sea;
  const Site& site = review.site;
  if (sea.initial_eta.empty()) return;
  const FieldScale eta = scale_of(sea.initial_eta, site);
  const FieldScale phi = scale_of(sea.initial_phi, site);
  const bool phi_is_finer = phi.wavenumber > 1.001 * eta.wavenumber;
  const auto [per_cell, depth, wavenumber] = phi_is_finer ? phi : eta;
  if (wavenumber == 0) return;
  const char* key = review.model.notes.initial_is_file ? "initial.file"
                    : phi_is_finer                     ? "initial.phi"
                                                       : "initial.eta";
  const SteadyWave wave =
      linear_wave({.length = two_pi / wavenumber, .depth = depth, .gravity = site.gravity});
  SteadyWave breaker = wave;
  breaker.height = height_of_motion(site, sea);
  const double shortest = length_at_depth(wave, shallowest_for(breaker, site), site.gravity);
  advise_on_spacing(review, key, two_pi / per_cell.length() * shortest / wave.length(), shortest);
  advise_on_levels(review, key, wave, wave);
}

}  // namespace

void advise_on_resolution(Review& review) {
  const Resolution resolution = resolution_of(review.model);
  for (std::size_t i = 0; i < resolution.trains.size(); ++i) {
    const WaveSource& source = review.model.sea.sources[i];
    const SteadyWave shortest = shortest_wave(source, review.site.gravity);
    if (!source.sea) {  // A sea is judged by all its components.
      const TrainResolution& train = resolution.trains[i];
      const double length = source.wave.length();
      const double points = train.least_points_per_wavelength * shortest.length() / length;
      advise_on_spacing(review, review.key_of(source), points,
                        length * points / train.points_per_wavelength);
    }
    advise_on_levels(review, review.key_of(source), shortest, source.wave);
  }
  advise_on_initial_fields(review);
  advise_on_step(review, resolution);
}

}  // namespace undula::input
