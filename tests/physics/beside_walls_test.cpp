// What is stored on and beside walls, against a standing wave in a basin turned 30 degrees.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/physics/flow_errors.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(BesideWalls);

constexpr double length = 30;
constexpr double width = 24;
constexpr double depth = 8;
constexpr double amplitude = 1e-3;
constexpr Point corner{15.37, 3.21};
const Point along{std::cos(pi / 6), std::sin(pi / 6)};
const Point across{-along.y, along.x};
const double k = std::hypot(pi / length, pi / width);
const double omega = std::sqrt(g * k * std::tanh(k * depth));

/// `s` runs along the basin and `n` across it.
std::string place(double s, double n, const char* z = "") {
  const Point at = corner + s * along + n * across;
  return fmt::format("[{}, {}{}]", at.x, at.y, z);
}

std::string outline(const std::vector<Point>& corners) {
  Words places;
  for (const Point at : corners) places.push_back(place(at.x, at.y));
  return fmt::format("[{}]", fmt::join(places, ", "));
}

double shape(double x, double y) {
  const Point way = Point{x, y} - corner;
  return std::cos(pi * way.dot(along) / length) * std::cos(pi * way.dot(across) / width);
}

Flow standing_wave(double x, double y, double z, double t) {
  const Point way = Point{x, y} - corner;
  const double s = pi * way.dot(along) / length;
  const double n = pi * way.dot(across) / width;
  const double even = -g * amplitude * std::cosh(k * (z + depth)) / std::cosh(k * depth);
  const Point slope = -even * (pi / length * std::sin(s) * std::cos(n) * along +
                               pi / width * std::cos(s) * std::sin(n) * across);
  const double up = even * k * std::tanh(k * (z + depth)) * shape(x, y);
  const double now = std::sin(omega * t) / omega;
  const double rate = std::cos(omega * t);
  return {now * slope.x,  now * slope.y,
          now * up,       rate * slope.x,
          rate * slope.y, rate * up,
          rate * slope.x, rate * slope.y,
          rate * up,      -rho * (g * z + rate * even * shape(x, y))};
}

/// Places from `inset` inside each wall, and in two corners.
std::string places(double inset, const char* z = "") {
  Words all{place(inset, inset, z), place(length - inset, inset, z)};
  for (const double share : {0.13, 0.31, 0.5, 0.77}) {
    all.insert(all.end(),
               {place(share * length, inset, z), place(inset, share * width, z),
                place(share * length, width - inset, z), place(length - inset, share * width, z)});
  }
  return fmt::format("{}", fmt::join(all, ", "));
}

/// Half a period, at 30 cells to the length. The water outside the basin is at rest.
std::string basin_of(const std::string& structures, const std::string& outputs) {
  const auto distance = [](Point way) {
    return fmt::format("((x - {})*{} + (y - {})*{})", corner.x, way.x, corner.y, way.y);
  };
  return fmt::format(R"(
domain: {{x: [0, 45], y: [0, 42]}}
grid: {{dx: 1, dy: 1}}
bathymetry: {{depth: {0}}}
structures: [{1}]
initial:
  eta: {2}*cos(pi*{3}/{5})*cos(pi*{4}/{6})*({3} > 0)*({3} < {5})*({4} > 0)*({4} < {6})
time: {{end: {7}, step: {8}}}
solver: {{tolerance: 1e-6}}
output: {{precision: double, {9}}}
)",
                     depth, structures, amplitude, distance(along), distance(across), length, width,
                     pi / omega, pi / omega / 24, outputs);
}

std::string solid_walls() {
  constexpr double far = 99;
  const auto slab = [](Point from, Point to) {
    return "{polygon: " + outline({from, {to.x, from.y}, to, {from.x, to.y}}) + "}";
  };
  return fmt::format("{}, {}, {}, {}", slab({-far, -far}, {0, far}), slab({-far, -far}, {far, 0}),
                     slab({length, -far}, {far, far}), slab({-far, width}, {far, far}));
}

std::string thin_walls() {
  return "{wall: " + outline({{0, 0}, {length, 0}, {length, width}, {0, width}, {0, 0}}) + "}";
}

