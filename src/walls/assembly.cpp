// Turns cut cells into a graph.
#include <algorithm>
#include <limits>
#include <map>

#include "walls/cut_cells.hpp"

namespace undula {
namespace {

using Piece = CutCells::Piece;
using Kind = CutCells::Kind;

/// A node's links, over its area, may outweigh those of open water by this factor.
constexpr double most_stiffening = 1.25;

Point way_between(const Grid& grid, int from_i, int from_j, int to_i, int to_j) {
  return {grid.x.way(from_i, to_i), grid.y.way(from_j, to_j)};
}

/// Lists the pieces with a node that water reaches from `piece` in the cells around, nearest first.
std::vector<Piece> nodes_around(const CutCells& cells, Piece piece) {
  std::vector<CutCells::Opening> direct = cells.openings(piece);
  std::ranges::stable_sort(direct, std::greater(), &CutCells::Opening::width);
  std::vector<Piece> found;
  const auto note = [&](Piece other) {
    const int apart = std::max(std::abs(other.i - piece.i), std::abs(other.j - piece.j));
    if (apart == 1 && cells.has_node(other) && std::ranges::count(found, other) == 0) {
      found.push_back(other);
    }
  };
  for (const auto& opening : direct) note(opening.to);
  for (const auto& opening : direct) {
    for (const auto& further : cells.openings(opening.to)) note(further.to);
  }
  return found;
}

/// Returns the wall's normal, into the water. The wall is what a piece's faces leave unclosed.
Point wall_normal(const CutCells& cells, Piece piece) {
  Point normal;
  for (const auto& [to, width] : cells.openings(piece)) {
    normal += width * Point{1.0 * (to.i - piece.i), 1.0 * (to.j - piece.j)};
  }
  const auto is_mirror = [](const Axis& axis, int node) {
    return !axis.periodic && (node == 0 || node == axis.n - 1);
  };
  if (is_mirror(cells.grid().x, piece.i)) normal.x = 0;
  if (is_mirror(cells.grid().y, piece.j)) normal.y = 0;
  return normal;
}

/// Nothing changes across a wall to first order, so it is enough to interpolate along it: between
/// the nearest two nodes that lie to either side of the normal through the piece's cell.
std::vector<Owner> bracket(const Grid& grid, Piece piece, Point normal,
                           const std::vector<Piece>& nodes) {
  const double rounding =
      1e-4 * normal.length() * std::min(grid.x.least_spacing(), grid.y.least_spacing());
  std::vector<Owner> best;
  double least = std::numeric_limits<double>::infinity();
  for (const Piece& left : nodes) {
    for (const Piece& right : nodes) {
      const Point to_left = way_between(grid, piece.i, piece.j, left.i, left.j);
      const Point to_right = way_between(grid, piece.i, piece.j, right.i, right.j);
      const double a = normal.cross(to_left);
      const double b = -normal.cross(to_right);
      const bool is_alone = left == right && std::abs(a) <= rounding;
      if (!is_alone && (a <= rounding || b <= rounding)) continue;
      const double share = is_alone ? 1 : b / (a + b);
      const double error = share * to_left.dot(to_left) + (1 - share) * to_right.dot(to_right);
      if (error >= least * (1 - 1e-9)) continue;
      least = error;
      best = {{left.i, left.j, share}};
      if (!is_alone) best.push_back({right.i, right.j, 1 - share});
    }
  }
  return best;
}

/// Water all round a small obstacle has no one wall, and takes the mean of its neighbours.
std::vector<Owner> surrounding(const CutCells& cells, Piece piece, Point normal) {
  std::vector<Owner> owners;
  double sum = 0;
  double widths = 0;
  for (const auto& [to, width] : cells.openings(piece)) {
    if (!cells.has_node(to)) continue;
    const double apart = way_between(cells.grid(), piece.i, piece.j, to.i, to.j).length();
    owners.push_back({to.i, to.j, width / apart});
    sum += width / apart;
    widths += width;
  }
  if (normal.length() > 0.1 * widths) return {};
  for (Owner& owner : owners) owner.weight /= sum;
  return owners;
}

class Assembly {
 public:
  explicit Assembly(const CutCells& cells)
      : cells_(cells), grid_(cells.grid()), graph_({grid_.x, 1}, {grid_.y, 1}) {}

  Graph finish(const std::vector<Conduit>& conduits) && {
    for (int j = 0; j < grid_.y.n; ++j) {
      for (int i = 0; i < grid_.x.n; ++i) {
        if (cells_.kind(i, j) != Kind::whole) take_out(i, j);
      }
    }
    for (const Piece& piece : cells_.parts()) add(piece);
    for (const auto& [ends, conductance] : conduits) add_opening({ends[0]}, {ends[1]}, conductance);
    for (auto& [id, node] : nodes_) settle(id, std::move(node));
    return std::move(graph_);
  }

