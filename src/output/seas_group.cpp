#include "output/seas_group.hpp"

#include <cmath>
#include <numbers>

#include "output/quantities.hpp"

namespace undula {
namespace {

using namespace quantities;
using netcdf::Storage;

constexpr double degree = std::numbers::pi / 180;

void add_seas(hid_t group, const Model& model) {
  const auto axis = netcdf::add_dimension(group, "sea", model.sea.seas.size());
  const auto add = [&](const Quantity& quantity, Storage storage, const auto& value_of) {
    std::vector<double> values;
    values.reserve(model.sea.seas.size());
    for (const Sea& sea : model.sea.seas) values.push_back(static_cast<double>(value_of(sea)));
    netcdf::add_variable(group, quantity, storage, {&axis}, values);
  };
  std::vector<double> trains(model.sea.seas.size());
  for (std::size_t n = 0; n < model.sea.sources.size(); ++n) {
    if (const auto sea = model.sea.sources[n].sea) trains.at(*sea) = static_cast<double>(n);
  }
  netcdf::add_variable(group, {"train", "index in the case's waves", "1"}, Storage::int32, {&axis},
                       trains);
  add({"components", "number of components", "1"}, Storage::int32,
      [](const Sea& sea) { return sea.components.size(); });
  const auto place = [&](const Sea& sea) {
    return model.site->grid.frame.to_map({sea.x0, sea.y0});
  };
  add({"x", "x at which the phases hold", "m", x_axis.standard_name}, Storage::float64,
      [&](const Sea& sea) { return place(sea)[0]; });
  add({"y", "y at which the phases hold", "m", y_axis.standard_name}, Storage::float64,
      [&](const Sea& sea) { return place(sea)[1]; });
  add({"end", "time from which the water is still", "s"}, Storage::float64,
      [](const Sea& sea) { return sea.end; });
}

std::size_t component_count(const Model& model) {
  std::size_t count = 0;
  for (const Sea& sea : model.sea.seas) count += sea.components.size();
  return count;
}

void add_components(hid_t group, const Model& model) {
  const auto axis = netcdf::add_dimension(group, "component", component_count(model));
  const auto add = [&](const Quantity& quantity, const auto& value_of) {
    std::vector<double> values;
    values.reserve(axis.length);
    for (const Sea& sea : model.sea.seas) {
      for (Component wave : sea.components) {
        wave.omega = sea.local_omega(wave);
        values.push_back(value_of(wave));
      }
    }
    netcdf::add_variable(group, quantity, Storage::float64, {&axis}, values);
  };
  add({"frequency", "frequency", "Hz"},
      [](const Component& wave) { return wave.omega / (2 * std::numbers::pi); });
  add({"amplitude", "amplitude", "m"}, [](const Component& wave) { return wave.amplitude; });
  add({"phase", "phase", "degree"}, [](const Component& wave) { return wave.phase / degree; });
  add({"direction", "direction of travel, anticlockwise from the map's x", "degree"},
      [&](const Component& wave) {
        return model.site->grid.frame.direction_to_map(std::atan2(wave.ky, wave.kx)) / degree;
      });
}

}  // namespace

void add_seas_group(hid_t file, const Model& model) {
  if (model.sea.seas.empty()) return;
  const netcdf::Handle group = netcdf::add_group(file, "seas");
  add_seas(group, model);
  add_components(group, model);
}

std::size_t seas_bytes(const Model& model) {
  return sizeof(double) * (5 * model.sea.seas.size() + 4 * component_count(model));
}

}  // namespace undula
