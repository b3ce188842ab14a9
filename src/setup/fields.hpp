// From the map, on which a case gives its points and fields, to the grid.
#pragma once

#include <span>

#include "case/spec.hpp"
#include "model/geometry.hpp"

namespace undula::input {

/// A function of x and y, which are in metres on the grid unless it is said to be on the map.
using Field = std::function<double(double x, double y)>;

Field along_grid(Field on_map, const Grid& grid);

/// A key's expression, with a warning if it uses y in a flume.
Expression expression_of(Function& key, const Grid& grid);

/// A field's value at every column. Refuses `blamed` if one is not finite.
std::vector<double> sample(const Key& blamed, const Field& field, const Grid& grid);

/// Refuses an expression whose value at the place `where` is NaN or infinite.
[[noreturn]] void refuse_not_finite(const Key& blamed, double value, const std::string& where);

/// Refuses a field that clearly jumps across the ends of a periodic axis, and warns of one that
/// may. `scale` is the size against which a jump is judged.
void check_seams(const Key& blamed, const Field& field, const Grid& grid, double scale);

/// The place on the grid of an x, and maybe a y, on the map. In a flume it must lie on its line.
Point point_on_grid(const Key& blamed, std::span<const double> on_map, const Grid& grid);

/// The place on the grid of a key's `[x, y]`, which in a flume may be `[x]` or a number.
Point point_of(Numbers& key, const Grid& grid);

}  // namespace undula::input
