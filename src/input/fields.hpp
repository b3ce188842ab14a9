// Values at every column of the grid.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "input/entry.hpp"
#include "model/model.hpp"

namespace undula::input {

using Field = std::function<double(double x, double y)>;

/// The entry's expression, which is in the map's x and y, as a field of the grid's.
Field read_field(const Entry& entry, const Grid& grid);

/// For an expression that uses y.
void warn_of_y_in_flume(const Entry& entry, const Grid& grid);

Field along_grid(Field on_map, const Grid& grid);

/// Refuses `entry` if the field is not finite at some column.
std::vector<double> sample(const Entry& entry, const Field& field, const Grid& grid);

/// "x = 1, y = 2" on the map, for messages.
std::string position_of(const Grid& grid, std::size_t column);

std::string position_of(const Grid& grid, Point point);

/// Refuses a field that clearly jumps across the ends of a periodic axis, and warns of one that
/// may. `scale` is the size against which a jump is judged.
void check_seams(const Entry& entry, const Field& field, const Grid& grid, double scale);

struct DepthSummary {
  double least = 0;
  double mean = 0;
  double greatest = 0;
};

bool has_water_along(const Model& model, Side side);

/// Whether there is land or a structure within `width` of a side.
bool has_walls_along(const Model& model, Side side, double width);

/// Over the water within `width` of a side. No width gives the edge alone. If that is all dry, the
/// nearest water stands for it.
DepthSummary depth_along(const Model& model, Side side, double width = 0);

DepthSummary depth_overall(const Model& model);

/// Whether water joins a node to the one before it along x (axis 0) or y.
inline bool is_joined_behind(const Model& model, int i, int j, int axis) {
  return !model.site->walls || model.site->walls->opening(i - 1 + axis, j - axis, axis) > 0;
}

/// The axis that ends at a side.
const Axis& axis_across(const Grid& grid, Side side);

}  // namespace undula::input
