// The section `output`.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "input/input_file.hpp"
#include "input/output_places.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

constexpr double default_snapshots = 100;
constexpr double default_volumes = 10;
constexpr double snapshots_per_period = 10;
/// In steps. A time this near a step counts as that step.
constexpr double slack = 1e-6;

struct Clock {
  double step;
  double steps;
  double end;  ///< As the case gives it: the last step may lie a little beyond.
};

double last_step(double end, const Clock& clock) {
  return end >= clock.end ? clock.steps : std::floor(end / clock.step + slack);
}

/// The upper bound keeps the count within an integer, and leaves the first step alone as it must.
std::int64_t stride_of(double every, const Clock& clock) {
  return static_cast<std::int64_t>(std::clamp(std::round(every / clock.step), 1.0, 1e15));
}

/// With no `every`, there are about `samples` samples, but no more than one a step and no fewer
/// than one in `longest_stride` steps.
Schedule read_schedule(const Entry& section, const Clock& clock, double samples,
                       double longest_stride) {
  const double start = section["start"].or_default(0).non_negative();
  const double end = section["end"].or_default(clock.end).non_negative();
  const double first = std::ceil(start / clock.step - slack);
  const double last = last_step(end, clock);
  if (first > last) {
    section["start"].refuse(
        "no step lies between {} s and {} s, in a run of {} s with steps of {} s. Widen the "
        "window.",
        start, end, clock.end, clock.step);
  }
  const double default_every =
      std::clamp(std::round((last - first) / samples), 1.0, longest_stride) * clock.step;
  const double every = section["every"].or_default(default_every).positive();
  return {.first = static_cast<std::int64_t>(first),
          .last = static_cast<std::int64_t>(last),
          .every = stride_of(every, clock)};
}

/// Snapshots further apart than a tenth of a period could not be analysed, so those of a long run
/// cover only its end, where the waves have settled.
Schedule read_snapshots(const Entry& section, const Clock& clock, const Model& model) {
  double stride = clock.steps;
  for (const WaveSource& train : model.sea.sources) {
    const double steps = train.local_period() / snapshots_per_period / clock.step;
    stride = std::clamp(std::floor(steps + slack), 1.0, stride);
  }
  if (!section["start"].given() && !section["every"].given()) {
    const double end = section["end"].or_default(clock.end).non_negative();
    const double first = last_step(end, clock) - default_snapshots * stride;
    if (first > 0) section["start"].set(first * clock.step);
  }
  return read_schedule(section, clock, default_snapshots, stride);
}

void read_kinematics(const Entry& section, const Clock& clock, const Model& model,
                     OutputPlan& plan) {
  if (section["points"].given()) plan.points = read_flow_points(section["points"], model);
  if (section["columns"].given()) {
    plan.columns = read_gauges(section["columns"], model.site->grid, "column");
  }
  if (plan.points.empty() && plan.columns.empty()) {
    section.refuse("names no place. Give points, columns or both.");
  }
  plan.kinematics_times = read_schedule(section, clock, clock.steps, 1);
}

CheckpointPlan read_checkpoints(const Entry& section, const Clock& clock) {
  if (section.given() && !section.is_map()) {
    if (section.word() == "false") return {};
    section.erase();
  }
  CheckpointPlan plan{.enabled = true};
  plan.wall_seconds = section["wall_time"].or_default(plan.wall_seconds).positive();
  if (section["every"].given()) {
    const std::int64_t stride = stride_of(section["every"].positive(), clock);
    plan.steps = {stride, static_cast<std::int64_t>(clock.steps), stride};
  }
  return plan;
}

/// The defaults of snapshots follow `time.end`, and a run that is extended keeps those it had.
void keep_schedule(const Entry& section, Value& resumed) {
  for (const char* key : {"start", "every"}) {
    const Value& before = resumed.child("output").child(section.name()).child(key);
    if (before.shape == Value::Shape::scalar) std::ignore = section[key].or_default(before.text);
  }
}

/// Only the export reads them. It says what the volume lacks, as a run may be refined or cut short.
void check_exported_ranges(const Entry& ranges, const OutputPlan& plan) {
  constexpr std::string_view form = "[i1, i2, di, j1, j2, dj, m1, m2, dm]";
  if (!ranges.is_list()) ranges.refuse("must be a list. Write it as [{}, ...].", form);
  if (plan.volume_times.count() == 0) {
    ranges.refuse("are cut from the volume. Add an output.volume that covers them.");
  }
  for (const Entry& range : ranges.items()) {
    const std::vector<double> values = range.numbers(9, 9, form);
    for (const Entry& item : range.items()) std::ignore = item.integer(1, 2'000'000'000);
    if (values[0] <= values[1] && values[3] <= values[4] && values[6] <= values[7]) continue;
    range.refuse("has a range that ends before it begins. Write it as {}.", form);
  }
}

/// The run makes no use of these keys, but a mistake should not wait for the export.
void check_export(const Entry& section, const OutputPlan& plan) {
  if (section["snapshots"].given()) std::ignore = section["snapshots"].word();
  if (section["t0"].given()) section["t0"].set(section["t0"].number());
  if (section["kinematics"].given()) check_exported_ranges(section["kinematics"], plan);
}

bool asks_for_nothing(const Entry& output) {
  const auto stores_none = [](const Entry& item) {
    return item.name() == "checkpoint" || item.name() == "oceanwave3d";
  };
  return !output.given() || (output.is_map() && std::ranges::all_of(output.items(), stores_none));
}

}  // namespace

OutputPlan read_output(const Entry& root, const Model& result, Value& resumed) {
  const Entry output = root["output"];
  const Clock clock{.step = result.numerics.time_step,
                    .steps = static_cast<double>(result.numerics.steps),
                    .end = root["time"]["end"].number()};
  const bool says_nothing = asks_for_nothing(output);
  OutputPlan plan;
  plan.double_precision = output["precision"].or_default("single").word() == "double";
  if (says_nothing || output["surface"].given()) {
    keep_schedule(output["surface"], resumed);
    plan.surface = read_snapshots(output["surface"], clock, result);
  }
  if (const Entry gauges = output["gauges"]; gauges.given()) {
    const Entry places = gauges.either("points", "file");
    if (places.name() == "points")
      refuse_keys(gauges, "sha256 crs xy_units layer", "belongs to a `file`");
    plan.gauges = places.name() == "file" ? read_gauge_file(root, result.site->grid)
                                          : read_gauges(places, result.site->grid, "gauge");
    plan.gauge_times = read_schedule(gauges, clock, clock.steps, 1);
  }
  if (const Entry kinematics = output["kinematics"]; kinematics.given()) {
    read_kinematics(kinematics, clock, result, plan);
  }
  if (const Entry volume = output["volume"]; volume.given()) {
    plan.volume = read_region(volume["region"], result.site->grid);
    keep_schedule(volume, resumed);
    plan.volume_times = read_schedule(volume, clock, default_volumes, std::max(clock.steps, 1.0));
  }
  if (const Entry statistics = output["statistics"]; statistics.given()) {
    plan.statistics = read_schedule(statistics, clock, clock.steps, 1);
  }
  check_export(output["oceanwave3d"], plan);
  plan.checkpoints = read_checkpoints(output["checkpoint"], clock);
  advise_on_dry_places(output, result, plan);
  advise_on_paddles(output, result, plan);
  return plan;
}

}  // namespace undula::input
