// An output as one record, and the parts that several outputs have in common.
#pragma once

#include <optional>

#include "base/records.hpp"
#include "kernels/layout.hpp"
#include "kernels/queue.hpp"
#include "model/model.hpp"

namespace undula {

struct Output {
  Group group;
  Schedule when;  ///< At these steps `gather` is called, and a row of any series is written.
  /// The nodes that its maps cover. The result then gives their places, and blanks the dry ones.
  std::optional<Patch> patch;
  bool includes_ends = false;  ///< It also has a row for the run's first and last states.
  Work gather;
  /// Comes before each row, and may throw NumericalError. A resumed run then writes that row first.
  Work solve;
};

namespace quantities {
inline constexpr Quantity x{"x", "x", "m", "projection_x_coordinate"};
inline constexpr Quantity y{"y", "y", "m", "projection_y_coordinate"};
inline constexpr Quantity eta{"eta", "surface elevation", "m",
                              "sea_surface_height_above_mean_sea_level"};
}  // namespace quantities

inline Storage field_storage(const Model& model) {
  return model.output.double_precision ? Storage::float64 : Storage::float32;
}

inline Patch whole_patch(const Grid& grid) {
  return {0, 0, grid.x.n, grid.y.n};
}

inline Region region_of(const Layout& layout, const Patch& patch) {
  return {layout, 0, patch.i0, patch.j0, patch.i0 + patch.nx, patch.j0 + patch.ny};
}

inline std::vector<Dimension> dimensions_of(const Patch& patch) {
  return {{"y", static_cast<std::size_t>(patch.ny)}, {"x", static_cast<std::size_t>(patch.nx)}};
}

inline bool needs_kinematics(const OutputPlan& plan) {
  return plan.kinematics_times.count() > 0 || plan.volume_times.count() > 0;
}

/// The still-water depth over a patch.
Variable depth_variable(const Model& model, const Patch& patch);

/// The variables x and y along `dimension`: the places on the map of points along the grid.
std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Point>& points);

/// The variables x, y and name of named places.
std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Gauge>& places);

}  // namespace undula
