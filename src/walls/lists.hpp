// Nodes and their stencils, copied to the device.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "grid/split.hpp"
#include "kernels/buffer.hpp"
#include "kernels/walls/cursor.hpp"
#include "walls/stencils.hpp"

namespace undula {

/// Narrows an offset to a list's 32 bits. Throws EnvironmentError if it does not fit.
int offset_of(std::size_t place);

/// Where a graph's nodes lie in a field. Its extras follow the halo at the end of each plane.
class Places {
 public:
  /// `layout` has no room for extras yet. Other ranks' nodes are found within `halo` of this one's.
  Places(const Graph& graph, const Layout& layout, int halo);
  /// Places the nodes of the grid itself.
  Places(const Walls& walls, const Grid& grid, int halo)
      : Places(walls.graph(), layout_of(grid), halo) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] bool owns(Graph::Id id) const;
  /// Returns those of `ids` that this rank owns, or that lie `within` so many cells of its own.
  [[nodiscard]] std::vector<Graph::Id> own(std::vector<Graph::Id> ids, int within = 0) const;
  [[nodiscard]] ListedNode of(Graph::Id id) const;
  [[nodiscard]] std::vector<ExtraNode> extras() const;

 private:
  const Graph& graph_;
  Layout layout_;
  int halo_;
  std::ptrdiff_t first_extra_;
};

/// Uploads lists, and owns the device memory that the views it returns point to.
class Lists {
 public:
  explicit Lists(Executor& executor) : executor_(&executor) {}

  template <class T>
  T* store(const std::vector<T>& values) {
    const auto buffer = std::make_shared<Buffer<T>>(*executor_, values);
    owned_.push_back(buffer);
    return buffer->data();
  }

  template <int Count>
  NodeList nodes(const Places& places, const std::vector<Stencil<Count>>& stencils) {
    std::vector<ListedNode> listed;
    listed.reserve(stencils.size());
    for (const Stencil<Count>& stencil : stencils) listed.push_back(places.of(stencil.id));
    return {store(listed), static_cast<int>(listed.size()), places.layout()};
  }

  /// Uploads the stencils' weights. `places` locates the nodes that the stencils read.
  template <class T>
  TermLists<Weight<T>> weights(const Places& places, const std::vector<Stencil<1>>& stencils) {
    return terms<Weight<T>>(stencils, [&](const auto& term) {
      return Weight<T>{places.of(term.id).offset, static_cast<T>(term.weights[0])};
    });
  }

  /// Uploads the terms of the stencils, as `convert` makes them.
  template <class Term, int Count, class Convert>
  TermLists<Term> terms(const std::vector<Stencil<Count>>& stencils, Convert convert) {
    std::vector<TermRange> ranges;
    std::vector<Term> all;
    std::size_t group = 0;
    for (const Stencil<Count>& stencil : stencils) {
      const std::size_t lane = ranges.size() % interleaved_nodes;
      if (lane == 0) group = all.size();
      all.resize(std::max(all.size(), group + stencil.terms.size() * interleaved_nodes));
      for (std::size_t n = 0; n < stencil.terms.size(); ++n) {
        all[group + lane + n * interleaved_nodes] = convert(stencil.terms[n]);
      }
      ranges.push_back({offset_of(group + lane), static_cast<int>(stencil.terms.size())});
    }
    return {store(ranges), store(all)};
  }

 private:
  Executor* executor_;
  std::vector<std::shared_ptr<void>> owned_;
};

/// A listed node takes about this many times as long as a node in a vector register.
inline constexpr int cost_of_listed_node = 8;

/// Runs `kernel` on `per_node` indices for each node of a list, which may be empty.
template <class Kernel>
void for_each_listed(Executor& executor, const NodeList& list, const Kernel& kernel,
                     int per_node = 1) {
  executor.for_each_index(list.count * per_node, kernel, cost_of_listed_node);
}

/// Runs two kernels that do not depend on each other in one launch, each on its count of indices.
template <class First, class Second>
void for_each_listed(Executor& executor, const First& first, int firsts, const Second& second,
                     int seconds) {
  executor.for_each_index(firsts + seconds, OneOfTwo<First, Second>{first, second, firsts},
                          cost_of_listed_node);
}

}  // namespace undula
