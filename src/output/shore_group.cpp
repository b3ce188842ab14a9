#include "output/shore_group.hpp"

#include "output/quantities.hpp"

namespace undula {

void add_shore_group(hid_t file, const Model& model) {
  using namespace quantities;
  using netcdf::Storage;
  if (!model.site->has_land() || model.site->grid.is_flume()) return;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> counts;
  for (const Outline& outline : model.site->walls->obstacles().shore) {
    counts.push_back(static_cast<double>(outline.size()));
    for (const Point point : outline) {
      const auto on_map = model.site->grid.frame.to_map({point.x, point.y});
      x.push_back(on_map[0]);
      y.push_back(on_map[1]);
    }
  }
  const netcdf::Handle group = netcdf::add_group(file, "shore");
  const auto corner = netcdf::add_dimension(group, "corner", x.size());
  const auto ring = netcdf::add_dimension(group, "ring", counts.size());
  netcdf::add_variable(group, {"x", "x", "m", x_axis.standard_name}, Storage::float64, {&corner},
                       x);
  netcdf::add_variable(group, {"y", "y", "m", y_axis.standard_name}, Storage::float64, {&corner},
                       y);
  netcdf::add_variable(group, {"corners", "number of corners of the ring", "1"}, Storage::int32,
                       {&ring}, counts);
}

std::size_t shore_bytes(const Model& model) {
  if (!model.site->has_land()) return 0;
  std::size_t corners = 0;
  for (const Outline& outline : model.site->walls->obstacles().shore) corners += outline.size() + 1;
  return 2 * sizeof(double) * corners;
}

}  // namespace undula
