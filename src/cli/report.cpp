// What the program tells of a case, a run and itself.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/numbers.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "formats/gis.hpp"
#include "grid/split.hpp"
#include "model/resolution.hpp"
#include "store/checkpoint_file.hpp"

namespace undula {
namespace {

/// Lays out a label and its text, whose further lines are indented to match. No text gives no row.
std::string row(std::string_view label, const std::string& text) {
  if (text.empty()) return {};
  const std::string start = fmt::format("  {:<12}", label);
  return start + replace_matches(text, "\n", '\n' + std::string(start.size(), ' ')) + '\n';
}

/// A terminal would act on control characters instead of showing them.
std::string printable(const std::string& text) {
  return replace_matches(text, "[[:cntrl:]]", " ");
}

std::string describe_grid(const Model& model) {
  const Grid& grid = model.site->grid;
  const std::string size = grid.is_flume() ? fmt::format("flume of {}", grid.x.n)
                                           : fmt::format("{} x {}", grid.x.n, grid.y.n);
  const auto spacings = [](const Axis& axis) {
    const std::string least = fmt::format("{:.4g}", axis.least_spacing());
    return axis.is_even() ? least : fmt::format("{} to {:.4g}", least, axis.greatest_spacing());
  };
  std::string text = fmt::format("{} x {} points, order {}, dx = {} m", size, grid.nz, grid.order,
                                 spacings(grid.x));
  if (!grid.is_flume()) text += fmt::format(", dy = {} m", spacings(grid.y));
  if (grid.stretch > 0) text += fmt::format(", stretch {:g}", grid.stretch);
  return text + (model.notes.grid_was_chosen ? " (chosen)" : "");
}

std::string describe_layers(const Site& site) {
  std::vector<std::string> lines;
  for (const Side side : all_sides) {
    if (site.layers.at(side) == 0) continue;
    lines.push_back(
        fmt::format("{}: a margin of {:.4g} m and a zone of {:.4g} m, on {} outside the domain",
                    side_names.at(side), site.zone(side).margin, site.zone(side).width,
                    counted(site.layers.at(side), "node")));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

/// A case that is on no map, and gives its domain itself, has nothing to say here.
std::string describe_map(const Model& model) {
  const Grid& grid = model.site->grid;
  if (model.site->crs_name.empty() && model.notes.bed.empty() && grid.frame.is_identity())
    return {};
  std::string text = model.site->crs_name.empty() ? "" : printable(model.site->crs_name) + '\n';
  text += fmt::format("x from {:.9g} to {:.9g}", grid.x.lower, grid.x.upper);
  if (!grid.is_flume())
    text += fmt::format(", y from {:.9g} to {:.9g}", grid.y.lower, grid.y.upper);
  if (grid.frame.is_identity()) return text;
  return text + fmt::format(", about [{:.10g}, {:.10g}], turned by {:.6g} degrees",
                            grid.frame.origin()[0], grid.frame.origin()[1],
                            grid.frame.rotation() / degree);
}

std::string describe_reflections(const std::vector<Structure>& structures) {
  Extremes of_sea;
  Extremes of_long_waves;
  for (const Structure& structure : structures) {
    of_sea.add(structure.reflection.of_sea);
    of_long_waves.add(structure.reflection.of_long_waves);
  }
  const auto range = [](const Extremes& of) {
    return of.width() == 0 ? fmt::format("{:g}", of.least)
                           : fmt::format("{:g} to {:g}", of.least, of.greatest);
  };
  return range(of_sea) +
         (of_long_waves.least < 1 ? fmt::format(" ({} of long waves)", range(of_long_waves)) : "");
}

std::string describe_land(const Model& model) {
  if (!model.site->has_shore()) return {};
  const Coast& coast = model.notes.coast;
  const auto land =
      static_cast<double>(std::count(coast.is_land.begin(), coast.is_land.end(), true));
  std::string text = fmt::format("{:.3g}% of the nodes", 100 * (land / coast.is_land.size()));
  if (coast.min_depth == 0) text += ", behind a shore that moves";
  if (!model.site->walls) return text;
  const Obstacles& obstacles = model.site->walls->obstacles();
  if (coast.min_depth > 0) {
    text += fmt::format(", where the depth is under {:g} m{}\nreflection {}", coast.min_depth,
                        coast.min_depth_was_chosen ? " (chosen)" : "",
                        describe_reflections({{.reflection = obstacles.shore_reflection}}));
  }
  if (obstacles.shore_regions.empty()) return text;
  const Extremes& depths = coast.region_depths;
  return text + fmt::format("{} {} in {}, with walls in {} m of water",
                            coast.min_depth > 0 ? ", and" : "\nreflection",
                            describe_reflections(obstacles.shore_regions),
                            counted(obstacles.shore_regions.size(), "region"),
                            depths.width() == 0
                                ? fmt::format("{:g}", depths.least)
                                : fmt::format("{:g} to {:g}", depths.least, depths.greatest));
}

/// Describes the structures, and the sides that absorb.
std::string describe_structures(const Model& model) {
  if (!model.site->walls) return {};
  const Obstacles& obstacles = model.site->walls->obstacles();
  std::vector<std::string> lines;
  for (const bool is_thin : {false, true}) {
    std::vector<Structure> alike;
    for (const Structure& structure : obstacles.structures) {
      if (structure.is_thin == is_thin) alike.push_back({{}, is_thin, structure.reflection});
    }
    if (alike.empty()) continue;
    lines.push_back(fmt::format("{}, reflection {}",
                                counted(alike.size(), is_thin ? "thin wall" : "solid"),
                                describe_reflections(alike)));
  }
  for (const Side side : all_sides) {
    const Reflection reflection = obstacles.side_reflections.at(side);
    if (reflection.is_full()) continue;
    lines.push_back(fmt::format("the {} wall, reflection {}", side_names.at(side),
                                describe_reflections({{.reflection = reflection}})));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string describe_depth(const std::vector<double>& depth) {
  const auto [least, most] = std::ranges::minmax(depth);
  return least == most ? fmt::format("{:.4g} m", least)
                       : fmt::format("{:.4g} to {:.4g} m", least, most);
}

std::string describe_forcing(const Model& model) {
  std::string text;
  const auto range = [](const ForcingFigures& of, std::string_view unit) {
    // Tails of next to nothing read as zero.
    const auto tidy = [&](double value) {
      return std::abs(value) < 1e-4 * (of.greatest - of.least) ? 0 : value;
    };
    return fmt::format("about {:.4g} to {:.4g} {}", tidy(of.least), tidy(of.greatest), unit);
  };
  if (model.site->uplift) text += row("uplift", range(model.notes.uplift, "m"));
  if (model.sea.pressure) text += row("pressure", range(model.notes.pressure, "Pa"));
  const double speed = model.sea.current.length();
  if (speed == 0) return text;
  const double way =
      model.site->grid.frame.direction_to_map(std::atan2(model.sea.current.y, model.sea.current.x));
  return text +
         row("current",
             fmt::format("{:.4g} m/s towards {:.1f} degrees; periods are those at a fixed point",
                         speed, std::remainder(way / degree, 360) + 0.0));
}

std::string describe_sea(const WaveSource& source, const Model& model) {
  const SteadyWave& peak = source.wave;
  const Sea& sea = model.sea.seas[source.sea.value_or(0)];
  const bool is_random = source.kind == WaveSource::Kind::random;
  std::string text = fmt::format(
      "{}: {} = {:.4g} m, Tp = {:.4g} s, Lp = {:.4g} m, kh = {:.3g}, steepness {:.3g}\n"
      "towards {:.1f} degrees, {}\n{} from {:.3g} to {:.3g} Hz",
      source.type, is_random ? "Hm0" : "crest", is_random ? peak.height : peak.height / 2,
      source.local_period(), peak.length(), peak.kh(), peak.height / peak.length(),
      std::round(10 * model.site->grid.frame.direction_to_map(source.direction) / degree) / 10 +
          0.0,
      source.spread > 0 ? fmt::format("spread {:.1f} degrees", source.spread / degree)
                        : "long-crested",
      counted(sea.components.size(), "component"), source.low, source.high);
  if (std::isfinite(source.repeat)) text += fmt::format(", repeating after {:g} s", source.repeat);
  if (source.focus_time) text += fmt::format(", in focus at t = {:g} s", *source.focus_time);
  return text + '\n';
}

std::string describe_train(const WaveSource& source, const Model& model,
                           const TrainResolution& train) {
  const SteadyWave& wave = source.wave;
  const double period = source.local_period();
  std::string text;
  if (source.sea) {
    text = describe_sea(source, model);
  } else if (source.kind == WaveSource::Kind::solitary) {
    text =
        fmt::format("solitary: H = {:.4g} m, H/h = {:.3g}, speed {:.5g} m/s, about {:.3g} m long\n",
                    wave.height, wave.height / wave.depth, wave.length() / period, wave.length());
  } else {
    text = fmt::format(
        "H = {:.4g} m, T = {:.4g} s, L = {:.4g} m, kh = {:.3g}\n"
        "steepness H/L = {:.3g}, {:.0f}% of the highest possible wave\n",
        wave.height, period, wave.length(), wave.kh(), wave.height / wave.length(),
        100 * train.steepness);
  }
  if (!source.note.empty()) text += source.note + '\n';
  text += fmt::format("{:.1f} points per {}wavelength", train.points_per_wavelength,
                      source.sea ? "peak " : "");
  if (train.least_points_per_wavelength < 0.99 * train.points_per_wavelength) {
    text += fmt::format(", {:.1f} {}", train.least_points_per_wavelength,
                        model.site->has_land() ? "near the shore" : "in the shallowest water");
  }
  return text;
}

std::string describe_time(const Model& model, const Resolution& resolution) {
  const double step = model.numerics.time_step;
  return fmt::format(
      "{} of {:g} s ({}) to t = {:g} s\n"
      "Courant number {:.2f}; the step is {:.0f}% of the longest stable one",
      counted(model.numerics.steps, "step"), step,
      model.notes.step_was_chosen ? "chosen" : "as given",
      model.numerics.time_of(model.numerics.steps), resolution.courant,
      100 * resolution.stability_share);
}

std::string describe_output(const Model& model, const DiskForecast& disk) {
  const OutputPlan& plan = model.output;
  std::string text =
      fmt::format("about {}: {}", format_bytes(disk.result), counted(disk.snapshots, "snapshot"));
  if (!plan.gauges.empty()) {
    text += fmt::format(", {} of {}", counted(plan.gauge_times.count(), "sample"),
                        counted(plan.gauges.size(), "gauge"));
  }
  if (plan.kinematics_times.count() > 0) {
    text += fmt::format(
        "\n{} of kinematics at {} and {}", counted(plan.kinematics_times.count(), "sample"),
        counted(plan.points.size(), "point"), counted(plan.columns.size(), "column"));
  }
  if (plan.volume_times.count() > 0) {
    text += fmt::format("\n{} of {} x {} columns", counted(plan.volume_times.count(), "volume"),
                        plan.volume.nx, plan.volume.ny);
  }
  if (plan.load_times.count() > 0) {
    text += fmt::format("\n{} of loads on {} and {}", counted(plan.load_times.count(), "sample"),
                        counted(plan.bodies.size(), "wall"), counted(plan.piles.size(), "pile"));
  }
  if (!plan.berths.empty()) {
    text += fmt::format("\n{} at {}", counted(plan.berth_times.count(), "sample"),
                        counted(plan.berths.size(), "berth"));
  }
  if (plan.statistics.count() > 0) {
    text += fmt::format("\nstatistics over {}", counted(plan.statistics.count(), "state"));
  }
  return text;
}

std::string describe_checkpoints(const Model& model, const DiskForecast& disk) {
  const CheckpointPlan& plan = model.output.checkpoints;
  if (!plan.enabled) return "none, so the run cannot be resumed";
  return fmt::format("up to {}, every {} of wall time{} and at the end",
                     format_bytes(disk.checkpoint), format_duration(plan.wall_seconds),
                     plan.steps.count() > 0 ? ", every " + counted(plan.steps.every, "step") : "");
}

std::string describe_effort(const RunSummary& summary) {
  if (summary.steps == summary.first_step) return {};
  const auto steps = static_cast<double>(summary.steps);
  const auto timed = static_cast<double>(summary.steps - summary.first_step);
  return row("speed", fmt::format("{:.4g} ms a step", 1e3 * summary.wall_seconds / timed)) +
         row("solver",
             fmt::format("{:.1f} iterations a step, {} at most{}",
                         static_cast<double>(summary.iterations) / steps, summary.most_iterations,
                         summary.accelerated ? ", with Anderson acceleration" : ""));
}

std::string describe_breaking(const RunSummary& summary) {
  if (summary.breaking_steps == 0) return {};
  return fmt::format(
      "waves broke, first at t = {:g} s, and in {:.3g}% of the steps", summary.first_breaking_time,
      100.0 * static_cast<double>(summary.breaking_steps) / static_cast<double>(summary.steps));
}

std::string describe_drift(const RunSummary& summary) {
  std::string volume = fmt::format("volume by {:+.2g} m of mean water level", summary.level_drift);
  if (!summary.energy_drift) return volume;
  return fmt::format("energy by {:+.2g} of that at t = 0 at most, at t = {:g} s\n{}",
                     *summary.energy_drift, summary.energy_drift_time, volume);
}

std::string describe_file(const fs::path& path) {
  std::error_code error;
  const auto bytes = static_cast<double>(fs::file_size(path, error));
  return printable(path.string()) + (error ? "" : ", " + format_bytes(bytes));
}

std::string describe_usable_gpus() {
  try {
    cuda_device();
  } catch (const EnvironmentError& reason) {
    return row("GPU", reason.what());
  }
  std::string text;
  for (const std::string& gpu : describe_gpus()) text += row("GPU", gpu);
  return text;
}

std::string describe_split(const Grid& grid, const Device& device) {
  if (device.ranks->is_alone()) return {};
  const auto [along_x, along_y] = ranks_along_axes(grid);
  const auto [width, height] = largest_part(grid);
  std::string text =
      fmt::format("{} x {}, each with up to {} x {} columns", along_x, along_y, width, height);
  if (device.backend == Backend::cpu) return text;
  if (device.sharers > 1) text += fmt::format("\n{} of them share this GPU", device.sharers);
  return text + (device.ranks->is_cuda_aware() ? "\nhalos go by CUDA-aware MPI"
                                               : "\nhalos pass through pinned main memory");
}

}  // namespace

std::string describe_case(const Model& solved, const Device& device, const MemoryBudget& memory) {
  Model model = solved;
  if (solved.site->given) model.site = solved.site->given;
  const Resolution resolution = resolution_of(model);
  std::string text = model.title.empty() ? "" : printable(model.title) + '\n';
  text += row("device", device_label(device));
  text += row("ranks", describe_split(solved.site->grid, device));
  text += row("grid", describe_grid(model));
  text += row("open sides", describe_layers(*solved.site));
  text += row("map", describe_map(model));
  text += row("north", model.notes.north);
  for (const std::string& reading : model.notes.readings) text += row("file", printable(reading));
  text += row("bed", model.notes.bed);
  text += row("depth", describe_depth(model.site->depth));
  text += row("land", describe_land(model));
  text += row("structures", describe_structures(model));
  text += describe_forcing(model);
  for (std::size_t i = 0; i < resolution.trains.size(); ++i) {
    text += row(resolution.trains.size() == 1 ? "waves" : fmt::format("waves {}", i + 1),
                describe_train(model.sea.sources[i], model, resolution.trains[i]));
  }
  text += row("time", describe_time(model, resolution));
  if (const double start = model.numerics.start_time; start > 0) {
    text += row("replay",
                fmt::format("the sea is started at t = {:g} s, and takes time to fill the domain\n"
                            "`undula-post compare` tells how far it then is from the whole run",
                            start));
  }
  text += row("memory", memory.describe());
  const DiskForecast disk = disk_forecast(solved);
  return text + row("output", describe_output(model, disk)) +
         row("checkpoint", describe_checkpoints(model, disk));
}

std::string describe_run(const Model& model, const RunSummary& summary, const fs::path& output) {
  const std::string outcome = summary.status == Status::complete
                                  ? "Complete: " + counted(summary.steps, "step")
                                  : fmt::format("Interrupted: {} of {}", summary.steps,
                                                counted(model.numerics.steps, "step"));
  const std::string timed = summary.first_step > 0
                                ? fmt::format(", the last {}", summary.steps - summary.first_step)
                                : "";
  return fmt::format("{} to t = {:g} s{} in {}\n", outcome, summary.time, timed,
                     format_duration(summary.wall_seconds)) +
         describe_effort(summary) + row("breaking", describe_breaking(summary)) +
         row("drift", describe_drift(summary)) +
         row("elevation", fmt::format("{:.4g} m, the highest stored", summary.highest_elevation)) +
         row("result", describe_file(output));
}

std::string describe_program() {
  const Device cpu = cpu_device();
  const std::string cuda = cuda_build();
  const std::string mpi = mpi_build();
  return fmt::format("undula {}\n", program_version()) + row("build", UNDULA_BUILD) +
         row("CUDA", cuda.empty() ? "not in this build" : cuda) +
         row("MPI", mpi.empty() ? "not in this build" : mpi) +
         row("GDAL", formats::gdal_version()) +
         row("results", fmt::format("format version {}, HDF5 {}", format_version, UNDULA_HDF5)) +
         row("checkpoints", fmt::format("format version {}", checkpoint_version)) +
         row("CPU", cpu.name) +
         row("memory", format_bytes(static_cast<double>(cpu.free_memory())) + " free") +
         describe_usable_gpus() + row("default", device_label(best_device()));
}

}  // namespace undula
