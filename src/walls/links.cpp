#include "walls/links.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>

namespace undula {
namespace {

/// The most moves that a `Route` holds.
constexpr int most_moves = 15;

/// Adds to the link that goes the same way, or makes one.
void add_link(NodeLinks& links, const Walls& walls, Graph::Id to, Point way, double weight) {
  const Grid& grid = walls.grid();
  const auto [i, j] = walls.graph().cell(links.id);
  const double along_x = std::round(grid.x.place_of(grid.x.node(i) + way.x)) - i;
  const double along_y = std::round(grid.y.place_of(grid.y.node(j) + way.y)) - j;
  if (along_x == 0 && along_y == 0) return;
  for (auto& [id, values] : links.terms) {
    if (values[1] != along_x || values[2] != along_y) continue;
    values[0] += weight;
    return;
  }
  links.terms.push_back({to, {weight, along_x, along_y}});
}

/// The area by which a node's conductances are divided to give the weights of its pairs.
double unit_area(const Walls& walls, Graph::Id id) {
  const Graph::Cell cell = walls.graph().cell(id);
  return walls.graph().open_node(cell).area / walls.grid().relative_area(cell.i, cell.j);
}

bool is_near_gap(const Walls& walls, Graph::Cell cell) {
  const Grid& grid = walls.grid();
  return std::ranges::any_of(walls.obstacles().gaps, [&](const Gap& gap) {
    const Point middle = 0.5 * (gap.mouths[0].at + gap.mouths[1].at);
    return std::hypot(grid.x.place_of(middle.x) - cell.i, grid.y.place_of(middle.y) - cell.j) <
           longest_link + 1;
  });
}

struct Walk {
  Graph::Cell way{};
  Route moves = 0;
  int length = 0;

  [[nodiscard]] Walk moved(int axis, int sense) const {
    const Route move = axis | (sense < 0 ? 2 : 0);
    return {
        {way.i + (1 - axis) * sense, way.j + axis * sense}, moves | move << 2 * length, length + 1};
  }
  [[nodiscard]] Route path() const { return moves | 1U << 2 * length; }
};

}  // namespace

std::vector<NodeLinks> crooked_links(const Walls& walls) {
  const Graph& graph = walls.graph();
  std::vector<NodeLinks> all;
  for (const auto& [id, node] : graph.cut_nodes()) {
    const Graph::Node open = graph.open_node(graph.cell(id));
    NodeLinks links{id};
    for (const Graph::Link& link : node.links) {
      const bool is_straight = std::ranges::any_of(
          open.links, [&](const Graph::Link& usual) { return is_same_way(link.way, usual.way); });
      if (is_straight && link.conductance >= 0) continue;
      add_link(links, walls, link.to, link.way, link.conductance / unit_area(walls, id));
    }
    if (!links.terms.empty()) all.push_back(std::move(links));
  }
  return all;
}

// The term is -L W L, with L the linked Laplacian scaled to 1 on a sawtooth, and W the shares.
std::vector<NodeLinks> filter_links(const Walls& walls,
                                    const std::function<double(Graph::Id)>& share) {
  const Grid& grid = walls.grid();
  const Graph& graph = walls.graph();
  std::map<Graph::Id, NodeLinks> by_node;
  for (const Graph::Id middle : graph.near_walls(1, Graph::Shape::square)) {
    // On a side that absorbs, L would take the flow through it for a kink.
    const auto [i, j] = graph.cell(middle);
    if (!graph.is_wet(middle) || walls.is_open_end(i, 0) || walls.is_open_end(j, 1)) continue;
    const double sawtooth = 4 / std::pow(grid.x.spacing(i), 2) +
                            (grid.is_flume() ? 0 : 4 / std::pow(grid.y.spacing(j), 2));
    Graph::Node node = graph.node(middle);
    double sum = 0;
    for (const Graph::Link& link : node.links) sum += link.conductance;
    node.links.push_back({middle, -sum, {}});
    const double scale = -share(middle) / (node.area * sawtooth * sawtooth);
    for (const Graph::Link& outer : node.links) {
      NodeLinks& links = by_node.try_emplace(outer.to, NodeLinks{outer.to}).first->second;
      const double factor = scale * outer.conductance / unit_area(walls, outer.to);
      for (const Graph::Link& inner : node.links) {
        add_link(links, walls, inner.to, inner.way - outer.way, factor * inner.conductance);
      }
    }
  }
  std::vector<NodeLinks> all;
  all.reserve(by_node.size());
  for (auto& [id, links] : by_node) all.push_back(std::move(links));
  return all;
}

Route path_through_water(const Walls& walls, Graph::Cell from, Graph::Cell way, int first) {
  // A path stays in the halo that its link needs anyway.
  const int reach = std::max({longest_link, std::abs(way.i), std::abs(way.j)});
  // The water goes through a gap. A long way round it may lead over dry ground.
  const int longest = is_near_gap(walls, from)
                          ? std::min(std::abs(way.i) + std::abs(way.j) + 3, most_moves)
                          : most_moves;
  std::set<std::pair<int, int>> seen{{0, 0}};
  for (std::deque<Walk> walks(1); !walks.empty(); walks.pop_front()) {
    const Walk walk = walks.front();
    if (walk.way.i == way.i && walk.way.j == way.j) return walk.path();
    for (const auto& [axis, sense] :
         {std::pair(first, 1), {first, -1}, {1 - first, 1}, {1 - first, -1}}) {
      const Walk next = walk.moved(axis, sense);
      const Graph::Cell lower = sense > 0 ? walk.way : next.way;
      if (next.length >= longest || std::abs(next.way.i) > reach || std::abs(next.way.j) > reach ||
          walls.opening(from.i + lower.i, from.j + lower.j, axis) == 0) {
        continue;
      }
      if (seen.emplace(next.way.i, next.way.j).second) walks.push_back(next);
    }
  }
  Walk across;
  for (const int axis : {first, 1 - first}) {
    const int count = axis == 0 ? way.i : way.j;
    for (int n = 0; n < std::abs(count); ++n) across = across.moved(axis, count > 0 ? 1 : -1);
  }
  return across.path();
}

}  // namespace undula
