#include "setup/spacing_choice.hpp"

#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double points_to_a_harmonic = 6;

/// The nodes that order 6 wants to a source's shortest wave. One at 80% of the highest needs 64.
double points_wanted(const WaveSource& source, double shallowest, const Site& site) {
  if (source.is_irregular()) return 8;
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

/// A breaker's front takes a few cells. Waves that are very long for their height surge instead,
/// and their length sets the spacing.
double spacing_for_surf(const WaveSource& source, const Site& site, double least) {
  const double height = breaker_height(source, site);
  if (height == 0) return HUGE_VAL;
  const double depth = std::max(least_depth(site), height / 0.8);
  // Where only the highest waves of a sea break, their crests must be sharp enough to tell.
  // They get no finer a grid than a beach would, on which the sea grows by about a third.
  const bool only_highest = source.sea && depth == least_depth(site);
  const double on_beach = 1.3 * source.wave.height;
  const double front = only_highest ? std::clamp(on_beach, height / 1.6, height) : height;
  const double in_surf =
      std::max(front / 2.5, length_at_depth(source.wave, depth, site.gravity) / 100);
  if (least <= depth) return in_surf;
  // Seaward of the first breakers, crests grow blunter.
  const double margin = first_breaking / share_of_highest(source, least, site.gravity);
  return in_surf * std::max(1.0, margin * margin);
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

}  // namespace

double spacing_for_waves(const Site& site, const SeaState& sea, double least) {
  constexpr std::array<double, 4> finer_by_order = {3, 1.4, 1, 1};
  const double finer = finer_by_order[site.grid.order / 2 - 1];
  double spacing = std::min(site.grid.x.length() / 16, spacing_for_focus(sea));
  for (const WaveSource& source : sea.sources) {
    const double shallowest = std::max(least, shallowest_for(source.wave, site));
    const double shortest =
        length_at_depth(shortest_wave(source, site.gravity), shallowest, site.gravity);
    // A measured motion stands for a regular wave, but has shorter ones too.
    const double length = source.kind == WaveSource::Kind::regular
                              ? length_at_depth(source.wave, shallowest, site.gravity)
                              : shortest;
    const double points = points_wanted(source, shallowest, site);
    spacing = std::min({spacing, length / points / finer, shortest / 8 / finer});
    spacing = std::min(spacing, spacing_for_surf(source, site, least));
    // However long the steepest waves are, their crests are a fraction of the depth wide.
    const double care = extra_care(source, site.gravity);
    if (care > 1) spacing = std::min(spacing, source.wave.depth / (4 * care) / finer);
    if (source.bound_omega == 0) continue;
    const double k = 2 * wavenumber_of(source.bound_omega, shallowest, site.gravity);
    spacing = std::min(spacing, two_pi / k / points_to_a_harmonic / finer);
  }
  return spacing;
}

double spacing_for_bed(const Site& site, double for_waves) {
  if (site.has_shore()) return for_waves;
  for (const double finer : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0}) {
    if (bend_of_bed(site, for_waves / finer) <= 0.03) return for_waves / finer;
  }
  return for_waves;
}

}  // namespace undula::input
