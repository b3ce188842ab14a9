// The sections `domain` and `grid`.
#include "base/numbers.hpp"
#include "grid/sigma.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

Axis axis_of(Numbers& key) {
  const double lower = key()[0];
  const double upper = key()[1];
  if (!(lower < upper && std::isfinite(upper - lower))) {
    key.refuse("cannot run from {} to {}. Write it as [lower, upper].", lower, upper);
  }
  if (std::max(-lower, upper) > limits::metres || upper - lower < 1 / limits::metres) {
    key.refuse("from {} to {} m is out of all proportion. Check its units.", lower, upper);
  }
  return {.lower = lower, .upper = upper, .n = 2};
}

double nodes_for_spacing(Number& spacing, const Axis& axis) {
  const double intervals = std::round(axis.length() / spacing());
  const double nodes = axis.periodic ? intervals : intervals + 1;
  if (nodes < 2 || nodes > limits::nodes_along_axis) {
    spacing.refuse(
        "{} m gives {:g} nodes over {:g} m, where 2 to {} are needed. Change the spacing.",
        spacing(), nodes, axis.length(), limits::nodes_along_axis);
  }
  if (const double actual = axis.length() / intervals; std::abs(actual / spacing() - 1) > 0.01) {
    spacing.warn(
        "{} m does not divide {:g} m, so the spacing is {:g} m. Give a spacing that does, or the "
        "number of nodes.",
        spacing(), axis.length(), actual);
  }
  return nodes;
}

/// The resolved case gets the number of nodes in place of their spacing.
int nodes_along(Number& count, Number& spacing, const Axis& axis) {
  if (!either(count, spacing).has_value()) {
    count.refuse("is missing. Give the number of nodes {}, or their spacing {} in metres.",
                 count.name(), spacing.name());
  }
  if (spacing.given()) count.set(nodes_for_spacing(spacing, axis));
  spacing.clear();
  return count.whole(2, limits::nodes_along_axis);
}

}  // namespace

bool has_width(GridSpec& keys) {
  return keys.dy.given() || (keys.ny.given() && keys.ny() != 1);
}

MapFrame frame_of(DomainSpec& keys) {
  const std::vector<double> at = keys.origin.has_value() ? keys.origin() : std::vector<double>(2);
  return {{at[0], at[1]}, std::remainder(keys.rotation(), 360) * degree};
}

Grid domain_of(Spec& spec) {
  Grid grid{.x = axis_of(spec.domain.x), .frame = frame_of(spec.domain)};
  if (spec.domain.y.has_value()) grid.y = axis_of(spec.domain.y);
  const double order = spec.grid.order();
  if (order != 2 && order != 4 && order != 6 && order != 8) {
    spec.grid.order.refuse("cannot be {}. Use 2, 4, 6 or 8.", order);
  }
  grid.order = static_cast<int>(order);
  return grid;
}

void take_levels(GridSpec& keys, Grid& grid) {
  grid.nz = keys.nz.whole(2, Grid::max_levels);
  grid.stretch = keys.stretch();
  if (const double most = greatest_stretch(grid.nz); grid.stretch > most) {
    keys.stretch.refuse("can be at most {} with {} levels. Lower it{}.", most, grid.nz,
                        grid.nz < 13 ? ", or raise grid.nz to 13" : "");
  }
}

void count_nodes(GridSpec& keys, Grid& grid) {
  grid.nz = keys.nz.given() ? keys.nz.whole(2, Grid::max_levels) : 5;
  if (!grade_axis(keys, true, grid.x)) grid.x.n = nodes_along(keys.nx, keys.dx, grid.x);
  const Number& size = either(keys.ny, keys.dy);
  if (grid.is_flume() && has_width(keys)) {
    size.refuse("has no use in a flume. Remove it, or give domain.y to make a basin.");
  }
  if (!grid.is_flume() && size.given() && !has_width(keys)) {
    size.refuse(
        "must be at least 2, because the domain has a y range. For a flume, leave out both "
        "domain.y and grid.ny.");
  }
  if (!grade_axis(keys, false, grid.y) && !grid.is_flume())
    grid.y.n = nodes_along(keys.ny, keys.dy, grid.y);
  if (static_cast<double>(grid.columns()) * grid.nz > limits::grid_points) {
    keys.refuse("{} x {} x {} points fit no machine. Use fewer.", grid.x.n, grid.y.n, grid.nz);
  }
}

}  // namespace undula::input
