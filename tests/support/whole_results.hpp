// A case with all that a checkpoint must hold, and the comparison of results variable by variable.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/output/reader.hpp"

namespace undula::testing {

/// A short-crested sea breaks on a beach, past a cylinder that absorbs. 240 steps.
inline const std::string surf_case = R"(
domain: {x: [0, 60], y: [0, 11]}
grid: {nx: 61, ny: 12, nz: 7}
bathymetry: {profile: [[30, 3], [60, 1]]}
waves: {type: jonswap, hs: 1.1, tp: 4, spread: 15, repeat: 200, ramp: 0}
initial: waves
boundaries:
  west: {type: generation, width: 18}
  east: {type: wall, reflection: 0.2}
  south: wall
  north: {type: open, width: 7, margin: 1}
structures: [{circle: {center: [35, 4], radius: 2.2}, reflection: 0.5}]
time: {end: 12, step: 0.05}
output:
  precision: double
  surface: {every: 0.35}
  gauges: {points: [[25, 3], [38, 4], [55, 9]]}
  kinematics: {points: [[30, 8, -1]], columns: [[45, 5]], every: 0.15}
  volume: {region: {x: [40, 44]}, every: 2}
  statistics: {start: 1}
)";

/// Waves break on a beach with a groyne and an island, and a tide helps them over its crest.
inline const std::string swash_case = R"yaml(
domain: {x: [0, 60], y: [0, 24]}
grid: {nx: 61, ny: 24}
bathymetry:
  depth: max(min(3, (50 - x)/8), (x - 56)/10) - 1.6*exp(-((x - 38)^2 + (y - 12)^2)/9)
  water_level: 0.01*t
waves: {type: jonswap, hs: 1.1, tp: 5, spread: 15, repeat: 200, ramp: 0}
initial: waves
boundaries: {west: {type: generation, width: 18}, south: periodic, north: periodic}
structures: [{wall: [[42, 3], [54, 5]], reflection: 0.5}]
friction: {roughness: 0.01, regions: [{polygon: [[45, 9], [60, 9], [60, 20]], manning: 0.03}]}
time: {end: 12, step: 0.05}
output:
  precision: double
  surface: {every: 0.35}
  gauges: {points: [[25, 3], [38, 12], [50.5, 20]]}
  kinematics: {points: [[44, 18, -0.3]], every: 0.6}
  runup: {transects: {a: [[20, 18], [60, 17]], b: [[20, 12], [60, 12]]}}
  discharge: {lines: {shore: [[49, 0], [50, 24]]}}
  statistics: {start: 1}
)yaml";

/// A late start, with mounds, a wall that passes waves, and loads, some across periodic sides.
inline const std::string breakwater_case = R"yaml(
domain: {x: [0, 60], y: [0, 24]}
grid: {nx: 61, ny: 24}
bathymetry: {depth: 3}
waves: {type: jonswap, hs: 1.3, tp: 5, spread: 15, repeat: 200, ramp: 0}
initial: waves
boundaries: {west: {type: generation, width: 18}, south: periodic, north: periodic}
structures:
  - {wall: [[42, -4], [44, 9]], crest: 0.2, slope: 2, porosity: 0.4, stone: 0.4}
  - {polygon: [[52, 14], [61, 14], [61, 20], [52, 20]], crest: 0.4, porosity: 0.4, stone: 0.1}
  - {name: screen, wall: [[29, 9], [31.5, 26]], reflection: 0.5, transmission: 0.3}
  - {name: leg, circle: {center: [24, 12], radius: 2}}
time: {start: 30, end: 42, step: 0.05}
output:
  precision: double
  surface: {every: 0.35}
  gauges: {points: [[25, 3], [43, 3], [55, 17]]}
  kinematics: {points: [[26.1, 12, -1]], every: 0.6}
  loads:
    bodies: [screen, leg, east]
    piles: {a: {at: [39, 3], diameter: 0.5}, b: {at: [30, 5], diameter: 0.5}}
)yaml";

