// The depth at which land begins.
#include "setup/steps.hpp"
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
  height = 0;
  for (const WaveSource& source : sea.sources) height = std::hypot(height, source.wave.height);
  return height;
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

}  // namespace

double min_depth_of(Spec& spec, const Sources& sources, const Site& site, const SeaState& sea) {
  Number& key = spec.coast.min_depth;
  const double depth = key.given() ? key() : default_min_depth(spec, sources, site, sea);
  const double deepest = std::ranges::max(site.depth);
  if (depth <= deepest) return depth;
  key.refuse("{:g} m{} leaves no water, as the deepest is {:.4g} m. Give a smaller value.", depth,
             key.given() ? "" : ", the default for these waves,", deepest);
}

}  // namespace undula::input
