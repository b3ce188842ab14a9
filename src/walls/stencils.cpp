#include "walls/stencils.hpp"

#include <algorithm>

#include "grid/sampling.hpp"
#include "kernels/layout.hpp"

namespace undula {
namespace {

/// The nodes within a halo's width of a central node, along one axis.
class Line {
 public:
  Line(const Walls& walls, Graph::Cell centre, int axis) {
    const auto [i, j] = centre;
    for (int n = -max_halo; n <= max_halo; ++n) {
      const int a = axis == 0 ? i + n : i;
      const int b = axis == 0 ? j : j + n;
      nodes_.at(n + max_halo) = {walls.graph().id(a, b), walls.share(a, b),
                                 walls.opening(a, b, axis),
                                 walls.is_open_end(axis == 0 ? a : b, axis)};
    }
  }

  [[nodiscard]] Graph::Id id(int n) const { return nodes_.at(n + max_halo).id; }

  /// Returns the least share of water, in a node or a link, from node `first` to node `last`.
  [[nodiscard]] double narrowest(int first, int last) const {
    double least = nodes_.at(last + max_halo).share;
    for (int n = first + max_halo; n < last + max_halo; ++n) {
      if (n > first + max_halo && nodes_.at(n).is_end) return 0;
      least = std::min({least, nodes_.at(n).share, nodes_.at(n).opening});
    }
    return least;
  }

 private:
  struct Node {
    Graph::Id id;
    double share;
    double opening;
    bool is_end;
  };
  std::array<Node, 2 * max_halo + 1> nodes_{};
};

/// Adds the slope of the plane that best fits the linked nodes. It is 0 across a one-node channel.
void add_fitted_slope(Stencil<2>& stencil, const Graph::Node& node, int axis) {
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const auto& [to, conductance, way] : node.links) {
    const double weight = std::max(conductance, 0.0);
    xx += weight * way.x * way.x;
    xy += weight * way.x * way.y;
    yy += weight * way.y * way.y;
  }
  // The ridge damps the slope in a direction that only a crack leads in.
  const double ridge = 1e-3 * node.area;
  xx += ridge;
  yy += ridge;
  const Point row = 1 / (xx * yy - xy * xy) * (axis == 0 ? Point{yy, -xy} : Point{-xy, xx});
  for (const auto& [to, conductance, way] : node.links) {
    stencil.add(to, std::max(conductance, 0.0) * row.dot(way), axis);
  }
}

/// Drops a node's own term, which adds nothing to a sum of differences from that node.
template <int Count>
Stencil<Count> without_centre(Stencil<Count> stencil) {
  std::erase_if(stencil.terms, [&](const auto& term) { return term.id == stencil.id; });
  return stencil;
}

}  // namespace

Stencil<2> slopes_at(const Walls& walls, Graph::Id id) {
  constexpr double wide_enough = 0.2;
  const Grid& grid = walls.grid();
  Stencil<2> stencil{id};
  for (int axis = 0; axis < (grid.is_flume() ? 1 : 2); ++axis) {
    const Line line(walls, walls.graph().cell(id), axis);
    const auto [i, j] = walls.graph().cell(id);
    const double spacing = axis == 0 ? grid.x.spacing(i) : grid.y.spacing(j);
    int radius = grid.order / 2;
    while (radius > 0 && line.narrowest(-radius, radius) < wide_enough) --radius;
    if (radius == 0) {
      add_fitted_slope(stencil, walls.graph().node(id), axis);
      continue;
    }
    const std::vector<double> weights = centred_weights(2 * radius, 1);
    for (int n = 1; n <= radius; ++n) {
      stencil.add(line.id(n), weights[n] / spacing, axis);
      stencil.add(line.id(-n), -weights[n] / spacing, axis);
    }
  }
  return without_centre(stencil);
}

}  // namespace undula
