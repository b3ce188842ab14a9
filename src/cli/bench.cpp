#include "cli/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "grid/split.hpp"
#include "kernels/buffer.hpp"
#include "reading/read_case.hpp"
#include "simulation/run.hpp"
#include "simulation/simulation.hpp"
#include "store/remains.hpp"

namespace undula {
namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::ordered_json;

constexpr int profiled_steps = 20;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Returns the bytes read plus the bytes written in a second, by the best of several copies that
/// are too large for a cache. All ranks make them at the same time.
double copy_bandwidth(const Device& device) {
  Executor executor(device);
  Ranks& ranks = *device.ranks;
  const std::size_t room =
      std::min<std::size_t>(1 << 30, device.free_memory() / 4) / device.sharers;
  const std::size_t bytes = std::ranges::min(ranks.gather(room));
  const Buffer<char> from(executor, bytes);
  const Buffer<char> to(executor, bytes);
  double best = HUGE_VAL;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto copy = [&] { executor.queue().copy(to.data(), from.data(), {.bytes = bytes}); };
    best = std::min(best, ranks.largest(executor.queue().time(copy)));
  }
  return 2 * static_cast<double>(bytes) * ranks.count() / best;
}

/// Returns the largest difference of the elevation from the exact wave's, over the wave's height.
double error_of(const Simulation& simulation, const Model& model) {
  const Grid& grid = model.site->grid;
  const std::vector<double> eta = simulation.eta();
  if (eta.empty()) return 0;
  const WaveTrain& train = model.sea.waves.front();
  double error = 0;
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      const double exact = train.surface(grid.x.node(i), grid.y.node(j), simulation.time()).eta;
      error = std::max(error, std::abs(eta[grid.index(i, j)] - exact));
    }
  }
  return error / train.wave.height;
}

/// Returns the seconds a step of `undula run` takes, up to the closing of its file, with a snapshot
/// every 40 steps and 100 gauges along the diagonal at every step.
double time_with_output(Model model, const Device& device, const std::string& path,
                        int untimed_steps) {
  constexpr int gauges = 100;
  const Grid& grid = model.site->grid;
  model.output = {.surface = {0, model.numerics.steps, 40},
                  .gauge_times = {0, model.numerics.steps, 1}};
  for (int n = 0; n < gauges; ++n) {
    const double along = (n + 0.5) / gauges;
    model.output.gauges.push_back({std::to_string(n + 1), grid.x.lower + along * grid.x.length(),
                                   grid.y.lower + along * grid.y.length()});
  }
  Clock::time_point start;
  run_case(model, device, {path}, [&](const Progress& now) {
    if (now.step == untimed_steps) start = Clock::now();
    return true;
  });
  const double seconds = seconds_since(start);
  device.ranks->on_first([&] { std::filesystem::remove(path); });
  return seconds / static_cast<double>(model.numerics.steps - untimed_steps);
}

Json profile_of(Simulation& simulation) {
  Profile profile;
  simulation.executor().set_profile(&profile);
  for (int step = 0; step < profiled_steps; ++step) simulation.step();
  simulation.executor().set_profile(nullptr);
  Json kernels = Json::array();
  for (const auto& [name, kernel] : profile) {
    kernels.push_back({{"name", name},
                       {"launches_per_step", static_cast<double>(kernel.launches) / profiled_steps},
                       {"ms_per_step", 1e3 * kernel.seconds / profiled_steps},
                       {"bytes_per_step", kernel.bytes / profiled_steps}});
  }
  return kernels;
}

void print_profile(const Json& kernels) {
  fmt::print("\n  {:<20}{:>10}{:>12}{:>12}{:>10}{:>8}\n", "kernel", "launches", "us each",
             "us a step", "MB a step", "GB/s");
  for (const Json& kernel : kernels) {
    const double launches = kernel["launches_per_step"];
    const double ms = kernel["ms_per_step"];
    const double bytes = kernel["bytes_per_step"];
    fmt::print("  {:<20}{:>10.1f}{:>12.1f}{:>12.1f}{:>10.1f}{:>8.0f}\n", kernel.value("name", ""),
               launches, 1e3 * ms / launches, 1e3 * ms, bytes / 1e6, bytes / 1e6 / ms);
  }
  fmt::print("\n");
}

