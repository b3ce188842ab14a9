#include "walls/sites.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

#include "grid/sampling.hpp"

namespace undula {
namespace {

/// Lists the nodes within a few links of the anchor, with their vectors from the anchor's point.
std::vector<Anchor> nodes_near(const Graph& graph, Anchor anchor) {
  constexpr int hops = 4;
  std::vector<Anchor> found{anchor};
  std::size_t done = 0;
  for (int hop = 0; hop < hops; ++hop) {
    for (const std::size_t end = found.size(); done < end; ++done) {
      const Anchor from = found[done];
      for (const Graph::Link& link : graph.node(from.id).links) {
        if (link.conductance <= 0 || std::ranges::count(found, link.to, &Anchor::id) > 0) continue;
        found.push_back({link.to, from.way + link.way});
      }
    }
  }
  return found;
}

/// How a fit weighs nodes by distance. With `steep`, a point on a node has that node's value.
enum class Weighting { steep, even };

/// The walls within three cells of the point, with their vectors from it, all in cells.
std::vector<Mirror> mirrors_near(const Walls& walls, const std::vector<Anchor>& nodes, Point cell) {
  std::vector<Mirror> near;
  for (const Anchor& node : nodes) {
    for (const auto& [way, normal] : walls.mirrors_at(node.id)) {
      const Point at{(node.way.x + way.x) / cell.x, (node.way.y + way.y) / cell.y};
      if (at.length() < 3) near.push_back({at, {normal.x / cell.x, normal.y / cell.y}});
    }
  }
  return near;
}

/// Returns weights with a row for each term of the cubic, in cells, and a column for each node.
/// The cubic is also to have no slope across the `mirrors`.
Eigen::MatrixXd fit(Point cell, const std::vector<Anchor>& nodes, Weighting weighting,
                    const std::vector<Mirror>& mirrors = {}) {
  constexpr int terms = 10;
  constexpr double weight_of_mirror = 20;  // For each cell of its length, against 1 for a node.
  // The ridge holds to zero the terms that the nodes cannot tell, as across a narrow channel.
  constexpr std::array<double, terms> ridge{0,    1e-8, 1e-8, 1e-6, 1e-6,
                                            1e-6, 1e-4, 1e-4, 1e-4, 1e-4};
  Eigen::MatrixXd normal = Eigen::VectorXd::Map(ridge.data(), terms).asDiagonal();
  Eigen::MatrixXd weighted(terms, nodes.size());
  for (Eigen::Index n = 0; n < weighted.cols(); ++n) {
    const double x = nodes[n].way.x / cell.x;
    const double y = nodes[n].way.y / cell.y;
    Eigen::VectorXd powers(terms);
    powers << 1, x, y, x * x / 2, x * y, y * y / 2, x * x * x, x * x * y, x * y * y, y * y * y;
    const double doubt = weighting == Weighting::steep ? 1e-6 + std::pow(x * x + y * y, 2) : 1;
    weighted.col(n) = powers / doubt;
    normal += weighted.col(n).lazyProduct(powers.transpose());
  }
  for (const auto& [at, across] : mirrors) {
    const auto [x, y] = at;
    const auto [a, b] = across;
    Eigen::VectorXd slopes(terms);
    slopes << 0, a, b, a * x, a * y + b * x, b * y, 3 * a * x * x, (2 * a * y + b * x) * x,
        (a * y + 2 * b * x) * y, 3 * b * y * y;
    normal += weight_of_mirror / across.length() * slopes.lazyProduct(slopes.transpose());
  }
  return normal.ldlt().solve(weighted);
}

}  // namespace

Footing footing_of(const Walls* walls, Point point) {
  if (walls == nullptr) return Footing::open;
  const Grid& grid = walls->grid();
  const auto [i, j] = nearest_node(grid, point);
  if (walls->graph().is_open_around(i, j, grid.order / 2, Graph::Shape::square))
    return Footing::open;
  return walls->anchor(point) ? Footing::fitted : Footing::dry;
}

bool needs_fit(const Walls& walls, int i, int j) {
  return !walls.graph().is_open_around(i, j, walls.grid().order / 2, Graph::Shape::cross);
}

Stencil<7> fit_beside_walls(const Walls& walls, Point point) {
  const Anchor anchor = walls.anchor(point).value();
  const auto [i, j] = walls.graph().cell(anchor.id);
  const double dx = walls.grid().x.spacing(i);
  const double dy = walls.grid().y.spacing(j);
  const std::vector<Anchor> nodes = nodes_near(walls.graph(), anchor);
  // At a wall the fit extrapolates, and a steep one would magnify the nearest nodes' errors.
  const bool is_at_wall = walls.graph().kind(anchor.id) == Graph::Kind::cut;
  const bool is_by_node = std::hypot(anchor.way.x / dx, anchor.way.y / dy) < 0.25;
  const Eigen::MatrixXd steep = fit({dx, dy}, nodes, Weighting::steep);
  const Eigen::MatrixXd even = fit({dx, dy}, nodes, Weighting::even);
  // The nodes' errors would show in the slopes, unless the fit knows that no water passes the wall.
  // Values do without that, since the depth does slope there.
  const std::vector<Mirror> mirrors = mirrors_near(walls, nodes, {dx, dy});
  const Eigen::MatrixXd& plain = is_at_wall ? even : steep;
  Eigen::MatrixXd weights =
      mirrors.empty() ? plain : fit({dx, dy}, nodes, Weighting::even, mirrors);
  weights.row(0) = is_by_node ? steep.row(0) : plain.row(0);
  weights.row(6) = mirrors.empty() ? weights.row(0).eval() : even.row(0).eval();

  const std::array<double, 7> units{1, dx, dy, dx * dx, dx * dy, dy * dy, 1};
  Stencil<7> stencil{anchor.id};
  for (Eigen::Index n = 0; n < weights.cols(); ++n) {
    for (int d = 0; d < 7; ++d) stencil.add(nodes[n].id, weights(d, n) / units.at(d), d);
  }
  return stencil;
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
