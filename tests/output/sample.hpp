// A made-up run, in which every stored value tells where it belongs.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "store/result_writer.hpp"

namespace undula::testing {

/// Stores the surface every `every` steps, and two gauges at every step.
inline Model sample_case(int nx, int ny, int steps, int every = 1) {
  Model setup;
  Site& site = setup.own_site();
  setup.title = "Sample";
  setup.resolved_yaml = "title: Sample\n";
  setup.numerics.steps = steps;
  setup.numerics.time_step = 0.1;
  site.grid.x = {.lower = -1, .upper = nx - 2.0, .n = nx};
  if (ny > 1) site.grid.y = {.lower = 0, .upper = 2.0 * ny, .n = ny, .periodic = true};
  for (int i = 0; i < nx * ny; ++i) site.depth.push_back(10 + i);
  setup.output.surface = {.first = 0, .last = steps, .every = every};
  setup.output.gauge_times = {.first = 0, .last = steps};
  setup.output.gauges = {{"near", 0.1, 0.2}, {"far", 1.1, 1.2}};
  return setup;
}

inline constexpr std::array sample_series{"time",
                                          "eta",
                                          "phi",
                                          "gauges/time",
                                          "gauges/eta",
                                          "diagnostics/time",
                                          "diagnostics/iterations",
                                          "diagnostics/residual",
                                          "diagnostics/energy",
                                          "diagnostics/volume"};

inline StatisticsMaps sample_statistics(const Model& setup, double value) {
  StatisticsMaps maps;
  maps.samples = 1;
  for (auto* map :
       {&maps.hm0, &maps.tm02, &maps.mean, &maps.max, &maps.min, &maps.skewness, &maps.breaking}) {
    map->assign(setup.site->grid.columns(), value);
  }
  return maps;
}

/// Exact in single precision.
inline double sample_eta(std::size_t step, std::size_t column) {
  return static_cast<double>(step + 1) + static_cast<double>(column % 1021) / 1024;
}

inline void write_sample_step(ResultWriter& writer, const Model& setup, int step) {
  const double time = step * setup.numerics.time_step;
  writer.write_diagnostics(time, {step + 4, 1e-5 / (step + 1), 100.1 + step, -0.1 * step});
  if (!setup.output.gauges.empty())
    writer.write_gauges(time, std::vector{0.5 * step, -0.25 * step});
  if (!snapshot_is_due(setup, step)) return;
  writer.write_surface(time, [&](std::span<double> eta, std::span<double> phi, auto /*uplift*/) {
    for (std::size_t column = 0; column < eta.size(); ++column) {
      eta[column] = sample_eta(step, column);
      phi[column] = 0.1 * eta[column];
    }
  });
}

inline void write_sample(const Model& setup, const Destination& destination) {
  ResultWriter writer(setup, destination, "cpu: abacus");
  for (int step = 0; step <= setup.numerics.steps; ++step) write_sample_step(writer, setup, step);
  writer.finish(Status::complete);
}

/// Whether `eta` holds the snapshots of steps 0, 1, 2, ... in full.
inline bool holds_sample_snapshots(const std::vector<double>& eta, std::size_t columns) {
  for (std::size_t i = 0; i < eta.size(); ++i) {
    if (eta[i] != sample_eta(i / columns, i % columns)) return false;
  }
  return !eta.empty() && eta.size() % columns == 0;
}

}  // namespace undula::testing
