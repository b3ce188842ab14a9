// The groups of the result that hold the flow: at points, in columns, and in a volume.
#include "probes/kinematics.hpp"
#include "probes/probes.hpp"

namespace undula {
namespace {

constexpr Quantity u{"u", "velocity along x", "m s-1", "sea_water_x_velocity"};
constexpr Quantity v{"v", "velocity along y", "m s-1", "sea_water_y_velocity"};
constexpr Quantity w{"w", "upward velocity", "m s-1", "upward_sea_water_velocity"};
constexpr Quantity pressure{"pressure", "pressure above the atmosphere's", "Pa",
                            "sea_water_pressure_due_to_sea_water"};
constexpr Quantity potential{"phi", "velocity potential", "m2 s-1"};
constexpr Quantity height{"z", "height above still water", "m", "height_above_mean_sea_level"};
constexpr Quantity sigma{"sigma", "height above the bed as a share of the water column", "1"};

/// In the order of `Kinematics::read_at`.
constexpr std::array flow{u,
                          v,
                          w,
                          Quantity{"dudt", "local acceleration along x", "m s-2"},
                          Quantity{"dvdt", "local acceleration along y", "m s-2"},
                          Quantity{"dwdt", "local upward acceleration", "m s-2"},
                          Quantity{"ax", "material acceleration along x", "m s-2"},
                          Quantity{"ay", "material acceleration along y", "m s-2"},
                          Quantity{"az", "material upward acceleration", "m s-2"},
                          pressure};

Variable located(const Model& model, Quantity quantity, const char* coordinates,
                 const std::vector<Dimension>& dimensions) {
  quantity.coordinates = coordinates;
  return {quantity, dimensions, field_storage(model)};
}

Group points_group(const Model& model, Handle<Kinematics> probe) {
  const std::vector<Gauge>& points = model.output.points;
  Group group{"kinematics", place_variables(model.site->grid, "point", points)};
  std::vector<double> heights(points.size());
  std::ranges::transform(points, heights.begin(), &Gauge::z);
  group.constants.push_back(list_of(height, "point", heights));
  for (const Quantity& quantity : flow) {
    group.series.push_back(located(model, quantity, "x y z name", {{"point", points.size()}}));
  }
  group.read = [probe](int /*level*/, Row row) { probe->read_points(row); };
  return group;
}

Group columns_group(const Model& model, Handle<Kinematics> probe) {
  const Grid& grid = model.site->grid;
  Group group{"columns", place_variables(grid, "column", model.output.columns)};
  group.constants.push_back(list_of(sigma, "level", water_levels(grid)));
  const Dimension level{"level", static_cast<std::size_t>(grid.nz)};
  const Dimension column{"column", model.output.columns.size()};
  for (const Quantity& quantity : flow) {
    group.series.push_back(located(model, quantity, "x y z sigma name", {level, column}));
  }
  group.series.push_back(located(model, height, nullptr, {level, column}));
  group.series.push_back(located(model, quantities::eta, "x y name", {column}));
  group.read = [probe](int /*level*/, Row row) { probe->read_columns(row); };
  return group;
}

Group volume_group(const Registry& registry, Handle<Kinematics> probe) {
  const Model& model = registry.model();
  const Patch& patch = model.output.volume;
  const Variable levels = list_of(sigma, sigma.name, water_levels(model.site->grid));
  Group group{"volume", {levels, depth_variable(model, patch)}};
  const std::vector<Dimension> plan = dimensions_of(patch);
  for (const Quantity& quantity : {potential, u, v, w, pressure}) {
    group.series.push_back(
        {quantity, {levels.dimensions[0], plan[0], plan[1]}, field_storage(model)});
  }
  group.series.push_back({quantities::eta, plan, field_storage(model)});
  for (const auto& map : registry.maps()) group.series.push_back(registry.variable_of(map, patch));
  group.levels = model.site->grid.nz;
  group.read = [probe](int level, Row row) { probe->read_volume(level, row); };
  return group;
}

}  // namespace

void add_kinematics(Registry& registry) {
  const Model& model = registry.model();
  const OutputPlan& plan = model.output;
  if (!needs_kinematics(plan)) return;
  const Handle<Kinematics> probe = Kinematics::declare(registry);
  const auto add = [&](const Group& group, const Schedule& when, std::optional<Patch> patch) {
    registry.output(
        {.group = group, .when = when, .patch = patch, .solve = [probe] { probe->solve(); }});
  };
  if (!plan.points.empty()) add(points_group(model, probe), plan.kinematics_times, {});
  if (!plan.columns.empty()) add(columns_group(model, probe), plan.kinematics_times, {});
  if (plan.volume.columns() > 0) add(volume_group(registry, probe), plan.volume_times, plan.volume);
}

}  // namespace undula
