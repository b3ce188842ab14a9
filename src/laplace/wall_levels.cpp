#include "laplace/wall_levels.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "laplace/aggregation.hpp"

namespace undula {
namespace {

using Id = Graph::Id;
using Stencils = std::vector<Stencil<1>>;

double sum_of_couplings(const Graph::Node& node) {
  double sum = 0;
  for (const Graph::Link& link : node.links) sum += std::max(link.conductance, 0.0) / node.area;
  return sum;
}

/// A node's part in a sweep: the Laplacian is its neighbours less its couplings.
struct Sweep {
  double couplings;
  Stencil<1> neighbours;

  /// Returns the weights of nodes in the residual after a sweep with `alpha`.
  [[nodiscard]] Stencil<1> residual(double alpha) const {
    Stencil<1> weights = neighbours;
    weights.add(neighbours.id, (alpha - 1) * couplings);
    return weights;
  }
};

struct LevelGraph {
  const Graph& graph;
  Layout layout;
  Halos halos;
  /// Only the finest level has this factor. There every node has open water's couplings, as the
  /// defect and the sources assume, and makes up the difference with a weight on itself.
  std::optional<double> stiffening;

  [[nodiscard]] Places in_u() const { return {graph, layout, halos.u}; }
  [[nodiscard]] Places in_e() const { return {graph, layout, halos.e}; }

  [[nodiscard]] Sweep sweep(Id id) const {
    if (!graph.is_wet(id)) return {1, {id}};
    const Graph::Node node = graph.node(id);
    const double own = sum_of_couplings(node);
    Sweep result{own, {id}};
    double scale = 1;
    if (stiffening) {
      result.couplings = *stiffening * sum_of_couplings(graph.open_node(graph.cell(id)));
      scale = std::min(*stiffening, result.couplings / own);
      const double rest = result.couplings - scale * own;
      if (rest > 1e-9 * own) result.neighbours.add(id, rest);
    }
    for (const Graph::Link& link : node.links) {
      result.neighbours.add(link.to, scale * std::max(link.conductance, 0.0) / node.area);
    }
    return result;
  }
};

std::vector<Id> wet_nodes(const Graph& graph) {
  std::vector<Id> ids;
  for (Id id = 0; id < graph.cells() + graph.extras(); ++id) {
    if (graph.is_wet(id)) ids.push_back(id);
  }
  return ids;
}

/// Lists the nodes beside a wall, and those that take a correction from a coarse node beside one.
std::vector<Id> ascending_nodes(const Graph& graph, const Aggregation* coarser) {
  std::vector<Id> ids = graph.near_walls(1, Graph::Shape::square);
  if (coarser != nullptr) {
    for (const Id parent : coarser->coarse().near_walls(1, Graph::Shape::square)) {
      std::ranges::copy(coarser->under(coarser->coarse().cell(parent)), std::back_inserter(ids));
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

template <class Real>
DescentLists<Real> descent(Lists& lists, const std::vector<Id>& ids, const LevelGraph& finer,
                           const LevelGraph& level, const Aggregation& aggregation, double alpha) {
  std::vector<Real> couplings;
  Stencils means;
  Stencils residuals;
  for (const Id id : ids) {
    couplings.push_back(static_cast<Real>(level.sweep(id).couplings));
    Stencil<1>& mean = means.emplace_back(Stencil<1>{id});
    Stencil<1>& residual = residuals.emplace_back(Stencil<1>{id});
    for (const Id child : aggregation.children(id)) {
      const double share = finer.graph.node(child).area / level.graph.node(id).area;
      mean.add(child, share);
      residual.add(finer.sweep(child).residual(alpha), share);
    }
  }
  const Places from = finer.in_u();
  return {lists.nodes(level.in_u(), means), lists.store(couplings),
          lists.weights<Real>(from, means), lists.weights<Real>(from, residuals)};
}

template <class Real>
AscentLists<Real> ascent(Lists& lists, const std::vector<Id>& ids, const LevelGraph& level,
                         const Aggregation* coarser, const Places& in_coarser, double alpha) {
  std::vector<Real> couplings;
  Stencils neighbours;
  Stencils smoothed;
  for (const Id id : ids) {
    const Sweep sweep = level.sweep(id);
    couplings.push_back(static_cast<Real>(sweep.couplings));
    neighbours.push_back(sweep.neighbours);
    Stencil<1>& sum = smoothed.emplace_back(Stencil<1>{id});
    if (coarser == nullptr || !level.graph.is_wet(id)) continue;
    for (const auto& term : sweep.residual(alpha).terms) {
      sum.add(coarser->interpolation(term.id), term.weights[0]);
    }
  }
  const Places places = level.in_u();
  return {lists.nodes(places, neighbours), lists.store(couplings),
          lists.weights<Real>(places, neighbours), lists.weights<Real>(in_coarser, smoothed)};
}

/// Halos cover links: a coarse node reads its children's, a finer one its neighbours' parents'.
std::vector<LevelGraph> level_graphs(const Graph& finest, const CycleRules& rules,
                                     std::deque<Aggregation>& aggregations) {
  int link = finest.longest_link();
  std::vector<LevelGraph> graphs{{finest, rules.levels[0].layout, {1 + link, 0}, rules.stiffening}};
  for (const auto& [x, y] : rules.coarse_axes) {
    const Graph& graph = aggregations.emplace_back(graphs.back().graph, x, y).coarse();
    const int finer_link = std::exchange(link, graph.longest_link());
    const LevelRule& rule = rules.levels[graphs.size()];
    graphs.push_back(
        {graph, rule.layout, Halos{1 + link, finer_link + link}.under(graphs.back().halos, rule)});
  }
  return graphs;
}

}  // namespace

template <class Real>
std::vector<WallLevel<Real>> wall_levels(Lists& lists, const Graph& finest,
                                         const CycleRules& rules) {
  std::deque<Aggregation> aggregations;
  const std::vector<LevelGraph> graphs = level_graphs(finest, rules, aggregations);
  std::vector<WallLevel<Real>> levels;
  for (std::size_t l = 0; l < graphs.size(); ++l) {
    const Graph& graph = graphs[l].graph;
    const Aggregation* coarser = l < aggregations.size() ? &aggregations[l] : nullptr;
    std::vector<Id> rising = ascending_nodes(graph, coarser);
    const Places places = graphs[l].in_u();
    WallLevel<Real> level{places.layout(), places.extras(), graphs[l].halos};
    if (l > 0) {
      std::vector<Id> wet = wet_nodes(graph);
      level.is_whole = levels.back().is_whole ||
                       wet.size() <= std::max<std::size_t>(rules.few_nodes, rising.size());
      if (level.is_whole) rising = std::move(wet);
      level.descent = descent<Real>(
          lists, places.own(level.is_whole ? rising : graph.near_walls(1, Graph::Shape::square)),
          graphs[l - 1], graphs[l], aggregations[l - 1], rules.sweeps.before);
    }
    level.ascending = places.own(std::move(rising), level.halos.overlaps ? level.halos.e : 0);
    level.ascent =
        ascent<Real>(lists, level.ascending, graphs[l], coarser,
                     coarser != nullptr ? graphs[l + 1].in_e() : places, rules.sweeps.after);
    levels.push_back(std::move(level));
  }
  return levels;
}

template std::vector<WallLevel<float>> wall_levels(Lists&, const Graph&, const CycleRules&);
template std::vector<WallLevel<double>> wall_levels(Lists&, const Graph&, const CycleRules&);

}  // namespace undula
