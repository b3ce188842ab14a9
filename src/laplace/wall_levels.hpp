// The lists with which the multigrid cycle keeps to the water.
#pragma once

#include <vector>

#include "grid/cells.hpp"
#include "kernels/walls/multigrid.hpp"
#include "walls/lists.hpp"

namespace undula {

/// How a coarse level stands to the next finer one, and to the ranks.
struct LevelRule {
  Layout layout;
  bool is_halved = false;    ///< It has merged all cells in pairs.
  bool may_overlap = false;  ///< Ranks can make its pass up on each other's cells.
};

/// The cells around its own that a rank needs of a level.
struct Halos {
  int u = 2;
  int e = 2;
  /// If true, it finds that e itself, from a wider u, which saves an exchange.
  bool overlaps = false;

  /// Returns them widened for a finer level that overlaps, and for this one to do so if it can.
  [[nodiscard]] Halos under(const Halos& finer, const LevelRule& rule) const {
    constexpr int widest = 6;
    const int beyond = finer.overlaps ? finer.e : 0;
    const int wide = e + (rule.is_halved ? (beyond + 1) / 2 : beyond);
    const bool can = rule.may_overlap && wide <= widest && u + wide <= max_reach;
    return {can ? u - 1 + wide : u, wide, can};
  }
};

template <class Real>
struct WallLevel {
  Layout layout;  ///< The level's layout, with room for the graph's extras.
  std::vector<ExtraNode> extras;
  Halos halos;
  /// If true, the lists hold every wet node, so the open-water kernels need not run.
  bool is_whole = false;
  DescentLists<Real> descent{};
  AscentLists<Real> ascent{};
  std::vector<Graph::Id> ascending;  ///< The nodes of `ascent`.
};

/// What the open-water cycle does, which the lists must agree with.
struct CycleRules {
  std::vector<LevelRule> levels;
  std::vector<std::pair<Cells, Cells>> coarse_axes;
  double stiffening;  ///< The factor on the finest level's couplings.
  Sweeps<double> sweeps;
  /// A level with at most this many wet nodes is listed whole, as that saves launches.
  int few_nodes;
};

/// Returns the lists of every level, the finest first.
template <class Real>
std::vector<WallLevel<Real>> wall_levels(Lists& lists, const Graph& finest,
                                         const CycleRules& rules);

}  // namespace undula
