// The depth at which a coast, or a region of it, is a wall if the case does not say.
#include <numeric>

#include "model/resolution.hpp"
#include "setup/steps.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {
namespace {

/// A wall stands in no less water than this share of the waves' height.
constexpr double depth_over_height = 0.1;
/// Waves break little before they have this share of the depth, as Hm0 or as a height.
constexpr double unbroken_share = 0.45;
/// A wall keeps to this share of the depth of whatever stops it from lying deeper.
constexpr double clearance = 0.9;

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

/// The depth in metres at which all waves together, shoaled linearly, begin to break.
double unbroken_depth(const SeaState& waves, double gravity) {
  double deepest = 0;
  for (const WaveSource& source : waves.sources) deepest = std::max(deepest, source.wave.depth);
  const auto breaks = [&](double depth) {
    double height = 0;
    for (const WaveSource& source : waves.sources) {
      height = std::hypot(height, source.wave.height * shoaling_to(source.wave, depth, gravity));
    }
    return height > unbroken_share * depth;
  };
  return deepest > 0 ? bisect(0, clearance * deepest, 30, breaks).second : 0;
}

/// A hollow of a field: the value at its bottom, and that at which it spills into a deeper one.
struct Hollow {
  double bottom;
  double rim;
};

/// Fills the hollows of `sign` times the depth, among the columns that count, from the bottom up.
std::vector<Hollow> hollows_of(const Site& site, std::vector<std::size_t> columns, double sign) {
  const Grid& grid = site.grid;
  const auto value = [&](std::size_t column) { return sign * site.depth[column]; };
  std::ranges::stable_sort(columns, {}, value);
  constexpr std::size_t none = SIZE_MAX;
  std::vector<std::size_t> lower(grid.columns(), none);
  const auto bottom_of = [&](std::size_t column) {
    while (lower[column] != column) column = lower[column] = lower[lower[column]];
    return column;
  };
  std::vector<Hollow> hollows;
  for (const std::size_t column : columns) {
    lower[column] = column;
    const auto i = static_cast<int>(column % grid.x.n);
    const auto j = static_cast<int>(column / grid.x.n);
    for (const auto& [a, b] : {std::pair(i - 1, j), {i + 1, j}, {i, j - 1}, {i, j + 1}}) {
      if (lower[column_at(grid, a, b)] == none) continue;
      const auto [deep, shallow] =
          std::minmax({bottom_of(column), bottom_of(column_at(grid, a, b))},
                      [&](std::size_t one, std::size_t other) {
                        return std::pair(value(one), one) < std::pair(value(other), other);
                      });
      if (value(column) > value(shallow) && deep != shallow)
        hollows.push_back({value(shallow), value(column)});
      lower[shallow] = deep;
    }
  }
  return hollows;
}

/// The least depth in metres, from `least` to `most`, at which the bed levels out into a terrace.
double terrace_depth(const Site& site, const std::vector<std::size_t>& columns, double least,
                     double most) {
  constexpr int bands = 20;
  const double band = most / clearance / bands;
  std::array<double, bands> counts{};
  for (const std::size_t column : columns) {
    const double place = site.depth[column] / band;
    if (place > 0 && place < bands) counts.at(static_cast<std::size_t>(place)) += 1;
  }
  // A steep bank has so few nodes that a row of them would pass for a terrace.
  const double two_rows =
      2 * std::sqrt(static_cast<double>(columns.size())) * (site.grid.is_flume() ? 0 : 1) + 3;
  double above = 0;
  for (int n = 0; n < bands; above += counts.at(n++)) {
    if (n * band > least && counts.at(n) > 4 * above / n + two_rows) return n * band;
  }
  return HUGE_VAL;
}

/// A wall that lay deeper would make land of a shoal, a terrace or the mouth of a basin.
double deepest_wall(const Site& site, const Area& holds, double least, double most) {
  std::vector<std::size_t> columns;
  for_each_node(site.grid, [&](int i, int j) {
    if (holds(node_at(site.grid, i, j))) columns.push_back(site.grid.index(i, j));
  });
  // Less relief than this is the roughness of a survey.
  const double relief = 0.15 * most;
  double limit = terrace_depth(site, columns, least, most);
  for (const Hollow shoal : hollows_of(site, columns, 1)) {
    if (shoal.bottom > least && shoal.rim - shoal.bottom > relief)
      limit = std::min(limit, shoal.bottom);
  }
  for (const Hollow basin : hollows_of(site, columns, -1)) {
    if (-basin.rim > least && basin.rim - basin.bottom > relief)
      limit = std::min(limit, -basin.rim);
  }
  return std::max(least, std::min(most, clearance * limit));
}

}  // namespace

double default_wall_depth(const Spec& spec, const Sources& sources, const Site& site,
                          const SeaState& sea, const Area& holds) {
  const auto [shallowest, deepest] = std::ranges::minmax(site.depth);
  if (shallowest == deepest) return deepest;
  // The waves must be built to know them, on a bed and with choices that are not yet the final
  // ones.
  Spec trial = spec;
  Site copy = site;
  SeaState waves{.current = sea.current};
  for (TrainSpec& train : trial.waves.items()) {
    if (train.type_name() != "regular" && train.type() != "solitary") train.order.set(1);
  }
  add_waves(trial, *sources.waves, copy, waves);
  const std::vector<double> eta = initial_elevation(trial.initial, site.grid, sea);
  const double least =
      std::max(depth_over_height * waves.height(), depth_for_surface(eta, site, shallowest <= 0));
  if (least == 0) return shallowest > 0 ? shallowest : rounded_down(deepest / 100);
  const double most = unbroken_depth(waves, site.gravity);
  return rounded_down(shallowest < least && most > least ? deepest_wall(site, holds, least, most)
                                                         : least);
}

}  // namespace undula::input
