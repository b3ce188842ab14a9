// The `bench` command. Its benchmarks are case files, so they run on what any case gets.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "cli/bench_batch.hpp"
#include "cli/commands.hpp"
#include "grid/split.hpp"
#include "kernels/buffer.hpp"
#include "model/geometry.hpp"

namespace undula {
namespace {

using Json = nlohmann::ordered_json;

constexpr int profiled_steps = 20;
constexpr int settling_steps = 200;  // A random sea takes so many steps to settle.
constexpr double spacing = 2.5;
constexpr double time_step = 0.16;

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

/// The swell's waves are the exact solution. Like the coast, it is a flume if ny is 1.
std::string swell(int nx, int ny, int steps) {
  constexpr double length = 64;
  const bool is_flume = ny == 1;
  const double direction = is_flume ? 0 : std::atan2(4, 3);
  return frame(side(nx, length / std::cos(direction)), side(ny, length / 0.8), nx, ny, steps) +
         fmt::format(
             "bathymetry: {{depth: 20}}\n"
             "waves: {{type: stream_function, height: 4, length: {}, direction: {}}}\n"
             "boundaries: {{west: periodic, east: periodic{}}}\n"
             "initial: waves\n",
             length, direction / degree, is_flume ? "" : ", south: periodic, north: periodic");
}

std::string coast(int nx, int ny, int steps) {
  const double length = nx * spacing;
  const double width = ny * spacing;
  return frame(length, width, nx, ny, steps) +
         fmt::format(
             "bathymetry:\n"
             "  depth: 20 - 10*tanh(6*(x/{0} - 0.5)) - 8*exp(-((x/{0} - 0.45)^2 + {1})/0.005)\n"
             "boundaries:\n"
             "  west: {{type: generation, width: {2}}}\n"
             "  east: {{type: absorption, width: {2}}}\n{4}"
             "initial: waves\n"
             "waves: {{type: jonswap, hs: 2, tp: 8, spread: {3}}}\n",
             length, ny == 1 ? "0" : fmt::format("(y/{} - 0.4)^2", width), length / 10,
             ny == 1 ? 0 : 20, ny == 1 ? "" : "  south: wall\n  north: wall\n");
}

/// The harbour has the coast's sea, before a beach with breakwaters on it and an island off it.
std::string harbour(int nx, int ny, int steps) {
  if (ny == 1) throw InputError("The harbour benchmark cannot be a flume. Give --ny above 1.");
  const double length = nx * spacing;
  const double width = ny * spacing;
  const auto line = [&](std::initializer_list<Point> points) {
    std::string text;
    for (const Point p : points) text += fmt::format("[{}, {}], ", p.x * length, p.y * width);
    return text;
  };
  return frame(length, width, nx, ny, steps) +
         fmt::format(
             "bathymetry:\n"
             "  depth: min(20, 60*(0.92 + 0.03*sin(9*y/{1}) - x/{0}))"
             " - 24*exp(-((x/{0} - 0.4)^2 + (y/{1} - 0.8)^2)/0.005)\n"
             "boundaries: {{west: {{type: generation, width: {2}}}, south: wall, north: wall}}\n"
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
  const auto error = [&](int i, int j, std::size_t column) {
    return std::abs(eta[column] -
                    train.surface(grid.x.node(i), grid.y.node(j), simulation.time()).eta);
  };
  return highest_node(grid, error).value / train.wave.height;
}

/// Returns the seconds a step of `undula run` takes, up to the closing of its file, with a snapshot
/// every 40 steps and 100 gauges along the diagonal at every step.
double time_with_output(Model model, const Device& device, const fs::path& path,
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
  WallClock::time_point start;
  run_case(model, device, {path}, [&](const Progress& now) {
    if (now.step == untimed_steps) start = WallClock::now();
    return true;
  });
  const double seconds = seconds_since(start);
  device.ranks->on_first([&] { fs::remove(path); });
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
  if (result["members"] > 1) fmt::print("  a step of all {} members\n", figure("members"));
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

/// Returns what every benchmark reports, with null for what only some do.
Json figures_of(const std::string& name, const Grid& grid, int steps, double seconds,
                double bandwidth) {
  const auto points = static_cast<double>(grid.points());
  return {{"case", name},
          {"nx", grid.x.n},
          {"ny", grid.y.n},
          {"nz", grid.nz},
          {"order", grid.order},
          {"members", 1},
          {"ranks", grid.ranks},
          {"steps", steps},
          {"ms_per_step", 1e3 * seconds},
          {"copies_per_step", seconds / (2 * sizeof(double) * points / bandwidth)},
          {"error", nullptr},
          {"ms_per_step_with_output", nullptr},
          {"kernels", Json::array()}};
}

/// The batch is of the coast's flumes, with seas of other heights and seeds.
Json measure_batch(const Arguments& options, const Device& device, double bandwidth) {
  if (!device.ranks->is_alone() || options.profile || !options.output.empty())
    throw InputError("The batch benchmark takes no mpirun, --profile or -o. Leave them out.");
  const int members = options.members > 0               ? options.members
                      : device.backend == Backend::cuda ? 256
                                                        : 16;
  const std::string yaml = coast(options.nx > 0 ? options.nx : 1000, std::max(options.ny, 1),
                                 settling_steps + options.steps);
  const auto make = [&](int n) {
    ReadOptions reading{
        {fmt::format("waves.hs={}", 1.25 + 0.25 * (n % 4)), fmt::format("waves.seed={}", n + 1)}};
    std::ranges::copy(options.source.overrides, std::back_inserter(reading.overrides));
    return parse_case(yaml, "batch", reading);
  };
  const BatchFigures figures =
      time_batch(members, make, settling_steps, device, cpu_device(options.threads).threads);
  const Grid grid = make(0).site->grid;
  const auto points = static_cast<double>(grid.points());
  Json result = figures_of("batch", grid, options.steps, figures.seconds, bandwidth / members);
  result.update({{"iterations_per_step", figures.iterations},
                 {"bytes_per_point", figures.bytes / points},
                 {"start_up_s", figures.start_up},
                 {"members", members}});
  if (!options.json) print_result(result, grid);
  return result;
}

/// Runs one benchmark, and prints its row of the table unless JSON is asked for.
Json measure(const std::string& name, const Arguments& options, const Device& device,
             double bandwidth) {
  const int nx = options.nx > 0 ? options.nx : device.backend == Backend::cuda ? 1024 : 256;
  const bool is_swell = name == "swell";
  const int untimed_steps = is_swell ? 0 : settling_steps;
  const auto write_case = is_swell ? swell : name == "coast" ? coast : harbour;
  const std::string yaml =
      write_case(nx, options.ny > 0 ? options.ny : nx, untimed_steps + options.steps);
  auto start = WallClock::now();
  Ranks& ranks = *device.ranks;
  Model model;
  const ReadOptions reading{
      .overrides = options.source.overrides, .ranks = ranks.count(), .rank = ranks.rank()};
  ranks.together([&] { model = parse_case(yaml, name, reading); });
  Simulation simulation(model, device);
  const double start_up = seconds_since(start);

  for (int step = 0; step < untimed_steps; ++step) simulation.step();
  const Traffic before = ranks.traffic();
  start = WallClock::now();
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
  Json result = figures_of(name, grid, options.steps, seconds, bandwidth);
  result.update({{"iterations_per_step", iterations / options.steps},
                 {"error", is_swell ? Json(error_of(simulation, model)) : Json()},
                 {"bytes_per_point", bytes_per_point},
                 {"start_up_s", start_up},
                 {"exchanges_per_step", on_busiest_rank(&Traffic::exchanges)},
                 {"messages_per_step", on_busiest_rank(&Traffic::messages)},
                 {"message_bytes_per_step", on_busiest_rank(&Traffic::bytes)},
                 {"reductions_per_step", on_busiest_rank(&Traffic::reductions)},
                 {"kernels", options.profile ? profile_of(simulation) : Json::array()}});
  if (!options.output.empty()) {
    result["ms_per_step_with_output"] =
        1e3 * time_with_output(model, device, options.output, untimed_steps);
  }
  if (ranks.is_first() && !options.json) print_result(result, grid);
  return result;
}

}  // namespace

void run_bench(const Arguments& options, const Device& device) {
  if (const auto gpu = gpu_passed_over(options.device, device)) warn({*gpu});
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
    report["benchmarks"].push_back(name == "batch" ? measure_batch(options, device, bandwidth)
                                                   : measure(name, options, device, bandwidth));
  }
  if (speaks && options.json) fmt::print("{}\n", report.dump(2));
}

}  // namespace undula
