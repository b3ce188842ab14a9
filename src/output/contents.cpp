#include "output/contents.hpp"

#include <array>
#include <numeric>

#include "flow/statistics_maps.hpp"
#include "output/placement.hpp"
#include "output/seas_group.hpp"

namespace undula {
namespace {

double flow_output_size(const Model& setup, double value_bytes) {
  constexpr double structure = 40e3;  // Of a group with a dozen variables.
  const OutputPlan& plan = setup.output;
  double bytes = value_bytes * static_cast<double>(plan.volume.columns());
  for (const FlowGroup group : flow_groups) {
    const double row = value_bytes * row_size(setup, group);
    const Schedule& times = group == FlowGroup::volume ? plan.volume_times : plan.kinematics_times;
    if (row > 0) bytes += structure + static_cast<double>(times.count()) * (sizeof(double) + row);
  }
  if (plan.statistics.count() == 0) return bytes;
  return bytes +
         StatisticsMaps::count * value_bytes * static_cast<double>(setup.site->grid.columns());
}

}  // namespace

std::string_view program_version() {
  return UNDULA_VERSION;
}

std::string_view name_of(Status status) {
  constexpr std::array names{"running", "complete", "interrupted", "failed", "checked"};
  return names.at(static_cast<std::size_t>(status));
}

bool snapshot_is_due(const Model& setup, std::int64_t step) {
  return step == 0 || step == setup.numerics.steps || setup.output.surface.includes(step);
}

std::size_t snapshot_count(const Model& setup) {
  const Schedule& schedule = setup.output.surface;
  const bool adds_first = !schedule.includes(0);
  const bool adds_last = setup.numerics.steps > 0 && !schedule.includes(setup.numerics.steps);
  return schedule.count() + (adds_first ? 1 : 0) + (adds_last ? 1 : 0);
}

std::size_t gauge_sample_count(const Model& setup) {
  return setup.output.gauges.empty() ? 0 : setup.output.gauge_times.count();
}

std::vector<std::size_t> row_widths(const Model& setup, FlowGroup group) {
  const OutputPlan& plan = setup.output;
  // So many variables on every level, and then eta.
  const auto in_columns = [&](std::size_t variables, std::size_t columns) {
    if (columns == 0) return std::vector<std::size_t>{};
    std::vector<std::size_t> widths(variables, columns * setup.site->grid.nz);
    widths.push_back(columns);
    return widths;
  };
  if (group == FlowGroup::volume) {
    std::vector<std::size_t> widths = in_columns(volume_quantities, plan.volume.columns());
    if (setup.site->uplift && !widths.empty()) widths.push_back(widths.back());
    return widths;
  }
  if (group == FlowGroup::columns) return in_columns(kinematic_quantities + 1, plan.columns.size());
  std::vector<std::size_t> widths(plan.points.empty() ? 0 : kinematic_quantities,
                                  plan.points.size());
  return widths;
}

double row_size(const Model& setup, FlowGroup group) {
  const std::vector<std::size_t> widths = row_widths(setup, group);
  return static_cast<double>(std::reduce(widths.begin(), widths.end()));
}

double expected_output_size(const Model& setup) {
  constexpr double structure = 32e3;  // Headers, attributes and the first nodes of chunk indices.
  constexpr double coordinate = sizeof(double);
  constexpr double diagnostics_row = 4 * sizeof(double) + sizeof(std::int32_t);
  const double value = setup.output.double_precision ? sizeof(double) : sizeof(float);
  const Grid& grid = setup.site->grid;
  const double field = value * static_cast<double>(grid.columns());
  const double gauge_row = value * static_cast<double>(setup.output.gauges.size());
  const std::size_t places =
      structure_bytes(setup) + seas_bytes(setup) + placement_bytes(setup, setup.output.volume) +
      placement_bytes(setup, whole_grid(setup)) * (setup.output.statistics.count() > 0 ? 2 : 1);
  return structure + static_cast<double>(setup.resolved_yaml.size() + places) +
         coordinate * grid.x.n + coordinate * grid.y.n + field +
         static_cast<double>(snapshot_count(setup)) * (coordinate + surface_maps(setup) * field) +
         static_cast<double>(gauge_sample_count(setup)) * (coordinate + gauge_row) +
         static_cast<double>(setup.numerics.steps + 1) * diagnostics_row +
         flow_output_size(setup, value);
}

}  // namespace undula
