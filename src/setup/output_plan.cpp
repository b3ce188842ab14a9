// The section `output`.
#include "setup/steps.hpp"

namespace undula::input {
namespace {

constexpr double default_snapshots = 100;
constexpr double default_volumes = 10;
constexpr double snapshots_per_period = 10;
/// A time within this share of a step counts as that step.
constexpr double slack = 1e-6;

/// The run's times in seconds, and its number of steps.
struct Clock {
  double step;
  double steps;
  double end;  ///< The case's `time.end`, which the last step may pass.

  [[nodiscard]] double last_step(double time) const {
    return time >= end ? steps : std::floor(time / step + slack);
  }
  /// The upper bound keeps the count within an integer, and leaves the first step alone as it must.
  [[nodiscard]] std::int64_t stride(double every) const {
    return static_cast<std::int64_t>(std::clamp(std::round(every / step), 1.0, 1e15));
  }
};

/// With no `every`, there are about `samples` samples, but no more than one a step and no fewer
/// than one in `longest_stride` steps.
Schedule schedule_of(Window& keys, const Clock& clock, double samples = 1,
                     double longest_stride = 1) {
  const double first = std::ceil(keys.start() / clock.step - slack);
  const double last = clock.last_step(keys.end.or_choose(clock.end));
  if (first > last) {
    keys.start.refuse(
        "no step lies between {} s and {} s, in a run of {} s with steps of {} s. Widen the "
        "window.",
        keys.start(), keys.end(), clock.end, clock.step);
  }
  const double stride = std::clamp(std::round((last - first) / samples), 1.0, longest_stride);
  return {.first = static_cast<std::int64_t>(first),
          .last = static_cast<std::int64_t>(last),
          .every = clock.stride(keys.every.or_choose(stride * clock.step))};
}

/// The defaults of snapshots follow `time.end`, and a run that is extended keeps those it had.
Window& kept(Window& keys) {
  keys.start.keep_stored();
  keys.every.keep_stored();
  return keys;
}

/// Snapshots further apart than a tenth of a period could not be analysed, so those of a long run
/// cover only its end, where the waves have settled.
Schedule snapshots_of(Window& keys, const Clock& clock, const SeaState& sea) {
  double stride = clock.steps;
  for (const WaveSource& train : sea.sources) {
    const double steps = train.local_period() / snapshots_per_period / clock.step;
    stride = std::clamp(std::floor(steps + slack), 1.0, stride);
  }
  const double first = clock.last_step(keys.end.or_choose(clock.end)) - default_snapshots * stride;
  if (first > 0 && !keys.every.has_value()) keys.start.or_choose(first * clock.step);
  return schedule_of(keys, clock, default_snapshots, stride);
}

CheckpointPlan checkpoints_of(CheckpointSpec& keys, const Clock& clock) {
  if (keys.word() == "false") return {};
  CheckpointPlan plan{.enabled = true, .wall_seconds = keys.wall_time()};
  if (!keys.every.given()) return plan;
  const std::int64_t stride = clock.stride(keys.every());
  plan.steps = {stride, static_cast<std::int64_t>(clock.steps), stride};
  return plan;
}

/// The export says what the volume lacks, as a run may be refined or cut short.
void check_exported_ranges(List<Numbers>& ranges, const OutputPlan& plan) {
  const std::string_view form = ranges.rules().form.shown;
  if (!ranges.is_list()) ranges.refuse("must be a list. Write it as [{}, ...].", form);
  if (plan.volume_times.count() == 0) {
    ranges.refuse("are cut from the volume. Add an output.volume that covers them.");
  }
  for (Numbers& range : ranges.items()) {
    for (std::size_t n = 0; n < range().size(); ++n) range.whole_at(n, 1, 2'000'000'000);
    if (range()[0] <= range()[1] && range()[3] <= range()[4] && range()[6] <= range()[7]) continue;
    range.refuse("has a range that ends before it begins. Write it as {}.", form);
  }
}

/// A key that is `null` counts as said, so that `surface: null` asks for no snapshots.
bool says_nothing(const OutputSpec& keys) {
  return std::ranges::all_of(keys.members(), [&](const Key* key) {
    return key->written() == nullptr || key == &keys.checkpoint || key == &keys.oceanwave3d;
  });
}

}  // namespace

OutputPlan plan_output(OutputSpec& keys, const Model& model) {
  const Grid& grid = model.site->grid;
  const Clock clock{model.numerics.time_step, static_cast<double>(model.numerics.steps),
                    model.notes.end_time};
  OutputPlan plan{.double_precision = keys.precision() == "double"};
  if (keys.surface.given() || says_nothing(keys)) {
    plan.surface = snapshots_of(kept(keys.surface.window), clock, model.sea);
  }
  if (GaugesSpec& gauges = keys.gauges; gauges.given()) {
    const bool is_file = &either<Key>(gauges.points, gauges.file) == &gauges.file;
    plan.gauges =
        is_file ? read_gauge_file(gauges.file, grid) : gauges_of(gauges.points, grid, "gauge");
    plan.gauge_times = schedule_of(gauges.window, clock);
  }
  if (KinematicsSpec& flow = keys.kinematics; flow.given()) {
    if (flow.points.given()) plan.points = flow_points_of(flow.points, *model.site);
    if (flow.columns.given()) plan.columns = gauges_of(flow.columns, grid, "column");
    if (plan.points.empty() && plan.columns.empty()) {
      flow.refuse("names no place. Give points, columns or both.");
    }
    plan.kinematics_times = schedule_of(flow.window, clock);
  }
  if (keys.volume.given()) {
    plan.volume = patch_of(keys.volume.region, grid);
    plan.volume_times = schedule_of(kept(keys.volume.window), clock, default_volumes, clock.steps);
  }
  if (keys.statistics.given()) plan.statistics = schedule_of(keys.statistics.window, clock);
  if (keys.oceanwave3d.kinematics.given()) check_exported_ranges(keys.oceanwave3d.kinematics, plan);
  plan.checkpoints = checkpoints_of(keys.checkpoint, clock);
  return plan;
}

}  // namespace undula::input
