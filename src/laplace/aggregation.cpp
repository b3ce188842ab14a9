#include "laplace/aggregation.hpp"

#include <algorithm>
#include <set>

namespace undula {
namespace {

/// Nodes merge only if their link has this share of open water's strength: a crack does not join.
constexpr double least_strength = 0.1;
/// The largest share that a parent's neighbours may have in a child's value.
constexpr double most_share = 0.6;

Point unit(Point way) {
  return way.length() > 0 ? 1 / way.length() * way : way;
}

/// The finer links between two coarse nodes. Their ends are weighted by conductance.
struct Bundle {
  Graph::Link link;
  double their_area;
  Point our_end;
  Point their_end;
};

}  // namespace

Aggregation::Aggregation(const Graph& fine, const Cells& x, const Cells& y)
    : fine_(fine), coarse_(x, y) {
  std::set<Id> parents;
  for (const auto& [child, node] : fine.cut_nodes()) {
    const auto [i, j] = cell_over(child);
    if (child >= fine.cells()) fine_extras_.emplace(coarse_.id(i, j), child);
    for (const auto& [a, b] : {std::pair(i, j), {i - 1, j}, {i + 1, j}, {i, j - 1}, {i, j + 1}}) {
      parents.insert(coarse_.id(a, b));
    }
  }
  std::vector<bool> has_water(coarse_.cells());
  for (Id child = 0; child < fine.cells(); ++child) {
    if (fine.is_wet(child)) has_water[parent_of(child)] = true;
  }
  for (Id parent = 0; parent < coarse_.cells(); ++parent) {
    if (has_water[parent]) continue;
    coarse_.set_dry(parent);
    parents.erase(parent);
  }
  for (const Id parent : std::set(parents)) {
    const Graph::Cell cell = coarse_.cell(parent);
    const auto parts = parts_of(cell);
    for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
      const Id extra = coarse_.add_extra(cell);
      parents.insert(extra);
      for (const Id child : *part) extra_parents_[child] = extra;
    }
  }
  const auto is_open = [&](Id child) { return fine.kind(child) == Graph::Kind::open; };
  for (const Id parent : parents) {
    if (std::ranges::all_of(under(coarse_.cell(parent)), is_open)) {
      coarse_.set(parent, linked(parent));
    } else {
      coarse_.set_cut(parent, linked(parent));
    }
  }
}

Graph::Cell Aggregation::cell_over(Id child) const {
  const auto [i, j] = fine_.cell(child);
  return {coarse_.x().parent(i), coarse_.y().parent(j)};
}

Graph::Id Aggregation::parent_of(Id child) const {
  if (const auto found = extra_parents_.find(child); found != extra_parents_.end()) {
    return found->second;
  }
  const auto [i, j] = cell_over(child);
  return Id{j} * coarse_.x().count() + i;
}

std::vector<Graph::Id> Aggregation::under(Graph::Cell cell) const {
  const Cells& x = coarse_.x();
  const Cells& y = coarse_.y();
  std::vector<Id> ids;
  for (int j = y.first_child(cell.j); j < y.first_child(cell.j + 1); ++j) {
    for (int i = x.first_child(cell.i); i < x.first_child(cell.i + 1); ++i) {
      ids.push_back(fine_.id(i, j));
    }
  }
  const auto [first, last] = fine_extras_.equal_range(coarse_.id(cell.i, cell.j));
  for (auto extra = first; extra != last; ++extra) ids.push_back(extra->second);
  return ids;
}

std::vector<Graph::Id> Aggregation::children(Id parent) const {
  std::vector<Id> ids = under(coarse_.cell(parent));
  std::erase_if(ids, [&](Id id) { return !fine_.is_wet(id) || parent_of(id) != parent; });
  return ids;
}

std::vector<std::vector<Graph::Id>> Aggregation::parts_of(Graph::Cell cell) const {
  std::vector<Id> left = under(cell);
  std::erase_if(left, [&](Id id) { return !fine_.is_wet(id); });
  std::vector<std::vector<Id>> parts;
  while (!left.empty()) {
    std::vector<Id>& part = parts.emplace_back(1, left.back());
    left.pop_back();
    for (std::size_t reached = 0; reached < part.size(); ++reached) {
      const Graph::Node node = fine_.node(part[reached]);
      for (const auto& [to, conductance, way] : node.links) {
        const auto other = std::ranges::find(left, to);
        if (other == left.end()) continue;
        const double area = std::min(node.area, fine_.node(to).area);
        if (conductance * way.dot(way) < least_strength * area) continue;
        part.push_back(to);
        left.erase(other);
      }
    }
  }
  std::ranges::stable_sort(parts, std::greater(), &std::vector<Id>::size);
  return parts;
}

Graph::Node Aggregation::body_of(Id parent) const {
  Graph::Node body;
  for (const Id id : children(parent)) {
    const Graph::Node child = fine_.node(id);
    body.area += child.area;
    body.centre += child.area * child.centre;
  }
  body.centre = 1 / body.area * body.centre;
  return body;
}

double Aggregation::resistance(Id parent, double area, Point offset, Point way) const {
  const auto [i, j] = coarse_.cell(parent);
  const double length =
      std::abs(way.x) * coarse_.x().width(i) + std::abs(way.y) * coarse_.y().width(j);
  return std::max(0.0, offset.dot(way)) * length / area;
}

/// The finer links between two nodes are in series with the water inside each. In open water that
/// gives the five-point Laplacian, and it lets a gap keep its conductance as the cells outgrow it.
Graph::Node Aggregation::linked(Id parent) const {
  Graph::Node node = body_of(parent);
  std::vector<Bundle> bundles;
  for (const Id id : children(parent)) {
    const Graph::Node child = fine_.node(id);
    for (const Graph::Link& link : child.links) {
      const Id other = parent_of(link.to);
      if (other == parent || link.conductance <= 0) continue;
      const Graph::Node theirs = body_of(other);
      const Point our_end = child.centre - node.centre;
      const Point their_end = fine_.node(link.to).centre - theirs.centre;
      const Point way = our_end + link.way - their_end;
      auto bundle = std::ranges::find_if(bundles, [&](const Bundle& known) {
        return known.link.to == other && is_same_way(known.link.way, way);
      });
      if (bundle == bundles.end()) bundle = bundles.insert(bundle, {{other, 0, way}, theirs.area});
      bundle->link.conductance += link.conductance;
      bundle->our_end += link.conductance * our_end;
      bundle->their_end += link.conductance * their_end;
    }
  }
  for (auto& [link, their_area, our_end, their_end] : bundles) {
    const Point way = unit(link.way);
    link.conductance /= 1 + resistance(parent, node.area, our_end, way) +
                        resistance(link.to, their_area, their_end, -1 * way);
    node.links.push_back(link);
  }
  return node;
}

Stencil<1> Aggregation::interpolation(Id child) const {
  const Id parent = parent_of(child);
  const Graph::Node node = coarse_.node(parent);
  const Point offset = fine_.node(child).centre - node.centre;
  Stencil<1> stencil{child};
  double sum = 0;
  for (const Graph::Link& link : node.links) {
    const double share = link.conductance * resistance(parent, node.area, offset, unit(link.way));
    stencil.add(link.to, share);
    sum += share;
  }
  if (sum > most_share) {
    for (auto& term : stencil.terms) term.weights[0] *= most_share / sum;
  }
  stencil.add(parent, 1 - std::min(sum, most_share));
  return stencil;
}

}  // namespace undula
