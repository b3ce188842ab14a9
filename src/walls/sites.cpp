#include "walls/sites.hpp"

#include <limits>

#include "grid/sampling.hpp"

namespace undula {

Footing footing_of(const Walls* walls, Point point) {
  if (walls == nullptr || is_clear_of_walls(*walls, point)) return Footing::open;
  return walls->anchor(point) ? Footing::fitted : Footing::dry;
}

bool needs_fit(const Walls& walls, int i, int j) {
  return !walls.graph().is_open_around(i, j, walls.grid().order / 2, Graph::Shape::cross);
}

double value_at(const Grid& grid, const Walls* walls, std::span<const double> field, Point point) {
  const Footing footing = footing_of(walls, point);
  if (footing == Footing::open) return value_at(grid, field, point.x, point.y);
  if (footing == Footing::dry) return std::numeric_limits<double>::quiet_NaN();
  double sum = 0;
  for (const auto& term : fit_beside_walls(*walls, point).terms) {
    sum += term.weights[0] * field[term.id];
  }
  return sum;
}

}  // namespace undula
