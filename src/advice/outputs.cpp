// Warnings of outputs that are taken where the grid cannot give them.
#include "advice/advice.hpp"
#include "base/words.hpp"
#include "walls/sites.hpp"

namespace undula::input {
namespace {

bool is_near_absorbing_wall(const Walls& walls, Point point) {
  const Grid& grid = walls.grid();
  return std::ranges::any_of(walls.absorbing(), [&](const AbsorbingNode& node) {
    if (walls.paddle_at(node.id)) return false;
    const auto [i, j] = walls.graph().cell(node.id);
    const Point way = node_at(grid, i, j) + node.to_wall - point;
    return std::hypot(way.x / grid.x.spacing(i), way.y / grid.y.spacing(j)) < 1.99;
  });
}

/// Warns, as in "'a', 'b', 'c' and 7 more lie WHERE", of the places that `is_astray` picks.
template <class Test>
void warn_of_places(Review& review, const char* key, const std::vector<Gauge>& places,
                    Test is_astray, std::string_view where) {
  constexpr std::size_t most = 3;
  std::vector<std::string> names;
  for (const Gauge& place : places) {
    if (is_astray(Point{place.x, place.y})) names.push_back(in_quotes(place.name));
  }
  const std::size_t count = names.size();
  if (count == 0) return;
  if (count > most) names[most] = fmt::format("{} more", count - most);
  names.resize(std::min(count, most + 1));
  review.warn(key, "{} {} {}", listed(Words(names.begin(), names.end()), "and"),
              count == 1 ? "lies" : "lie", where);
}

void advise_on_walls(Review& review, const char* key, const std::vector<Gauge>& places,
                     bool wants_flow) {
  const Walls* walls = review.site.walls.get();
  if (walls == nullptr) return;
  const auto is_dry = [&](Point at) { return footing_of(walls, at) == Footing::dry; };
  const auto is_astride = [&](Point at) { return is_on_thin_wall(*walls, at); };
  const auto is_drained = [&](Point at) {
    return is_near_absorbing_wall(*walls, at) && !is_dry(at);
  };
  warn_of_places(review, key, places, is_dry,
                 "on land or in a structure, where the result holds NaN. For values, choose a "
                 "place in the water or on a wall's face.");
  warn_of_places(review, key, places, is_astride,
                 "on a thin wall, and could be on either side. Choose a place a hundredth of a "
                 "cell or more towards the side that you mean.");
  if (!wants_flow) return;
  warn_of_places(review, key, places, is_drained,
                 "within two cells of a wall that absorbs, where the water flows on through it as "
                 "at no real one. Choose a place further out.");
}

}  // namespace

void advise_on_outputs(Review& review) {
  const OutputPlan& plan = review.model.output;
  advise_on_walls(review, "output.gauges", plan.gauges, false);
  advise_on_walls(review, "output.kinematics.points", plan.points, true);
  advise_on_walls(review, "output.kinematics.columns", plan.columns, true);
}

}  // namespace undula::input