/// Calm water and land are wide enough for whole tiles to be idle, until the surf reaches some.
inline const std::string wide_case = R"yaml(
domain: {x: [0, 480], y: [0, 110]}
grid: {dx: 2, dy: 2, refine: [{x: [300, 310], dx: 1.2, y: [40, 50], dy: 1.5}]}
bathymetry: {depth: 'min(6, (310 + 0.1*y - x)/15)'}
waves: {type: stream_function, height: 1.6, period: 7, direction: 10}
initial: waves
boundaries: {west: {type: generation, width: 50}, south: wall, north: open}
structures: [{wall: [[200, 30], [230, 60]], reflection: 0.5}]
time: {end: 7.2, step: 0.1}
output:
  precision: double
  surface: {every: 3.6}
  gauges: {points: [[150, 55], [300, 45]]}
  runup: {transects: {a: [[250, 18], [400, 40]]}}
  discharge: {lines: {calm: [[120, 20], [140, 90]]}}
  statistics: {start: 1}
)yaml";

/// A bed that moves and a pressure, beside a shore and a structure, with every output.
inline const std::string slide_case = R"(
domain: {x: [0, 12], y: [0, 6]}
grid: {nx: 41, ny: 21, nz: 7}
bathymetry:
  depth: min(1, (11.2 - x)/3)
  uplift: 0.15*exp(-((x - 8 + 0.8*t^2)^2 + (y - 3)^2)/2)
pressure: 200*exp(-(x - 1 - 3*t)^2 - (y - 2)^2)
coast: {min_depth: 0.3}
structures: [{circle: {center: [5.2, 4.1], radius: 0.7}}]
time: {end: 2, step: 0.04}
output:
  precision: double
  surface: {every: 0.28}
  kinematics: {points: [[6.1, 2.9, -0.7]], columns: [[6, 4.1]], every: 0.12}
  volume: {region: {x: [4, 8]}, every: 0.8}
  statistics: {}
)";

using Variables = std::map<std::string, std::vector<double>>;

/// By their paths. Names are left out.
inline Variables variables_of(const std::filesystem::path& result) {
  const std::vector<std::string> groups{
      "gauges",     "diagnostics", "kinematics", "columns",   "volume",  "statistics", "shore",
      "structures", "seas",        "runup",      "discharge", "paddles", "loads",      "berths"};
  const Reader file(result);
  Variables variables;
  for (const std::string& name : file.members("/")) {
    if (std::ranges::count(groups, name) == 0) {
      variables[name] = file.values(name.c_str());
      continue;
    }
    for (const std::string& member : file.members(name.c_str())) {
      const std::string path = std::string(name).append("/").append(member);
      if (member != "name") variables[path] = file.values(path.c_str());
    }
  }
  return variables;
}

inline ::testing::AssertionResult have_same_bits(const Variables& found, const Variables& wanted) {
  const auto same_bits = [](double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  };
  std::string differing = found.size() == wanted.size() ? "" : " the list of variables";
  for (const auto& [path, values] : wanted) {
    if (!found.contains(path) || !std::ranges::equal(found.at(path), values, same_bits)) {
      differing += " " + path;
    }
  }
  if (differing.empty()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "these differ:" << differing;
}

/// As a share of the largest value wanted. Infinite unless both have their NaNs in the same places.
inline double relative_difference(const std::vector<double>& found,
                                  const std::vector<double>& wanted) {
  if (found.size() != wanted.size()) return INFINITY;
  double difference = 0;
  double size = 0;
  for (std::size_t n = 0; n < wanted.size(); ++n) {
    if (std::isnan(found[n]) != std::isnan(wanted[n])) return INFINITY;
    difference = std::fmax(difference, std::abs(found[n] - wanted[n]));
    size = std::fmax(size, std::abs(wanted[n]));
  }
  return difference / size;
}

}  // namespace undula::testing
