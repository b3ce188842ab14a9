#include "stepping/output.hpp"

#include <algorithm>

namespace undula {

Variable depth_variable(const Model& model, const Patch& patch) {
  const auto read = [site = model.site, patch](std::span<double> room) {
    auto next = room.begin();
    for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
      next = std::copy_n(&site->depth[site->grid.index(patch.i0, j)], patch.nx, next);
    }
  };
  return {{"depth", "still-water depth", "m", "sea_floor_depth_below_mean_sea_level"},
          dimensions_of(patch),
          field_storage(model),
          read};
}

std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Point>& points) {
  std::vector<double> x;
  std::vector<double> y;
  for (const Point point : points) {
    const auto [east, north] = grid.frame.to_map({point.x, point.y});
    x.push_back(east);
    y.push_back(north);
  }
  return {list_of(quantities::x, dimension, x), list_of(quantities::y, dimension, y)};
}

std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Gauge>& places) {
  std::vector<Point> points;
  Variable names{{"name", "name"}, {{dimension, places.size()}}};
  for (const Gauge& place : places) {
    points.push_back({place.x, place.y});
    names.labels.push_back(place.name);
  }
  std::vector<Variable> variables = place_variables(grid, dimension, points);
  variables.push_back(std::move(names));
  return variables;
}

}  // namespace undula
