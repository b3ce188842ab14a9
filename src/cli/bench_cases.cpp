// The benchmarks' case files.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/errors.hpp"
#include "cli/bench.hpp"
#include "grid/point.hpp"

namespace undula {
namespace {

constexpr double spacing = 2.5;
constexpr double time_step = 0.16;
constexpr int untimed_steps = 200;  // A sea takes so many steps to settle.

/// Returns the length in metres of the whole number of `repeat`s nearest to `nodes` spacings.
double side(int nodes, double repeat) {
  return repeat * std::max(1.0, std::round(nodes * spacing / repeat));
}

std::string frame(double length, double width, int nx, int ny, int steps) {
  const bool is_flume = ny == 1;
  return fmt::format("domain: {{x: [0, {}]{}}}\ngrid: {{nx: {}{}}}\ntime: {{end: {}, step: {}}}\n",
                     length, is_flume ? "" : fmt::format(", y: [0, {}]", width), nx,
                     is_flume ? "" : fmt::format(", ny: {}", ny), steps * time_step, time_step);
}

Benchmark swell(int nx, int ny, int steps) {
  constexpr double length = 64;
  const bool is_flume = ny == 1;
  const double direction = is_flume ? 0 : std::atan2(4, 3);
  const std::string yaml =
      frame(side(nx, length / std::cos(direction)), side(ny, length / 0.8), nx, ny, steps) +
      fmt::format(
          "bathymetry: {{depth: 20}}\n"
          "waves: {{type: stream_function, height: 4, length: {}, direction: {}}}\n"
          "boundaries: {{west: periodic, east: periodic{}}}\n"
          "initial: waves\n",
          length, direction * 180 / std::numbers::pi,
          is_flume ? "" : ", south: periodic, north: periodic");
  return {yaml, 0, true};
}

Benchmark coast(int nx, int ny, int steps) {
  const double length = nx * spacing;
  const double width = ny * spacing;
  std::string yaml = frame(length, width, nx, ny, untimed_steps + steps);
  yaml += fmt::format(
      "bathymetry:\n"
      "  depth: 20 - 10*tanh(6*(x/{0} - 0.5)) - 8*exp(-((x/{0} - 0.45)^2 + {1})/0.005)\n"
      "boundaries:\n"
      "  west: {{type: generation, width: {2}}}\n"
      "  east: {{type: absorption, width: {2}}}\n"
      "initial: waves\n"
      "waves: {{type: jonswap, hs: 2, tp: 8, spread: {3}}}\n",
      length, ny == 1 ? "0" : fmt::format("(y/{} - 0.4)^2", width), length / 10, ny == 1 ? 0 : 20);
  return {yaml, untimed_steps, false};
}

/// The harbour has the coast's sea, before a beach with breakwaters on it and an island off it.
Benchmark harbour(int nx, int ny, int steps) {
  if (ny == 1) throw InputError("The harbour benchmark cannot be a flume. Give --ny above 1.");
  const double length = nx * spacing;
  const double width = ny * spacing;
  const auto line = [&](std::initializer_list<Point> points) {
    std::string text;
    for (const Point p : points) text += fmt::format("[{}, {}], ", p.x * length, p.y * width);
    return text;
  };
  std::string yaml = frame(length, width, nx, ny, untimed_steps + steps);
  yaml += fmt::format(
      "bathymetry:\n"
      "  depth: min(20, 60*(0.92 + 0.03*sin(9*y/{1}) - x/{0}))"
      " - 24*exp(-((x/{0} - 0.4)^2 + (y/{1} - 0.8)^2)/0.005)\n"
      "boundaries: {{west: {{type: generation, width: {2}}}}}\n"
      "initial: waves\n"
      "waves: {{type: jonswap, hs: 2, tp: 8, spread: 20}}\n"
      "structures:\n"
      "- {{wall: [{3}], reflection: 0.4}}\n"
      "- {{polygon: [{4}], reflection: 0.4}}\n"
      "- polygon: [{5}]\n"
      "- circle: {{center: [{6}, {7}], radius: {8}}}\n",
      length, width, length / 10, line({{1, 0.15}, {0.68, 0.2}, {0.6, 0.42}}),
      line({{1, 0.66}, {0.7, 0.63}, {0.65, 0.47}, {0.665, 0.47}, {0.71, 0.615}, {1, 0.645}}),
      line({{1, 0.38}, {0.78, 0.37}, {0.78, 0.4}, {1, 0.41}}), 0.45 * length, 0.3 * width,
      0.02 * std::min(length, width));
  return {yaml, untimed_steps, false};
}

}  // namespace

Benchmark benchmark_case(const std::string& name, int nx, int ny, int steps) {
  return (name == "swell" ? swell : name == "coast" ? coast : harbour)(nx, ny, steps);
}

}  // namespace undula
