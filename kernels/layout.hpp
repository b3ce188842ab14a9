// Where a field's values and halos lie in memory.
#pragma once

#include <algorithm>
#include <cstddef>

#include "kernels/kernel.hpp"

namespace undula {

/// Reach of the widest stencil, the filter's, in nodes.
inline constexpr int max_halo = 6;

/// Room around one rank's part of a grid, in nodes. A fit beside walls reaches this far.
inline constexpr int max_reach = 12;

/// The most nodes in a CPU's cursor, and in a GPU's, whose first node is a multiple of its count.
inline constexpr int max_lanes = 16;
inline constexpr int max_gpu_lanes = 4;

constexpr std::ptrdiff_t round_up(std::ptrdiff_t value, std::ptrdiff_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

/// The nodes of one axis, and how they continue beyond its ends: wrapped, or mirrored in a wall.
struct Extent {
  int n = 1;
  bool periodic = false;
  int first = 0;  ///< This rank owns the nodes from `first` up to, but not including, `last`.
  int last = n;

  [[nodiscard]] int count() const { return last - first; }
  [[nodiscard]] bool owns(int node) const { return node >= first && node < last; }

  [[nodiscard]] UNDULA_INLINE int period() const { return periodic || n == 1 ? n : 2 * (n - 1); }

  /// Returns the node whose value belongs in `cell`, which may lie in the halo.
  [[nodiscard]] UNDULA_INLINE int source(int cell) const {
    while (cell < 0) cell += period();
    while (cell >= period()) cell -= period();
    return cell < n ? cell : period() - cell;
  }

  /// Calls `visit` with every cell, to `halo` beyond the ends, whose source is `node`.
  template <class Visit>
  UNDULA_INLINE void for_each_image(int node, int halo, Visit visit) const {
    // Between walls, the gaps to the next image up and to the next one down take turns.
    const bool is_reflected = !periodic && node > 0 && node < n - 1;
    const int both = is_reflected ? period() : 2 * period();
    int down = is_reflected ? 2 * node : period();
    int cell = node;
    for (; cell - down >= -halo; down = both - down) cell -= down;
    for (; cell < n + halo; cell += down) {
      visit(cell);
      down = both - down;
    }
  }
};

/// How a coarser axis merges the cells of a finer one: all in pairs, none, or as tables say.
struct Merging {
  bool halves = false;
  /// Each finer cell's parent, and each cell's first child. Null unless only some merge.
  const int* parents = nullptr;
  const int* children = nullptr;

  [[nodiscard]] UNDULA_INLINE int parent(int finer) const {
    return parents != nullptr ? parents[finer] : finer >> static_cast<int>(halves);
  }
  [[nodiscard]] UNDULA_INLINE int first_child(int cell) const {
    return children != nullptr ? children[cell] : cell << static_cast<int>(halves);
  }
};

/// The place of each node in a field. x is the fastest index, then y, then the plane. Each row
/// starts on a 128-byte line, and its western halo lies in the padding of the row before. Strides
/// count values, so fields of floats and of doubles share a layout.
///
/// When ranks share a grid, each holds its own part and a halo. Nodes keep their numbers in the
/// whole, so no kernel knows of the split.
struct Layout {
  static constexpr int line = 32;

  Extent x;
  Extent y;
  /// Stride between rows. It is zero in a flume, so stencils find the one row on both sides.
  int row = 0;
  bool is_split = false;
  std::ptrdiff_t origin = 0;  ///< Offset of this rank's first node from the start of its plane.
  std::ptrdiff_t plane = 0;   ///< Stride between planes.

  Layout() = default;
  Layout(Extent along_x, Extent along_y, bool split = false)
      : x(along_x), y(along_y), is_split(split) {
    const int lead = x.first % max_gpu_lanes;
    const int run = split ? lead + x.count() + max_gpu_lanes : x.n;
    const auto written = std::max<std::ptrdiff_t>(run + margin(), round_up(run, max_lanes));
    const auto pitch = round_up(written + margin(), line);
    const int halo_rows = y.n > 1 ? margin() : 0;
    row = y.n > 1 ? static_cast<int>(pitch) : 0;
    origin = halo_rows * pitch + line + lead;
    // Idle lanes read past the last row. An odd number of lines spreads a column over cache sets.
    const auto lines = (origin + (y.count() + halo_rows) * pitch) / line + 2;
    plane = (lines | 1) * line;
  }

  /// The widest halo that there is room for, in nodes.
  [[nodiscard]] int margin() const { return is_split ? max_reach : max_halo; }
  [[nodiscard]] bool owns(int i, int j) const { return x.owns(i) && y.owns(j); }

  /// Returns the layout that a single process would have.
  [[nodiscard]] Layout whole() const { return {{x.n, x.periodic}, {y.n, y.periodic}}; }

  /// Offset of node (i, j) from this rank's first node.
  [[nodiscard]] UNDULA_INLINE std::ptrdiff_t offset(int i, int j) const {
    return static_cast<std::ptrdiff_t>(j - y.first) * row + (i - x.first);
  }
};

/// The nodes that a kernel runs on: unless it says otherwise, all that this rank owns.
struct Region {
  Layout layout;
  int halo = 0;  ///< Nodes of halo that `store_with_halo` fills. The region must then be whole.
  int i0 = layout.x.first;
  int j0 = layout.y.first;
  int i1 = layout.x.last;
  int j1 = layout.y.last;
  int layers = 1;  ///< The kernel runs this many times on every node, in no order.

  [[nodiscard]] double count() const { return static_cast<double>(i1 - i0) * (j1 - j0) * layers; }
  [[nodiscard]] bool is_empty() const { return i1 == i0 || j1 == j0; }

  /// Returns the part of the region that this rank owns.
  [[nodiscard]] Region own() const {
    const auto within = [](const Extent& axis, int node) {
      return std::clamp(node, axis.first, axis.last);
    };
    return {layout,
            halo,
            within(layout.x, i0),
            within(layout.y, j0),
            within(layout.x, i1),
            within(layout.y, j1),
            layers};
  }

  static Region whole(const Layout& layout) { return {layout, 0, 0, 0, layout.x.n, layout.y.n}; }

  /// Returns whole rows with their padding, which covers a `halo` of less than `max_halo`, with a
  /// layer for each plane. A sum of fields taken over this region has its halo filled.
  static Region with_halo(const Layout& layout, int halo, int planes) {
    const int start = layout.x.first - layout.x.first % max_gpu_lanes;
    if (layout.y.n == 1) return {layout, 0, start - max_lanes, 0, layout.x.last + halo, 1, planes};
    return {layout, 0, start, layout.y.first - halo - 1, start + layout.row, layout.y.last + halo,
            planes};
  }
};

}  // namespace undula
