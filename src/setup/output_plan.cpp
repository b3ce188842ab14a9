// The section `output`: when and where each output is taken.
#include <set>

#include "base/numbers.hpp"
#include "model/filling.hpp"
#include "model/resolution.hpp"
#include "setup/files/map.hpp"
#include "setup/steps.hpp"
#include "walls/sites.hpp"

namespace undula::input {
namespace {

constexpr double default_snapshots = 100;
constexpr double default_volumes = 10;
constexpr double snapshots_per_period = 10;

/// The run's times in seconds, and its number of steps.
struct Clock {
  double step;
  double steps;
  double end;  ///< The case's `time.end`, which the last step may pass.
  double start;

  [[nodiscard]] double last_step(double time) const {
    return time >= end ? steps : std::floor((time - start) / step + step_slack);
  }
  /// The upper bound keeps the count within an integer, and leaves the first step alone as it must.
  [[nodiscard]] std::int64_t stride(double every) const {
    return static_cast<std::int64_t>(std::clamp(std::round(every / step), 1.0, 1e15));
  }
};

/// The default follows `time.end`, also when a resumed run is extended.
double end_of(Window& keys, const Clock& clock) {
  return keys.end.has_value() ? keys.end() : keys.end.set(clock.end);
}

/// With no `every`, there are about `samples` samples, but no more than one a step and no fewer
/// than one in `longest_stride` steps.
Schedule schedule_of(Window& keys, const Clock& clock, double samples = 1,
                     double longest_stride = 1) {
  const double first =
      std::max(0.0, std::ceil((keys.start() - clock.start) / clock.step - step_slack));
  const double last = clock.last_step(end_of(keys, clock));
  if (first > last) {
    keys.start.refuse(
        "no step lies between {} s and {} s, in a run {} {} s with steps of {} s. Widen the "
        "window.",
        keys.start(), keys.end(), clock.start > 0 ? fmt::format("from {} to", clock.start) : "of",
        clock.end, clock.step);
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

/// The most steps between samples that leave ten to a period.
double resolving_stride(const Clock& clock, const SeaState& sea) {
  double stride = clock.steps;
  for (const WaveSource& train : sea.sources) {
    const double steps = train.local_period() / snapshots_per_period / clock.step;
    stride = std::clamp(std::floor(steps + step_slack), 1.0, stride);
  }
  return stride;
}

/// Snapshots further apart than a tenth of a period could not be analysed, so those of a long run
/// cover only its end, where the waves have settled.
Schedule snapshots_of(Window& keys, const Clock& clock, const SeaState& sea) {
  const double stride = resolving_stride(clock, sea);
  const double first = clock.last_step(end_of(keys, clock)) - default_snapshots * stride;
  if (first > 0 && !keys.every.has_value()) keys.start.or_choose(clock.start + first * clock.step);
  return schedule_of(keys, clock, default_snapshots, stride);
}

/// Statistics wait until a lasting sea has filled the domain, and then cover whole periods of a
/// regular one. A run that is too short for that gives them its last quarter.
Schedule statistics_of(Window& keys, const Clock& clock, const Model& model) {
  const double filled = clock.start + filling_time(model);
  if (filled == clock.start) return schedule_of(keys, clock);
  const double end = std::min(end_of(keys, clock), clock.end);
  const WaveSource& waves = *model.sea.highest();
  const double period = waves.local_period();
  double span = std::max(end - filled, std::min((end - clock.start) / 4, 10 * period));
  if (!waves.sea && span >= period) span = period * std::floor(span / period);
  const double start = keys.start.or_choose(
      clock.start +
      clock.step * std::min(std::floor(clock.last_step(end) - span / clock.step + 1 + step_slack),
                            clock.last_step(end)));
  if (!keys.start.given() && start < filled - period) {
    keys.start.warn(
        "the waves fill the domain only after about {:g} s, so statistics from {:g} s are too low "
        "far from where they come in. Run to {:g} s or longer, or give a start to accept this.",
        rounded_up(filled), start, rounded_up(filled + (waves.sea ? 100 : 10) * period));
  }
  return schedule_of(keys, clock);
}

CheckpointPlan checkpoints_of(CheckpointSpec& keys, const Clock& clock) {
  if (keys.word() == "false") return {};
  CheckpointPlan plan{.enabled = true, .wall_seconds = keys.wall_time()};
  if (!keys.every.given()) return plan;
  const std::int64_t stride = clock.stride(keys.every());
  plan.steps = {stride, static_cast<std::int64_t>(clock.steps), stride};
  return plan;
}

/// Places in a list, or in a map from their names. Messages call one a `noun`. `locate` gives an
/// item's x, y and z, which are written as `form`.
std::vector<Gauge> places_of(List<Numbers>& key, const Grid& grid, std::string_view noun,
                             std::string_view form, const std::function<Gauge(Numbers&)>& locate) {
  if (!key.given()) key.refuse("is missing. Give {}.", key.meaning());
  std::vector<Gauge> found;
  for (Numbers& item : key.items()) {
    if (item.name().empty()) key.refuse("has a {} with an empty name. Name it.", noun);
    if (key.is_list() && item.is_map()) {
      item.refuse("cannot be a section. To name the {}s, write `name: {}` with no dash before it.",
                  noun, form);
    }
    Gauge& place = found.emplace_back(locate(item));
    place.name = key.is_map() ? item.name() : std::to_string(found.size());
    if (const auto fault = bring_inside(place, grid, noun)) item.refuse("{}", *fault);
  }
  return found;
}

/// The first of the nodes within `range`, and their number.
std::pair<int, int> nodes_within(Numbers& range, const Axis& axis) {
  if (!range.given()) return {0, axis.n};
  if (axis.n == 1) range.refuse("is given, but a flume has no y. Remove it.");
  const double first = std::max(std::ceil(axis.place_of(range()[0]) - step_slack), 0.0);
  const double last = std::min(std::floor(axis.place_of(range()[1]) + step_slack), axis.n - 1.0);
  if (first <= last) return {static_cast<int>(first), static_cast<int>(last - first) + 1};
  range.refuse(
      "holds no node: they lie from {:g} to {:g}, {:g} m apart. Give [lower, upper] around some of "
      "them.",
      axis.lower, axis.node(axis.n - 1), spacing_near(axis, range()[0]));
}

std::vector<Gauge> read_gauge_file(PlaceFile& file, const Grid& grid) {
  const Places read = read_places(file, grid);
  const Shapes& shapes = read.shapes;
  if (!read.has_y && !grid.is_flume()) {
    file.refuse("{} has no column of y. Give each gauge an x and a y.", file());
  }
  if (shapes.points.size() > limits::places) {
    file.refuse("has {} points, and the limit is {}. Use fewer.", shapes.points.size(),
                limits::places);
  }
  std::set<std::string> taken;
  std::vector<Gauge> gauges;
  for (std::size_t n = 0; n < shapes.points.size(); ++n) {
    const auto [x, y] =
        point_on_grid(file, std::span(shapes.points[n]).first(read.has_y ? 2 : 1), grid);
    Gauge gauge{shapes.names.empty() ? std::to_string(n + 1) : shapes.names[n], x, y};
    std::optional<std::string> fault = bring_inside(gauge, grid, "gauge");
    if (gauge.name.empty() || !taken.insert(gauge.name).second) {
      fault = fmt::format("the name {} is empty or taken. Give each gauge its own.",
                          in_quotes(gauge.name));
    }
    if (fault && read.is_table) refuse_line(file(), read.lines[n], "{}", *fault);
    if (fault) refuse_file(file(), "point {}: {}", n + 1, *fault);
    gauges.push_back(std::move(gauge));
  }
  file.reading = fmt::format("{}; {}, from {}", shapes.source, counted(gauges.size(), "gauge"),
                             in_quotes(gauges[0].name));
  return gauges;
}

std::vector<Gauge> gauges_of(List<Numbers>& key, const Grid& grid, std::string_view noun) {
  return places_of(key, grid, noun, "[x, y]", [&](Numbers& item) {
    const auto [x, y] = point_of(item, grid);
    return Gauge{.x = x, .y = y};
  });
}

/// Places that have a z, which is refused under the bed.
std::vector<Gauge> flow_points_of(List<Numbers>& key, const Site& site) {
  const Grid& grid = site.grid;
  const Form form = grid.is_flume() ? Form{2, 3, "[x, z]"} : Form{3, 3, "[x, y, z]"};
  std::vector<Gauge> points = places_of(key, grid, "point", form.shown, [&](Numbers& item) {
    const std::span<const double> at = item(form);
    if (grid.is_flume() && grid.frame.is_identity() && at.size() == 3 && at[1] != 0) {
      item.refuse("has a y of {}, but a flume has no y. Write it as [x, z].", at[1]);
    }
    const auto [x, y] = point_on_grid(item, at.first(at.size() - 1), grid);
    return Gauge{.x = x, .y = y, .z = at.back()};
  });
  for (std::size_t n = 0; n < points.size(); ++n) {
    const double depth = value_at(grid, site.walls.get(), site.depth, {points[n].x, points[n].y});
    if (std::isnan(depth) || points[n].z >= -depth * (1 + bed_slack)) continue;
    key.items()[n].refuse(
        "z = {} lies under the bed, which is at z = {:.6g} there. Raise the point.", points[n].z,
        -depth);
  }
  return points;
}

/// Lines in a list, or in a map from their names, with `least` to `most` points each.
std::vector<NamedLine> lines_of(List<List<Numbers>>& key, const Grid& grid, std::string_view noun,
                                std::size_t least, std::size_t most) {
  if (key.items().empty()) key.refuse("is missing. Give {}.", key.meaning());
  std::vector<NamedLine> lines;
  for (List<Numbers>& item : key.items()) {
    if (item.name().empty()) key.refuse("has a {} with an empty name. Name it.", noun);
    if (!item.is_list() || item.items().size() < least || item.items().size() > most) {
      item.refuse("is no {}. Give {}.", noun, key.meaning());
    }
    NamedLine line{key.is_map() ? item.name() : std::to_string(lines.size() + 1)};
    for (const Gauge& at : gauges_of(item, grid, "point")) line.points.push_back({at.x, at.y});
    const auto is_first = [&](Point at) { return (at - line.points[0]).length() == 0; };
    if (least > 1 && std::ranges::all_of(line.points, is_first))
      item.refuse("has no length. Move one of its ends.");
    lines.push_back(std::move(line));
  }
  return lines;
}

/// A flume's transect starts at the end that makes its waves, or else at the deeper one.
NamedLine whole_flume(const Site& site) {
  const auto is_source = [&](Side side) { return makes_waves(site, side) || site.paddle(side); };
  const bool from_west = is_source(west) != is_source(east)
                             ? is_source(west)
                             : site.depth.front() >= site.depth.back();
  NamedLine line{"1", {{site.grid.x.lower, 0}, {site.grid.x.upper, 0}}};
  if (!from_west) std::ranges::reverse(line.points);
  return line;
}

void plan_kinematics(KinematicsSpec& keys, const Site& site, OutputPlan& plan) {
  if (keys.points.given()) plan.points = flow_points_of(keys.points, site);
  if (keys.columns.given()) plan.columns = gauges_of(keys.columns, site.grid, "column");
  if (plan.points.empty() && plan.columns.empty()) {
    keys.refuse("names no place. Give points, columns or both.");
  }
}

void plan_runup(RunupSpec& keys, const Site& site, OutputPlan& plan) {
  if (!site.has_moving_shore && !site.uplift && least_depth(site) > 0) {
    keys.refuse(
        "has no shore to follow. Let the bed rise out of the water, and leave out `coast`, which "
        "makes it a wall.");
  }
  const bool is_whole = site.grid.is_flume() && !keys.transects.given();
  plan.transects = is_whole ? std::vector{whole_flume(site)}
                            : lines_of(keys.transects, site.grid, "transect", 2, 2);
  // A thinner edge would follow the film that backwash leaves.
  plan.edge_depth = keys.depth.or_choose(rounded_up(4 * site.film_depth()));
  for (std::size_t n = 0; n < plan.transects.size() && !is_whole; ++n) {
    const Point start = plan.transects[n].points[0];
    if (value_at(site.grid, site.walls.get(), site.depth, start) > 0) continue;
    keys.transects.items()[n].refuse("starts on land. Give its end in the sea first.");
  }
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

Schedule strokes_of(StrokesSpec& keys, const Clock& clock, const Site& site) {
  const auto is_driven = [&](Side side) { return site.paddle(side) && makes_waves(site, side); };
  if (std::ranges::any_of(all_sides, is_driven)) return schedule_of(keys.window, clock);
  keys.refuse(
      "no paddle makes the case's waves. Make a side a `paddle` with no `file`, or remove this.");
}

/// A key that is `null` counts as said, so that `surface: null` asks for no snapshots.
bool says_nothing(const OutputSpec& keys) {
  return std::ranges::all_of(keys.members(), [&](const Key* key) {
    return key->written() == nullptr || key == &keys.checkpoint || key == &keys.oceanwave3d;
  });
}

}  // namespace

std::optional<std::string> bring_inside(Gauge& place, const Grid& grid, std::string_view noun) {
  for (const int n : {0, 1}) {
    const Axis& axis = n == 0 ? grid.x : grid.y;
    double& value = n == 0 ? place.x : place.y;
    // A place on the edge of a turned grid can only be typed to so many digits.
    const double rounding = (grid.frame.is_turned() ? 1e-5 : 1e-9) * axis.length();
    if (value >= axis.lower - rounding && value <= axis.upper + rounding) {
      value = std::clamp(value, axis.lower, axis.upper);
    } else if (grid.frame.is_turned()) {
      return fmt::format(
          "lies outside the domain, at {} = {:.9g} along the turned grid, which runs from {} to "
          "{}. Give the {}'s place on the map.",
          "xy"[n], value, axis.lower, axis.upper, noun);
    } else {
      const double shift = grid.frame.origin()[n];
      return fmt::format("{} = {} lies outside the domain. Move the {} to between {} and {}.",
                         "xy"[n], value + shift, noun, axis.lower + shift, axis.upper + shift);
    }
  }
  return {};
}

OutputPlan plan_output(OutputSpec& keys, const Model& model) {
  const Grid& grid = model.site->grid;
  const Clock clock{model.numerics.time_step, static_cast<double>(model.numerics.steps),
                    keys.root().time.end(), model.numerics.start_time};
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
  if (keys.kinematics.given()) {
    plan_kinematics(keys.kinematics, *model.site, plan);
    plan.kinematics_times = schedule_of(keys.kinematics.window, clock);
  }
  if (keys.volume.given()) {
    std::tie(plan.volume.i0, plan.volume.nx) = nodes_within(keys.volume.region.x, grid.x);
    std::tie(plan.volume.j0, plan.volume.ny) = nodes_within(keys.volume.region.y, grid.y);
    plan.volume_times = schedule_of(kept(keys.volume.window), clock, default_volumes, clock.steps);
  }
  if (keys.berths.given()) {
    plan.berths = berths_of(keys.berths, *model.site);
    const double stride = model.sea.sources.empty() ? 1 : resolving_stride(clock, model.sea);
    plan.berth_times = schedule_of(kept(keys.berths.window), clock, 1, stride);
  }
  // A berth's figures go with a map of the heights, and with the height of the incident sea.
  if (keys.statistics.given() || keys.berths.given())
    plan.statistics = statistics_of(keys.statistics.window, clock, model);
  if (keys.runup.given()) {
    plan_runup(keys.runup, *model.site, plan);
    plan.runup_times = schedule_of(keys.runup.window, clock);
  }
  if (keys.discharge.given()) {
    plan.lines = grid.is_flume() ? lines_of(keys.discharge.lines, grid, "line", 1, 1)
                                 : lines_of(keys.discharge.lines, grid, "line", 2, limits::places);
    plan.discharge_times = schedule_of(keys.discharge.window, clock);
  }
  if (keys.loads.given()) {
    plan_loads(keys.loads, model, plan);
    plan.load_times = schedule_of(keys.loads.window, clock);
  }
  if (keys.paddles.given()) plan.paddle_times = strokes_of(keys.paddles, clock, *model.site);
  if (keys.oceanwave3d.kinematics.given()) check_exported_ranges(keys.oceanwave3d.kinematics, plan);
  plan.checkpoints = checkpoints_of(keys.checkpoint, clock);
  return plan;
}

}  // namespace undula::input
