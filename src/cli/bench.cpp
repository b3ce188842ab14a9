#include "cli/bench.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <limits>
#include <optional>

#include "cli/bench_cases.hpp"
#include "grid/split.hpp"
#include "kernels/buffer.hpp"
#include "simulation/run.hpp"
#include "simulation/simulation.hpp"
#include "store/remains.hpp"

namespace undula {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Bytes read plus bytes written in a second, by the best of several copies too large for a cache.
/// Ranks make them at the same time.
double copy_bandwidth(const Device& device) {
  Executor executor(device);
  Ranks& ranks = *device.ranks;
  const std::size_t room =
      std::min<std::size_t>(1 << 30, device.free_memory() / 4) / device.sharers;
  const std::size_t bytes = std::ranges::min(ranks.gather(room));
  const Buffer<char> from(executor, bytes);
  const Buffer<char> to(executor, bytes);
  double best = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto copy = [&] { executor.queue().copy(to.data(), from.data(), {.bytes = bytes}); };
    best = std::min(best, ranks.largest(executor.queue().time(copy)));
  }
  return 2 * static_cast<double>(bytes) * ranks.count() / best;
}

/// In a step, on the rank that has the most of each.
struct StepTraffic {
  double exchanges;
  double messages;
  double bytes;
  double reductions;
};

StepTraffic traffic_since(const Traffic& before, int steps, Ranks& ranks) {
  const Traffic now = ranks.traffic();
  const auto most = [&](std::int64_t Traffic::*count) {
    return ranks.largest(static_cast<double>(now.*count - before.*count) / steps);
  };
  return {most(&Traffic::exchanges), most(&Traffic::messages), most(&Traffic::bytes),
          most(&Traffic::reductions)};
}

struct Result {
  std::string name;
  Grid grid;
  int steps = 0;
  double start_up = 0;  ///< Seconds from reading the case to the flow at t = 0.
  double step = 0;      ///< Seconds.
  double copies = 0;
  double iterations = 0;
  double bytes_per_point = 0;
  std::optional<double> error;
  std::optional<double> step_with_output;
  StepTraffic traffic = {};
  Profile profile;
};

/// max |eta - exact| / H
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

constexpr int profiled_steps = 20;

/// Seconds a step, by the loop of `undula run`, until the file is closed.
double time_with_output(Model setup, const Device& device, const std::string& path,
                        int untimed_steps) {
  add_output(setup);
  Clock::time_point start;
  run_case(setup, device, {path}, [&](const Progress& now) {
    if (now.step == untimed_steps) start = Clock::now();
    return true;
  });
  const double seconds = seconds_since(start);
  device.ranks->on_first([&] { std::filesystem::remove(path); });
  return seconds / static_cast<double>(setup.numerics.steps - untimed_steps);
}

Result measure(const std::string& name, const BenchOptions& options, const Device& device,
               double bandwidth) {
  const int nx = options.nx > 0 ? options.nx : device.backend == Backend::cuda ? 1024 : 256;
  const Benchmark benchmark =
      benchmark_case(name, nx, options.ny > 0 ? options.ny : nx, options.steps);
  auto start = Clock::now();
  Ranks& ranks = *device.ranks;
  Model setup;
  const ReadOptions reading{
      .overrides = options.overrides, .ranks = ranks.count(), .rank = ranks.rank()};
  ranks.together([&] { setup = parse_case(benchmark.yaml, name, reading); });
  Simulation simulation(setup, device);
  Result result{name, setup.site->grid, options.steps, seconds_since(start)};

  for (int step = 0; step < benchmark.untimed_steps; ++step) simulation.step();
  const Traffic before = ranks.traffic();
  start = Clock::now();
  for (int step = 0; step < options.steps; ++step) {
    simulation.step();
    result.iterations += simulation.diagnostics().iterations;
  }
  result.step = seconds_since(start) / options.steps;
  result.iterations /= options.steps;
  result.traffic = traffic_since(before, options.steps, ranks);

  const auto points = static_cast<double>(result.grid.points());
  result.copies = result.step / (2 * sizeof(double) * points / bandwidth);
  result.bytes_per_point = static_cast<double>(simulation.memory_used()) / points;
  ranks.add_up({&result.bytes_per_point, 1});
  if (benchmark.is_exact) result.error = error_of(simulation, setup);
  if (options.profile) {
    simulation.executor().set_profile(&result.profile);
    for (int step = 0; step < profiled_steps; ++step) simulation.step();
    simulation.executor().set_profile(nullptr);
  }
  if (!options.output.empty()) {
    result.step_with_output =
        time_with_output(setup, device, options.output, benchmark.untimed_steps);
  }
  return result;
}

