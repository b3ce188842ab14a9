#include "probes/sites.hpp"

#include <utility>

#include "grid/beside_inflow.hpp"
#include "model/geometry.hpp"
#include "walls/lists.hpp"
#include "walls/sites.hpp"

namespace undula {
namespace {

/// The paddle at an end of an axis that lies near a point, if there is one.
std::optional<Side> paddle_near(const Site& site, Point point, int axis) {
  for (const Side side : ends_of(axis == 0 ? south : west)) {
    const Axis& across = axis_across(site.grid, side);
    const double reach =
        std::abs(across.at(is_lower(side) ? reach_of_kink : across.n - 1 - reach_of_kink) -
                 (is_lower(side) ? across.lower : across.upper));
    if (site.paddle(side) && across.n >= 12 && distance_from(site.grid, side, point) < reach)
      return side;
  }
  return {};
}

bool is_near_paddle(const Site& site, Point point) {
  return paddle_near(site, point, 0) || paddle_near(site, point, 1);
}

/// Whether a point is near a paddle, and all the nodes that its weights read are in open water.
bool is_beside_paddle(const Site& site, Point point) {
  if (!is_near_paddle(site, point)) return false;
  if (!site.walls) return true;
  const auto along = [&](const Axis& axis, int number, double at) {
    const std::optional<Side> side = paddle_near(site, point, number);
    return side ? nodes_beside_inflow(axis, is_lower(*side), at)
                : weights_around(axis, at, site.grid.order);
  };
  const NodeWeights x = along(site.grid.x, 0, point.x);
  const NodeWeights y = along(site.grid.y, 1, point.y);
  const Graph& graph = site.walls->graph();
  for (int j = y.first; j < y.first + y.width; ++j) {
    for (int i = x.first; i < x.first + x.width; ++i) {
      if (graph.kind(graph.id(i, j)) != Graph::Kind::open) return false;
    }
  }
  return true;
}

/// Centred weights would reach over a paddle's kink, so where its own weights meet a wall the fit
/// beside walls is taken.
Footing footing_at(const Site& site, Point point) {
  const Footing footing = footing_of(site.walls.get(), point);
  return footing == Footing::open && is_near_paddle(site, point) ? Footing::fitted : footing;
}

std::vector<FitTerm> terms_beside_paddle(const Site& site, Point point) {
  const Grid& grid = site.grid;
  const auto along = [&](const Axis& axis, int number, double at) {
    const std::optional<Side> side = paddle_near(site, point, number);
    return side ? weights_beside_inflow(axis, is_lower(*side), at, grid.order)
                : weights_around(axis, at, grid.order);
  };
  const NodeWeights x = along(grid.x, 0, point.x);
  const NodeWeights y = along(grid.y, 1, point.y);
  const Layout layout = layout_of(grid);
  std::vector<FitTerm> terms;
  for (int b = 0; b < y.width; ++b) {
    for (int a = 0; a < x.width; ++a) {
      terms.push_back({layout.offset(x.first + a, y.first + b),
                       {x.value.at(a) * y.value.at(b), x.slope.at(a) * y.value.at(b),
                        x.value.at(a) * y.slope.at(b), x.curvature.at(a) * y.value.at(b),
                        x.slope.at(a) * y.slope.at(b), x.value.at(a) * y.curvature.at(b)},
                       x.value.at(a) * y.value.at(b)});
    }
  }
  return terms;
}

/// The offset of the faces whose velocity U counts at a point beside a paddle, or else nothing.
PaddleFaces faces_at(const Site& site, Point point) {
  if (!is_beside_paddle(site, point)) return {};
  const Grid& grid = site.grid;
  const auto [i, j] = nearest_node(grid, point);
  const auto inner = [](const Axis& axis, int node) {
    return axis.n > 1 && node == axis.intervals() ? node - 1 : node;
  };
  return {true, layout_of(grid).offset(inner(grid.x, i), inner(grid.y, j))};
}

}  // namespace

bool is_fitted(const Site& site, Point point) {
  return is_beside_paddle(site, point) || footing_at(site, point) == Footing::fitted;
}

bool is_read_here(const Site& site, const Layout& layout, Point point, Graph::Cell middle) {
  if (is_beside_paddle(site, point)) {
    const auto [i, j] = nearest_node(site.grid, point);
    middle = {i, j};
  } else if (is_fitted(site, point)) {
    middle = site.walls->graph().cell(site.walls->anchor(point).value().id);
  }
  return layout.owns(middle.i, middle.j);
}

std::vector<FitTerm> terms_at(const Site& site, Point point) {
  if (is_beside_paddle(site, point)) return terms_beside_paddle(site, point);
  const Footing footing = footing_at(site, point);
  if (footing == Footing::open) return {};
  if (footing == Footing::dry) return {{0, {NAN, NAN, NAN, NAN, NAN, NAN}}};
  const Places places(*site.walls, site.grid, max_reach);
  std::vector<FitTerm> terms;
  for (const auto& [id, w] : fit_beside_walls(*site.walls, point).terms) {
    terms.push_back({places.of(id).offset, {w[0], w[1], w[2], w[3], w[4], w[5]}, w[6]});
  }
  return terms;
}

std::vector<Tangent> shapes_on_levels(const std::vector<double>& sigmas, const ColumnBasis& basis) {
  const ColumnSeries series{basis.series.data(), basis.modes()};
  std::vector<Tangent> shapes;
  for (const double sigma : sigmas) {
    const Tangent xi = series.coordinate(sigma);
    for (int mode = 0; mode < series.modes; ++mode) shapes.push_back(series.mode(mode, xi));
  }
  return shapes;
}

SiteList::SiteList(Executor& executor, const Site& site, const std::vector<Gauge>& places)
    : count(places.size()) {
  const Layout layout = layout_of(site.grid);
  std::vector<SiteWeights> own_weights;
  std::vector<FitTerm> own_terms;
  std::vector<double> own_heights;
  for (std::size_t n = 0; n < count; ++n) {
    const Point point{places[n].x, places[n].y};
    NodeWeights x = weights_around(site.grid.x, point.x, site.grid.order);
    NodeWeights y = weights_around(site.grid.y, point.y, site.grid.order);
    if (!is_read_here(site, layout, point, {x.first + x.width / 2, y.first + y.width / 2}))
      continue;
    const std::vector<FitTerm> fit = terms_at(site, point);
    own_terms.insert(own_terms.end(), fit.begin(), fit.end());
    x.first -= layout.x.first;
    y.first -= layout.y.first;
    own_weights.push_back(
        {x, y, layout.row, static_cast<int>(fit.size()), nullptr, faces_at(site, point)});
    own_heights.push_back(places[n].z);
    own.push_back(n);
  }
  terms = {executor, own_terms};
  const FitTerm* next = terms.data();
  for (SiteWeights& each : own_weights) each.terms = std::exchange(next, next + each.term_count);
  weights = {executor, own_weights};
  heights = {executor, own_heights};
}

PatchSlopes::PatchSlopes(Executor& executor, const Site& site, const Region& patch) {
  if (!site.walls && !site.has_side<Paddle>()) return;
  std::vector<int> starts{0};
  std::vector<SlopeTerm> slopes;
  std::vector<PaddleFaces> own_faces;
  for (int j = patch.j0; j < patch.j1; ++j) {
    for (int i = patch.i0; i < patch.i1; ++i) {
      const Point node = node_at(site.grid, i, j);
      if (site.has_side<Paddle>()) own_faces.push_back(faces_at(site, node));
      if (site.is_wet(site.grid.index(i, j)) &&
          (is_near_paddle(site, node) || (site.walls && needs_fit(*site.walls, i, j)))) {
        for (const FitTerm& term : terms_at(site, node)) {
          slopes.push_back({term.offset, term.smooth, term.weights.x, term.weights.y});
        }
      }
      starts.push_back(static_cast<int>(slopes.size()));
    }
  }
  first = {executor, starts};
  terms = {executor, slopes};
  if (!own_faces.empty()) faces = {executor, own_faces};
}

}  // namespace undula