 private:
  /// Returns the node at (i, j). A new one has only what no parted cell has a share in.
  Graph::Node& node_at(int i, int j) {
    const Graph::Id id = graph_.id(i, j);
    const auto [entry, is_new] = nodes_.try_emplace(id);
    Graph::Node& node = entry->second;
    if (!is_new) return node;
    node = graph_.open_node(graph_.cell(id));
    const bool is_whole = cells_.kind(i, j) == Kind::whole;
    if (!is_whole) node.area = 0;
    std::erase_if(node.links, [&](const Graph::Link& link) {
      const auto [a, b] = graph_.cell(link.to);
      return !is_whole || cells_.kind(a, b) != Kind::whole;
    });
    return node;
  }

  /// Makes a cell dry until its pieces are added. The whole cells beside it lose a link.
  void take_out(int i, int j) {
    graph_.set_dry(graph_.id(i, j));
    for (const auto& [a, b] : {std::pair(i - 1, j), {i + 1, j}, {i, j - 1}, {i, j + 1}}) {
      if (cells_.kind(a, b) == Kind::whole) node_at(a, b);
    }
  }

  void add(Piece piece) {
    const std::vector<Owner> ours = owners_of(cells_, piece);
    for (const Owner& owner : ours)
      node_at(owner.i, owner.j).area += owner.weight * cells_.area(piece);
    for (const auto& [other, width] : cells_.openings(piece)) {
      // An opening between two parted cells is met from both sides.
      if (cells_.kind(other.i, other.j) == Kind::parted && other < piece) continue;
      add_opening(ours, owners_of(cells_, other), conductance(piece, other, width));
    }
  }

  /// In a narrow channel and at its mouths, the width changes too much for that of the face to
  /// serve. A link across it is held to what its water can follow.
  [[nodiscard]] double conductance(Piece piece, Piece other, double width) const {
    const double apart = way_between(grid_, piece.i, piece.j, other.i, other.j).length();
    if (!cells_.has_taken_node(piece) && !cells_.has_taken_node(other)) return width / apart;
    const double resistance =
        cells_.resistance_towards(piece, other) + cells_.resistance_towards(other, piece);
    const double most = 2 * std::min(cells_.area(piece), cells_.area(other)) / (apart * apart);
    return std::min(1 / resistance, std::max(most, std::min(width / apart, 0.05)));
  }

  /// The opening's energy is conductance * (the difference between its two pieces)^2. Written in
  /// the values at nodes, that links every two of their owners, and keeps the operator symmetric.
  void add_opening(std::vector<Owner> terms, const std::vector<Owner>& theirs, double conductance) {
    if (terms.empty() || theirs.empty()) return;
    for (const Owner& owner : theirs) terms.push_back({owner.i, owner.j, -owner.weight});
    for (const Owner& from : terms) {
      for (const Owner& to : terms) {
        if (from.i == to.i && from.j == to.j) continue;
        node_at(from.i, from.j)
            .join({graph_.id(to.i, to.j), -conductance * from.weight * to.weight,
                   way_between(grid_, from.i, from.j, to.i, to.j)});
      }
    }
  }

  /// Stores a node, with more area if it would else ring faster than the time step allows.
  void settle(Graph::Id id, Graph::Node node) {
    std::erase_if(node.links, [](const auto& link) { return std::abs(link.conductance) < 1e-12; });
    if (node.links.empty()) return graph_.set_dry(id);
    const auto stiffness = [](const Graph::Node& of) {
      double sum = 0;
      for (const Graph::Link& link : of.links) sum += std::max(link.conductance, 0.0);
      return sum;
    };
    const Graph::Node open = graph_.open_node(graph_.cell(id));
    node.area =
        std::max(node.area, open.area * stiffness(node) / stiffness(open) / most_stiffening);
    graph_.set(id, std::move(node));
  }

  const CutCells& cells_;
  const Grid& grid_;
  Graph graph_;
  std::map<Graph::Id, Graph::Node> nodes_;
};

}  // namespace

std::vector<Owner> owners_of(const CutCells& cells, Piece piece) {
  if (cells.has_node(piece)) return {{piece.i, piece.j, 1}};
  const std::vector<Piece> nodes = nodes_around(cells, piece);
  if (nodes.empty()) return {};
  const Point normal = wall_normal(cells, piece);
  std::vector<Owner> owners = surrounding(cells, piece, normal);
  if (owners.empty()) owners = bracket(cells.grid(), piece, normal, nodes);
  return owners.empty() ? std::vector<Owner>{{nodes.front().i, nodes.front().j, 1}} : owners;
}

Graph assemble(const CutCells& cells, const std::vector<Conduit>& conduits) {
  return Assembly(cells).finish(conduits);
}

}  // namespace undula