void print_profile(const Profile& profile) {
  fmt::print("\n  {:<20}{:>10}{:>12}{:>12}{:>10}{:>8}\n", "kernel", "launches", "us each",
             "us a step", "MB a step", "GB/s");
  for (const auto& [name, kernel] : profile) {
    const auto launches = static_cast<double>(kernel.launches);
    fmt::print("  {:<20}{:>10.1f}{:>12.1f}{:>12.1f}{:>10.1f}{:>8.0f}\n", name,
               launches / profiled_steps, 1e6 * kernel.seconds / launches,
               1e6 * kernel.seconds / profiled_steps, kernel.bytes / 1e6 / profiled_steps,
               kernel.bytes / 1e9 / kernel.seconds);
  }
  fmt::print("\n");
}

void print_heading(const Device& device, double bandwidth) {
  fmt::print("{}: a copy moves {:.1f} GB/s\n", device.name, bandwidth / 1e9);
  fmt::print("{:<9}{:<18}{:>10}{:>13}{:>12}{:>11}{:>13}{:>12}\n", "case", "grid", "ms/step",
             "copies/step", "iterations", "error/H", "bytes/point", "start-up/s");
}

void print_row(const Result& r) {
  fmt::print("{:<9}{:<18}{:>10.3f}{:>13.1f}{:>12.2f}{:>11}{:>13.1f}{:>12.2f}\n", r.name,
             fmt::format("{} x {} x {}", r.grid.x.n, r.grid.y.n, r.grid.nz), 1e3 * r.step, r.copies,
             r.iterations, r.error ? fmt::format("{:.2e}", *r.error) : "-", r.bytes_per_point,
             r.start_up);
  if (r.grid.ranks > 1) {
    const auto [along_x, along_y] = ranks_along_axes(r.grid);
    fmt::print(
        "  {} x {} ranks, in a step: {:.1f} exchanges, {:.1f} messages and {:.3f} MB from the "
        "busiest, {:.1f} reductions\n",
        along_x, along_y, r.traffic.exchanges, r.traffic.messages, r.traffic.bytes / 1e6,
        r.traffic.reductions);
  }
  if (r.step_with_output) {
    fmt::print("  with output: {:.3f} ms a step, {:+.1f}%\n", 1e3 * *r.step_with_output,
               100 * (*r.step_with_output / r.step - 1));
  }
  if (!r.profile.empty()) print_profile(r.profile);
}

std::string as_json(const Result& r) {
  std::vector<std::string> kernels;
  for (const auto& [name, kernel] : r.profile) {
    kernels.push_back(fmt::format(
        R"({{"name": "{}", "launches_per_step": {}, "ms_per_step": {}, "bytes_per_step": {}}})",
        name, static_cast<double>(kernel.launches) / profiled_steps,
        1e3 * kernel.seconds / profiled_steps, kernel.bytes / profiled_steps));
  }
  return fmt::format(
      R"({{"case": "{}", "nx": {}, "ny": {}, "nz": {}, "order": {}, "steps": {}, )"
      R"("ms_per_step": {}, "copies_per_step": {}, "iterations_per_step": {}, "error": {}, )"
      R"("bytes_per_point": {}, "start_up_s": {}, "ms_per_step_with_output": {}, )"
      R"("ranks": {}, "exchanges_per_step": {}, "messages_per_step": {}, )"
      R"("message_bytes_per_step": {}, "reductions_per_step": {}, "kernels": [{}]}})",
      r.name, r.grid.x.n, r.grid.y.n, r.grid.nz, r.grid.order, r.steps, 1e3 * r.step, r.copies,
      r.iterations, r.error ? fmt::format("{}", *r.error) : "null", r.bytes_per_point, r.start_up,
      r.step_with_output ? fmt::format("{}", 1e3 * *r.step_with_output) : "null", r.grid.ranks,
      r.traffic.exchanges, r.traffic.messages, r.traffic.bytes, r.traffic.reductions,
      fmt::join(kernels, ", "));
}

}  // namespace

void run_bench(const BenchOptions& options, const Device& device) {
  if (!options.output.empty()) device.ranks->on_first([&] { require_vacant({options.output}); });
  const double bandwidth = copy_bandwidth(device);
  const bool speaks = device.ranks->is_first();
  if (speaks && !options.json) print_heading(device, bandwidth);
  std::vector<std::string> records;
  for (const std::string& name : options.cases) {
    const Result result = measure(name, options, device, bandwidth);
    if (speaks && !options.json) print_row(result);
    records.push_back(as_json(result));
  }
  if (!speaks || !options.json) return;
  fmt::print("{{\"device\": {:?}, \"copy_gb_per_s\": {}, \"benchmarks\": [\n  {}\n]}}\n",
             device.name, bandwidth / 1e9, fmt::join(records, ",\n  "));
}

}  // namespace undula
