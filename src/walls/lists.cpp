#include "walls/lists.hpp"

#include <limits>
#include <stdexcept>

#include "base/errors.hpp"

namespace undula {
namespace {

/// Returns the node itself, or the cell a period away in which this rank holds it.
int nearest_image(const Extent& axis, int node, int halo) {
  for (const int cell : {node, node - axis.n, node + axis.n}) {
    if (cell >= axis.first - halo && cell < axis.last + halo) return cell;
    if (!axis.periodic) break;
  }
  throw std::logic_error("a stencil beside a wall reaches beyond the halo");
}

}  // namespace

int offset_of(std::size_t place) {
  if (place <= std::numeric_limits<int>::max()) return static_cast<int>(place);
  throw EnvironmentError(
      "The grid is too large for land or structures, which allow 2^31 columns. Use a coarser one.");
}

Places::Places(const Graph& graph, const Layout& layout, int halo)
    : graph_(graph), layout_(layout), halo_(halo), first_extra_(layout.plane - layout.origin) {
  layout_.plane += round_up(graph.extras(), std::ptrdiff_t{2} * Layout::line);
  offset_of(layout_.plane);
}

bool Places::owns(Graph::Id id) const {
  const auto [i, j] = graph_.cell(id);
  return layout_.owns(i, j);
}

std::vector<Graph::Id> Places::own(std::vector<Graph::Id> ids, int within) const {
  const auto is_near = [&](const Extent& axis, int cell) {
    return cell >= axis.first - within && cell < axis.last + within;
  };
  std::erase_if(ids, [&](Graph::Id id) {
    const auto [i, j] = graph_.cell(id);
    return !is_near(layout_.x, i) || !is_near(layout_.y, j);
  });
  return ids;
}

ListedNode Places::of(Graph::Id id) const {
  const Graph::Cell cell = graph_.cell(id);
  const int i = nearest_image(layout_.x, cell.i, halo_);
  const int j = nearest_image(layout_.y, cell.j, halo_);
  if (id >= graph_.cells()) return {static_cast<int>(first_extra_ + id - graph_.cells()), -1, -1};
  const auto is_clear = [](const Extent& axis, int node) {
    return node > max_halo && node < axis.n - 1 - max_halo;
  };
  const bool has_image = !is_clear(layout_.x, i) || (layout_.y.n > 1 && !is_clear(layout_.y, j));
  return {static_cast<int>(layout_.offset(i, j)), has_image && !layout_.is_split ? i : -1, j};
}

std::vector<ExtraNode> Places::extras() const {
  std::vector<ExtraNode> all;
  for (Graph::Id extra = 0; extra < graph_.extras(); ++extra) {
    const auto [i, j] = graph_.cell(graph_.cells() + extra);
    all.push_back({first_extra_ + extra, i, j});
  }
  return all;
}

}  // namespace undula
