// What several groups of a result file have in common.
#pragma once

#include <vector>

#include "model/model.hpp"
#include "output/netcdf.hpp"

namespace undula::quantities {

using netcdf::Quantity;

inline constexpr Quantity x_axis{"x", "x", "m", "projection_x_coordinate", "X"};
inline constexpr Quantity y_axis{"y", "y", "m", "projection_y_coordinate", "Y"};
inline constexpr Quantity depth{"depth", "still-water depth", "m",
                                "sea_floor_depth_below_mean_sea_level"};
inline constexpr Quantity eta{"eta", "surface elevation", "m",
                              "sea_surface_height_above_mean_sea_level"};
inline constexpr Quantity uplift{"uplift", "rise of the bed above the still-water depth", "m"};

inline netcdf::Storage field_storage(const Model& setup) {
  return setup.output.double_precision ? netcdf::Storage::float64 : netcdf::Storage::float32;
}

inline std::vector<double> nodes(const Axis& axis, int first, int count) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i) values[i] = axis.node(first + i);
  return values;
}

}  // namespace undula::quantities
