#include "output/flow_groups.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "output/dry_nodes.hpp"
#include "output/placement.hpp"
#include "output/quantities.hpp"

namespace undula {
namespace {

using namespace quantities;
using netcdf::Dimension;
using netcdf::Handle;
using netcdf::Storage;

constexpr Quantity u{"u", "velocity along x", "m s-1", "sea_water_x_velocity"};
constexpr Quantity v{"v", "velocity along y", "m s-1", "sea_water_y_velocity"};
constexpr Quantity w{"w", "upward velocity", "m s-1", "upward_sea_water_velocity"};
constexpr Quantity pressure{"pressure", "pressure above the atmosphere's", "Pa",
                            "sea_water_pressure_due_to_sea_water"};
constexpr Quantity potential{"phi", "velocity potential", "m2 s-1"};
constexpr Quantity height{"z", "height above still water", "m", "height_above_mean_sea_level"};
constexpr Quantity sigma{"sigma", "height above the bed as a share of the water column", "1"};

constexpr std::array<Quantity, kinematic_quantities> kinematics{
    u,
    v,
    w,
    Quantity{"dudt", "local acceleration along x", "m s-2"},
    Quantity{"dvdt", "local acceleration along y", "m s-2"},
    Quantity{"dwdt", "local upward acceleration", "m s-2"},
    Quantity{"ax", "material acceleration along x", "m s-2"},
    Quantity{"ay", "material acceleration along y", "m s-2"},
    Quantity{"az", "material upward acceleration", "m s-2"},
    pressure};

Quantity located(Quantity quantity, const char* coordinates) {
  quantity.coordinates = coordinates;
  return quantity;
}

template <class T>
std::vector<T> listed(const std::vector<Gauge>& sites, T Gauge::*member) {
  std::vector<T> values(sites.size());
  std::ranges::transform(sites, values.begin(), member);
  return values;
}

Dimension add_sites(hid_t group, const char* name, const std::vector<Gauge>& sites) {
  Dimension site = netcdf::add_dimension(group, name, sites.size());
  netcdf::add_variable(group, {"x", "x", "m", x_axis.standard_name}, Storage::float64, {&site},
                       listed(sites, &Gauge::x));
  netcdf::add_variable(group, {"y", "y", "m", y_axis.standard_name}, Storage::float64, {&site},
                       listed(sites, &Gauge::y));
  netcdf::add_labels(group, {"name", "name"}, site, listed(sites, &Gauge::name));
  return site;
}

netcdf::Table add_points(hid_t file, const Model& setup) {
  const OutputPlan& plan = setup.output;
  const Handle group = netcdf::add_group(file, "kinematics");
  netcdf::Table table(group, plan.kinematics_times.count());
  const Dimension point = add_sites(group, "point", on_map(plan.points, setup));
  netcdf::add_variable(group, height, Storage::float64, {&point}, listed(plan.points, &Gauge::z));
  for (const Quantity& quantity : kinematics) {
    table.add(group, located(quantity, "x y z name"), field_storage(setup), {&point});
  }
  return table;
}

netcdf::Table add_columns(hid_t file, const Model& setup) {
  const Storage storage = field_storage(setup);
  const Handle group = netcdf::add_group(file, "columns");
  netcdf::Table table(group, setup.output.kinematics_times.count());
  const Dimension level = netcdf::add_dimension(group, "level", setup.site->grid.nz);
  const Dimension column = add_sites(group, "column", on_map(setup.output.columns, setup));
  netcdf::add_variable(group, sigma, Storage::float64, {&level}, water_levels(setup.site->grid));
  for (const Quantity& quantity : kinematics) {
    table.add(group, located(quantity, "x y z sigma name"), storage, {&level, &column});
  }
  table.add(group, height, storage, {&level, &column});
  table.add(group, located(eta, "x y name"), storage, {&column});
  return table;
}

std::vector<double> depth_within(const Model& model, const Patch& patch) {
  std::vector<double> values;
  for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
    const double* first = &model.site->depth[model.site->grid.index(patch.i0, j)];
    values.insert(values.end(), first, first + patch.nx);
  }
  DryNodes(model, patch).blank(values);
  return values;
}

netcdf::Table add_volume(hid_t file, const Model& setup) {
  const Grid& grid = setup.site->grid;
  const Patch& patch = setup.output.volume;
  const Storage storage = field_storage(setup);
  const Handle group = netcdf::add_group(file, "volume");
  netcdf::Table table(group, setup.output.volume_times.count());
  const Dimension level = netcdf::add_coordinate(group, sigma, water_levels(grid));
  const auto [x, y] = add_plan_axes(group, setup, patch);
  netcdf::add_variable(group, placed(depth, setup), storage, {&y, &x}, depth_within(setup, patch));
  for (const Quantity& quantity : {potential, u, v, w, pressure}) {
    table.add(group, placed(quantity, setup), storage, {&level, &y, &x});
  }
  table.add(group, placed(eta, setup), storage, {&y, &x});
  if (setup.site->uplift) table.add(group, placed(uplift, setup), storage, {&y, &x});
  return table;
}

void describe_window(hid_t group, const Model& setup, std::int64_t samples) {
  const Schedule& schedule = setup.output.statistics;
  const auto time_of = [&](std::int64_t sample) {
    if (samples == 0) return std::numeric_limits<double>::quiet_NaN();
    return static_cast<double>(schedule.first + sample * schedule.every) * setup.numerics.time_step;
  };
  netcdf::set_real(group, "start", time_of(0));
  netcdf::set_real(group, "end", time_of(samples - 1));
}

}  // namespace

netcdf::Table add_flow_group(hid_t file, const Model& setup, FlowGroup group) {
  if (group == FlowGroup::points) return add_points(file, setup);
  return group == FlowGroup::columns ? add_columns(file, setup) : add_volume(file, setup);
}

void add_statistics_group(hid_t file, const Model& setup, const StatisticsMaps& maps) {
  const Handle group = netcdf::add_group(file, "statistics");
  describe_window(group, setup, maps.samples);
  const PlanAxes axes = add_plan_axes(group, setup, whole_grid(setup));
  const DryNodes dry(setup);
  const auto add = [&](const Quantity& quantity, const std::vector<double>& values) {
    netcdf::add_variable(group, placed(quantity, setup), field_storage(setup), {&axes.y, &axes.x},
                         dry.blanked(values));
  };
  add({"hm0", "significant wave height", "m", "sea_surface_wave_significant_height"}, maps.hm0);
  add({"tm02", "mean wave period", "s",
       "sea_surface_wave_mean_period_from_variance_spectral_density_second_frequency_moment"},
      maps.tm02);
  add({"mean", "mean surface elevation", "m"}, maps.mean);
  add({"max", "highest surface elevation", "m"}, maps.max);
  add({"min", "lowest surface elevation", "m"}, maps.min);
  add({"skewness", "skewness of the surface elevation", "1"}, maps.skewness);
  add({"breaking", "share of the time in a breaker", "1"}, maps.breaking);
}

}  // namespace undula