void print_result(const Json& result, const Grid& grid) {
  const auto figure = [&](const char* key) { return result[key].get<double>(); };
  fmt::print("{:<9}{:<18}{:>10.3f}{:>13.1f}{:>12.2f}{:>11}{:>13.1f}{:>12.2f}\n",
             result.value("case", ""), fmt::format("{} x {} x {}", grid.x.n, grid.y.n, grid.nz),
             figure("ms_per_step"), figure("copies_per_step"), figure("iterations_per_step"),
             result["error"].is_null() ? "-" : fmt::format("{:.2e}", figure("error")),
             figure("bytes_per_point"), figure("start_up_s"));
  if (grid.ranks > 1) {
    const auto [along_x, along_y] = ranks_along_axes(grid);
    fmt::print(
        "  {} x {} ranks, in a step: {:.1f} exchanges, {:.1f} messages and {:.3f} MB from the "
        "busiest, {:.1f} reductions\n",
        along_x, along_y, figure("exchanges_per_step"), figure("messages_per_step"),
        figure("message_bytes_per_step") / 1e6, figure("reductions_per_step"));
  }
  if (const Json& ms = result["ms_per_step_with_output"]; !ms.is_null()) {
    fmt::print("  with output: {:.3f} ms a step, {:+.1f}%\n", ms.get<double>(),
               100 * (ms.get<double>() / figure("ms_per_step") - 1));
  }
  if (!result["kernels"].empty()) print_profile(result["kernels"]);
}

/// Runs one benchmark, and prints its row of the table unless JSON is asked for.
Json measure(const std::string& name, const Arguments& options, const Device& device,
             double bandwidth) {
  const int nx = options.nx > 0 ? options.nx : device.backend == Backend::cuda ? 1024 : 256;
  const Benchmark benchmark =
      benchmark_case(name, nx, options.ny > 0 ? options.ny : nx, options.steps);
  auto start = Clock::now();
  Ranks& ranks = *device.ranks;
  Model model;
  const ReadOptions reading{
      .overrides = options.overrides, .ranks = ranks.count(), .rank = ranks.rank()};
  ranks.together([&] { model = parse_case(benchmark.yaml, name, reading); });
  Simulation simulation(model, device);
  const double start_up = seconds_since(start);

  for (int step = 0; step < benchmark.untimed_steps; ++step) simulation.step();
  const Traffic before = ranks.traffic();
  start = Clock::now();
  double iterations = 0;
  for (int step = 0; step < options.steps; ++step) {
    simulation.step();
    iterations += simulation.diagnostics().iterations;
  }
  const double seconds = seconds_since(start) / options.steps;
  const Traffic after = ranks.traffic();
  const auto on_busiest_rank = [&](std::int64_t Traffic::*count) {
    return ranks.largest(static_cast<double>(after.*count - before.*count) / options.steps);
  };
  const Grid& grid = model.site->grid;
  const auto points = static_cast<double>(grid.points());
  double bytes_per_point = static_cast<double>(simulation.memory_used()) / points;
  ranks.add_up({&bytes_per_point, 1});
  Json result = {{"case", name},
                 {"nx", grid.x.n},
                 {"ny", grid.y.n},
                 {"nz", grid.nz},
                 {"order", grid.order},
                 {"steps", options.steps},
                 {"ms_per_step", 1e3 * seconds},
                 {"copies_per_step", seconds / (2 * sizeof(double) * points / bandwidth)},
                 {"iterations_per_step", iterations / options.steps},
                 {"error", benchmark.is_exact ? Json(error_of(simulation, model)) : Json()},
                 {"bytes_per_point", bytes_per_point},
                 {"start_up_s", start_up},
                 {"ms_per_step_with_output", nullptr},
                 {"ranks", grid.ranks},
                 {"exchanges_per_step", on_busiest_rank(&Traffic::exchanges)},
                 {"messages_per_step", on_busiest_rank(&Traffic::messages)},
                 {"message_bytes_per_step", on_busiest_rank(&Traffic::bytes)},
                 {"reductions_per_step", on_busiest_rank(&Traffic::reductions)},
                 {"kernels", options.profile ? profile_of(simulation) : Json::array()}};
  if (!options.output.empty()) {
    result["ms_per_step_with_output"] =
        1e3 * time_with_output(model, device, options.output, benchmark.untimed_steps);
  }
  if (ranks.is_first() && !options.json) print_result(result, grid);
  return result;
}

}  // namespace

void run_bench(const Arguments& options, const Device& device) {
  if (!options.output.empty()) device.ranks->on_first([&] { require_vacant({options.output}); });
  const double bandwidth = copy_bandwidth(device);
  const bool speaks = device.ranks->is_first();
  if (speaks && !options.json) {
    fmt::print("{}: a copy moves {:.1f} GB/s\n", device.name, bandwidth / 1e9);
    fmt::print("{:<9}{:<18}{:>10}{:>13}{:>12}{:>11}{:>13}{:>12}\n", "case", "grid", "ms/step",
               "copies/step", "iterations", "error/H", "bytes/point", "start-up/s");
  }
  Json report = {{"device", device.name}, {"copy_gb_per_s", bandwidth / 1e9}};
  for (const std::string& name : options.benchmarks) {
    report["benchmarks"].push_back(measure(name, options, device, bandwidth));
  }
  if (speaks && options.json) fmt::print("{}\n", report.dump(2));
}

}  // namespace undula
