// A coarse map of where some kind of work is needed, so that kernels can skip the rest of the grid.
//
// Skipping must never change a result, since where the tiles fall depends on the split among ranks.
// So a kernel skips only where it would store what is there already.
#pragma once

#include <atomic>

#include "kernels/layout.hpp"

namespace undula {

struct Tiles {
  static constexpr int width_bits = 4;
  static constexpr int height_bits = 2;
  /// A mark covers this many nodes around it. Nothing spreads further in the four stages of a step.
  static constexpr int reach = 12;
  static constexpr int rows_reached = reach >> height_bits;
  /// A CPU's cursor may lie across two tiles, and asks only for the first.
  static constexpr int most_columns_reached = 2;

  /// A tile never becomes idle again.
  enum State : unsigned char { idle, reached, marked };

  /// Stands for a cursor on one node.
  struct Node {
    int i;
    int j;
    UNDULA_INLINE static bool any(bool mask) { return mask; }
  };

  unsigned char* states = nullptr;  ///< It is null if no tile is ever idle.
  int pitch = 0;                    ///< Tiles from one row to the next, which is 0 in a flume.
  int origin = 0;                   ///< The index that the tile of node (0, 0) would have.

  /// A cursor on a listed node is never idle.
  template <class At>
  [[nodiscard]] UNDULA_INLINE bool is_idle(const At& at) const {
    if constexpr (requires { at.i; }) {
      return states != nullptr && states[index_of(at.i, at.j)] == idle;
    }
    return false;
  }

  /// Wakes the tiles around a cursor if any of its nodes has the mask, for later launches.
  template <class At, class Mask>
  UNDULA_INLINE void mark(const At& at, Mask mask) const {
    if (states == nullptr || !At::any(mask)) return;
    const int own = index_of(at.i, at.j);
    if (state_of(own) == marked) return;
#ifdef __CUDA_ARCH__
    constexpr int columns = 1;
#else
    constexpr int columns = most_columns_reached;
#endif
    for (int b = -rows_reached; b <= rows_reached; ++b) {
      for (int a = -columns; a <= columns; ++a) {
        if (state_of(own + b * pitch + a) == idle) set(own + b * pitch + a, reached);
      }
    }
    set(own, marked);
  }

  [[nodiscard]] UNDULA_INLINE int index_of(int i, int j) const {
    return origin + (j >> height_bits) * pitch + (i >> width_bits);
  }

 private:
  // Threads race for a tile, but whichever wins leaves it awake.
  [[nodiscard]] UNDULA_INLINE unsigned char state_of(int index) const {
#ifdef __CUDA_ARCH__
    return states[index];
#else
    return std::atomic_ref(states[index]).load(std::memory_order_relaxed);
#endif
  }

  UNDULA_INLINE void set(int index, State state) const {
#ifdef __CUDA_ARCH__
    states[index] = state;
#else
    std::atomic_ref(states[index]).store(state, std::memory_order_relaxed);
#endif
  }
};

}  // namespace undula
