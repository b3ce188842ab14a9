// The choice of the vertical levels from the waves and the depth.
#include "grid/level_accuracy.hpp"
#include "setup/spacing_choice.hpp"
#include "setup/steps.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double speed_tolerance = 1e-3;
constexpr double profile_tolerance = 2.5e-3;

/// The highest wavenumber times the greatest depth. A regular wave's bound harmonics count too.
double highest_kh(const Site& site, const SeaState& sea) {
  const double deepest = std::ranges::max(site.depth);
  double k = 0;
  for (const WaveSource& source : sea.sources) {
    const double harmonic =
        source.is_irregular() ? 1 : std::clamp(source.wave.last_harmonic(notable_harmonic), 2, 4);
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
    for (int j = 2; j <= std::min<int>(4, std::ssize(harmonics)) && !source.is_irregular(); ++j) {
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
