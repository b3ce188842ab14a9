// The depth at which land begins, if the case does not say.
#include <algorithm>
#include <cmath>
#include <optional>

#include "input/arrays.hpp"
#include "input/coast.hpp"
#include "input/fields.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

constexpr double share_of_height = 0.1;

std::optional<double> stated_height(const Entry& train) {
  if (train["height"].given()) return train["height"].positive();
  if (train["hs"].given()) return train["hs"].positive();
  if (train["amplitude"].given()) return 2 * std::abs(train["amplitude"].number());
  return {};
}

/// Waves from files must be read to know their height, at a depth that is not yet the final one.
double height_on_trial(const Entry& root, const Model& given) {
  Draft model(given);
  for (const Entry& train : train_entries(root)) train["order"].erase();
  const std::vector<WaveSource> motions = read_paddles(root, model);
  read_trains(root, model);
  model.sea.sources.insert(model.sea.sources.end(), motions.begin(), motions.end());
  double height = 0;
  for (const WaveSource& source : model.sea.sources)
    height = std::hypot(height, source.wave.height);
  return height;
}

double height_of_waves(const Entry& root, const Model& model) {
  for (const Side side : {west, east, south, north}) {
    if (side_entry(root, side)["file"].given()) return height_on_trial(root, model);
  }
  double height = 0;
  for (const Entry& train : train_entries(root)) {
    const std::optional<double> stated = stated_height(train);
    if (!stated) return height_on_trial(root, model);
    height = std::hypot(height, *stated);
  }
  return height;
}

std::vector<double> initial_elevation(const Entry& initial, const Model& model) {
  const Entry entry = initial["eta"];
  if (is_array(entry)) return model.sea.initial_eta;
  if (entry.given()) return sample(entry, read_field(entry, model.site->grid), model.site->grid);
  Draft surface;
  surface.site->grid = model.site->grid;
  if (initial["file"].given()) read_initial_file(initial, surface);
  return surface.sea.initial_eta;
}

/// On a beach, land also takes in what the initial surface would leave nearly dry.
double depth_for_surface(const Entry& initial, const Model& model, bool has_beach) {
  const std::vector<double> eta = initial_elevation(initial, model);
  double lowest = 0;
  double highest = 0;
  double drained = 0;
  for (std::size_t column = 0; column < eta.size(); ++column) {
    const double depth = model.site->depth[column];
    if (depth <= 0) continue;
    lowest = std::min(lowest, eta[column]);
    highest = std::max(highest, eta[column]);
    if (has_beach && depth < -2 * eta[column]) drained = std::max(drained, -2.2 * eta[column]);
  }
  return std::max(share_of_height * (highest - lowest), drained);
}

}  // namespace

double default_min_depth(const Entry& root, const Model& model) {
  const auto [shallowest, deepest] = std::ranges::minmax(model.site->depth);
  if (shallowest == deepest) return deepest;
  // What is read here leaves neither defaults nor warnings in the case.
  Value copy;
  std::vector<std::string> unheard;
  const Entry trial = root.copied_into(copy).warning_into(unheard);
  double depth = share_of_height * height_of_waves(trial, model);
  if (const Entry initial = trial["initial"]; initial.is_map()) {
    depth = std::max(depth, depth_for_surface(initial, model, shallowest <= 0));
  }
  if (depth > 0) return rounded_down(depth);
  return shallowest > 0 ? shallowest : rounded_down(deepest / 100);
}

}  // namespace undula::input
