// The key `grid.refine`, which grades an axis.
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// Returns nothing if the item is for the other axis.
std::optional<Refinement> stretch_of(RefineSpec& keys, bool is_x, const Axis& axis) {
  if (!keys.x.has_value() && !keys.y.has_value()) {
    keys.refuse("names no stretch. Give {{x: [a, b], dx: D}} or {{y: [a, b], dy: D}}, in metres.");
  }
  Numbers& range = is_x ? keys.x : keys.y;
  Number& spacing = is_x ? keys.dx : keys.dy;
  if (!range.has_value()) {
    if (!spacing.has_value()) return {};
    spacing.refuse("has no use without {}. Give that stretch, or remove it.", range.name());
  }
  if (axis.n == 1) range.refuse("has no use in a flume. Remove it, or give domain.y.");
  const Refinement stretch{range()[0], range()[1], spacing()};
  if (!(stretch.from <= stretch.to)) {
    range.refuse("cannot run from {} to {}. Write it as [lower, upper].", stretch.from, stretch.to);
  }
  if (stretch.to < axis.lower || stretch.from > axis.upper) {
    range.refuse(
        "from {} to {} lies outside the domain, which runs from {} to {}. Give it along the grid, "
        "as domain.{} is.",
        stretch.from, stretch.to, axis.lower, axis.upper, range.name());
  }
  return Refinement{std::max(stretch.from, axis.lower), std::min(stretch.to, axis.upper),
                    stretch.spacing};
}

}  // namespace

bool grade_axis(GridSpec& keys, bool is_x, Axis& axis) {
  Number& count = is_x ? keys.nx : keys.ny;
  Number& spacing = is_x ? keys.dx : keys.dy;
  std::vector<Refinement> stretches;
  for (RefineSpec& item : keys.refine.items()) {
    if (const auto stretch = stretch_of(item, is_x, axis)) stretches.push_back(*stretch);
  }
  if (stretches.empty() || !either(count, spacing).has_value()) return false;
  if (count.has_value()) {
    const int nodes = count.whole(2, limits::nodes_along_axis);
    spacing.set(axis.length() / (axis.periodic ? nodes : nodes - 1));
  }
  const double finest = std::ranges::min(stretches, {}, &Refinement::spacing).spacing;
  if (finest >= spacing() && keys.refine.given()) {
    keys.refine.warn(
        "is no finer than the spacing of {:g} m along {}, and so changes nothing. Give "
        "a smaller spacing, or remove it.",
        spacing(), is_x ? "x" : "y");
  }
  const AxisGrader grader(axis, spacing(), stretches);
  if (!(grader.intervals() < limits::graded_nodes)) {
    keys.refine.refuse("takes {:g} nodes along {}, where {} are possible. Give larger spacings.",
                       grader.intervals(), is_x ? "x" : "y", limits::graded_nodes);
  }
  axis = grader.axis();
  if (count.given() && axis.n != count()) {
    count.warn(
        "sets the spacing away from grid.refine, so the grid has {} nodes. Give {}: {:g} in "
        "its place.",
        axis.n, spacing.name(), spacing());
  }
  // The resolved case holds the spacing, from which the nodes follow.
  count.clear();
  return true;
}

}  // namespace undula::input