double error_at_gauges(const StoredRun& run, std::size_t count) {
  const Values x = run["/gauges/x"];
  const Values y = run["/gauges/y"];
  const Values time = run["/gauges/time"];
  const Values eta = run["/gauges/eta"];
  Values errors;
  for (std::size_t n = 0; n < eta.size(); ++n) {
    const std::size_t at = n % x.size();
    if (at >= count) continue;
    errors.push_back(eta[n] / amplitude -
                     shape(x[at], y[at]) * std::cos(omega * time[n / x.size()]));
  }
  return largest_size(errors);
}

void expect_standing_wave(const Device& device, const Words& overrides) {
  const std::string flat = places(0) + ", " + places(0.4) + ", " + places(2.2);
  const StoredRun run(
      device,
      basin_of(solid_walls(),
               fmt::format("gauges: {{points: [{0}]}}, volume: {{every: 0.7}}, "
                           "kinematics: {{every: 0.7, columns: [{0}], points: [{1}]}}",
                           flat, places(0, ", -2"))),
      overrides);
  EXPECT_EQ(run.setup.warnings, Words{});
  EXPECT_LT(measured("gauges", error_at_gauges(run, 54)), 0.01);
  EXPECT_LT(errors_in(run, "/kinematics/", standing_wave).worst("points"), 0.01);
  const Errors in_columns = errors_in(run, "/columns/", standing_wave);
  EXPECT_LT(in_columns.worst("columns"), 0.05);
  EXPECT_LT(in_columns.of_velocity(), 0.01);
  EXPECT_LT(errors_in_volume(run, standing_wave).worst("volume"), 0.01);
}

TEST_P(BesideWalls, GaugesAndKinematicsFollowTheStandingWave) {
  expect_standing_wave(device(), {});
}

TEST_P(BesideWalls, SoTheyDoInACaseWithShallows) {
  expect_standing_wave(device(), {"friction.manning=0"});
}

TEST_P(BesideWalls, WaterJustBehindAThinWallIsStill) {
  const StoredRun run(
      device(),
      basin_of(thin_walls(), fmt::format("gauges: {{points: [{}, {}]}}, kinematics: {{every: 0.7, "
                                         "points: [{}]}}",
                                         places(0.02), places(-0.02), places(-0.02, ", -2"))));
  EXPECT_LT(measured("inside", error_at_gauges(run, 18)), 0.01);
  const Values eta = run["/gauges/eta"];
  Values behind;
  for (std::size_t n = 0; n < eta.size(); ++n) {
    if (n % 36 >= 18) behind.push_back(eta[n]);
  }
  EXPECT_EQ(largest_size(behind), 0);
  for (const char* name : {"u", "v", "w", "ax", "ay", "az"}) {
    EXPECT_EQ(largest_size(run[std::string("/kinematics/") + name]), 0) << name;
  }
}

TEST_P(BesideWalls, WhatIsOutOfTheWaterIsNaN) {
  const StoredRun run(device(),
                      basin_of(solid_walls(),
                               "gauges: {points: [[2, 2], [20, 20]]}, statistics: {}, volume: {}, "
                               "kinematics: {points: [[2, 2, -1], [20, 20, -1]], columns: [[2, 2], "
                               "[20, 20]]}"),
                      {"time.end=0.25"});
  const auto is_dry = [](std::size_t n) {
    const std::size_t row = n / 46 % 43;
    const Point way = Point{static_cast<double>(n % 46), static_cast<double>(row)} - corner;
    return std::abs(way.dot(along) / length - 0.5) > 0.5 ||
           std::abs(way.dot(across) / width - 0.5) > 0.5;
  };
  const auto expect_nan = [&](const char* path, const auto& where) {
    const Values values = run[path];
    std::size_t wrong = values.empty() ? 1 : 0;
    for (std::size_t n = 0; n < values.size(); ++n) wrong += std::isnan(values[n]) != where(n);
    EXPECT_EQ(wrong, 0U) << path;
    EXPECT_TRUE(run.file().has_attribute(path, "_FillValue")) << path;
  };
  for (const char* path : {"/depth", "/eta", "/phi", "/statistics/hm0", "/statistics/max",
                           "/volume/depth", "/volume/eta", "/volume/u", "/volume/pressure"}) {
    expect_nan(path, is_dry);
  }
  for (const char* path :
       {"/gauges/eta", "/kinematics/u", "/kinematics/pressure", "/columns/z", "/columns/az"}) {
    expect_nan(path, [](std::size_t n) { return n % 2 == 0; });
  }
}

}  // namespace
}  // namespace undula::testing
