// The depth at the nodes.
#include "setup/survey/survey.hpp"

namespace undula::input {
namespace {

/// A profile on the map, which is piecewise linear, and level beyond its ends. Two points of one x
/// make a step.
Field profile_of(List<Numbers>& key) {
  if (!key.is_list() || key.items().empty()) {
    key.refuse("must be a list of points. Write it as [[x, depth], [x, depth], ...].");
  }
  std::vector<double> xs;
  std::vector<double> depths;
  for (Numbers& item : key.items()) {
    const double x = item()[0];
    if (!xs.empty() && x < xs.back()) {
      item.refuse("x = {} lies before the x = {} above it. List the points with x rising.", x,
                  xs.back());
    }
    xs.push_back(x);
    depths.push_back(item()[1]);
  }
  return [xs, depths](double x, double) {
    if (x <= xs.front()) return depths.front();
    if (x >= xs.back()) return depths.back();
    const auto i = std::ranges::upper_bound(xs, x) - xs.begin();
    return std::lerp(depths[i - 1], depths[i], (x - xs[i - 1]) / (xs[i] - xs[i - 1]));
  };
}

/// The least depth on the way between two points, and the share of the way at which it lies.
std::pair<double, double> top_between(const Field& bed, Point from, Point way, int looks) {
  std::pair<double, double> top{HUGE_VAL, 0};
  const auto look = [&](double share) {
    const Point at = from + share * way;
    if (const double depth = bed(at.x, at.y); depth < top.first) top = {depth, share};
  };
  for (int n = 1; n < looks; ++n) look(1.0 * n / looks);
  if (looks < 2 || top.first >= std::min(bed(from.x, from.y), bed(from.x + way.x, from.y + way.y)))
    return top;
  for (int closer = 2 * looks; closer <= 64 * looks; closer *= 2) {
    const double middle = top.second;
    for (const int side : {-1, 1}) look(middle + 1.0 * side / closer);
  }
  return top;
}

/// Raises the nearer node to the top between two nodes. If `are_wet`, both lie in the water and
/// that top does not. Otherwise one of them is land.
void keep_tops(const Field& bed, int looks, bool are_wet, Site& site) {
  // Less than this, over the spacing, is the roughness of a survey or the top of a round hill.
  constexpr double least_rise = 0.01;
  const Grid& grid = site.grid;
  const std::vector<double> sampled = site.depth;
  const auto keep = [&](int i, int j, int di, int dj) {
    const std::array ends{grid.index(i, j), column_at(grid, i + di, j + dj)};
    const double higher = std::min(sampled[ends[0]], sampled[ends[1]]);
    if ((higher > 0) != are_wet || (site.walls && site.walls->opening(i, j, dj) == 0)) return;
    const Point way{di * grid.x.gap(i), dj * grid.y.gap(j)};
    const auto [top, share] = top_between(bed, node_at(grid, i, j), way, looks);
    if (top > (are_wet ? 0 : higher - least_rise * way.length())) return;
    double& nearer = site.depth[ends.at(share <= 0.5 ? 0 : 1)];
    nearer = std::min(nearer, top);
  };
  for_each_node(grid, [&](int i, int j) {
    if (i + 1 < grid.x.n || grid.x.periodic) keep(i, j, 1, 0);
    if (j + 1 < grid.y.n || (grid.y.periodic && !grid.is_flume())) keep(i, j, 0, 1);
  });
}

}  // namespace

void keep_crests(const Field& bed, int looks, Site& site) {
  keep_tops(bed, looks, false, site);
}

void keep_narrow_land(BathymetrySpec& keys, Site& site) {
  // On a large grid the search would take seconds, and what is smooth shows from further away.
  constexpr std::size_t many_columns = 300000;
  const Field bed = bed_between_nodes(keys, site.grid);
  if (!bed || (keys.depth.given() && !keys.depth().uses("x") && !keys.depth().uses("y"))) return;
  const bool is_smooth =
      keys.depth.given() && keys.depth.text().find_first_of("<>") == std::string::npos;
  keep_tops(bed, is_smooth && site.grid.columns() > many_columns ? 3 : 16, true, site);
}

Field bed_between_nodes(BathymetrySpec& keys, const Grid& grid) {
  if (keys.file.given() || keys.depth.is_array()) return {};
  const double level = keys.water_level();
  const Field bed =
      along_grid(keys.profile.given() ? profile_of(keys.profile) : keys.depth(), grid);
  return [bed, level](double x, double y) { return bed(x, y) + level; };
}

std::string lay_bed(BathymetrySpec& keys, const Survey* survey, Site& site) {
  std::string note;
  if (survey != nullptr) {
    site.depth = bed_from_survey(keys, *survey, site.grid, note);
    if (std::ranges::max(site.depth) > 0) return note;
    keys.file.refuse(
        "has no water in the domain: its lowest point there is {:g} m above still water. Check "
        "`positive` and `water_level`, or move the domain.",
        std::abs(std::ranges::max(site.depth)));
  }
  const Field bed = bed_between_nodes(keys, site.grid);
  if (!bed) return note;
  if (keys.depth.given()) expression_of(keys.depth, site.grid);  // for its warning
  site.depth = sample(keys.source(), bed, site.grid);
  const double deepest = std::ranges::max(site.depth);
  if (deepest <= 0) {
    keys.source().refuse(
        "there is no water: the greatest depth is {:g} m{}. Depth is positive down, and must be "
        "above zero somewhere.",
        deepest, keys.water_level() == 0 ? "" : ", water_level included");
  }
  check_seams(keys.source(), bed, site.grid, deepest);
  return note;
}

void fill_dry_depths(Site& site) {
  double deepest = 0;
  for (std::size_t column = 0; column < site.depth.size(); ++column) {
    if (site.is_wet(column)) deepest = std::max(deepest, site.depth[column]);
  }
  for (std::size_t column = 0; column < site.depth.size(); ++column) {
    if (!site.is_wet(column)) site.depth[column] = deepest;
  }
}

}  // namespace undula::input
