// Cursors on the listed nodes beside walls. See docs/walls.md.
//
// A pass over the grid runs its open-water kernel on every node, and then a second one on a list,
// which overwrites what the first got wrong. So open water pays nothing for walls. The lists
// include the dry nodes within reach of water, which keeps all dry nodes at zero.
//
// On a GPU a list's kernel mostly waits for loads. It reads nothing that the first one writes, so
// it starts beside that one's end, and only its stores wait.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/layout.hpp"
#include "kernels/overlap.hpp"

namespace undula {

struct ListedNode {
  int offset;
  int i;  ///< The node's column, or negative if the node has no image in a halo.
  int j;
};

struct NodeList {
  const ListedNode* nodes;
  int count;
  Layout layout;
};

/// Gives the first `count` indices to one kernel, and the rest to another.
template <class First, class Second>
struct OneOfTwo {
  static constexpr const char* name = First::name;
  static constexpr bool starts_early = StartsEarly<First> && StartsEarly<Second>;
  First first;
  Second second;
  int count;

  UNDULA_INLINE void operator()(int index) const {
    index < count ? first(index) : second(index - count);
  }
};

/// This many nodes have their terms interleaved, so that a GPU's warp reads them in one piece.
inline constexpr int interleaved_nodes = 32;

struct alignas(8) TermRange {
  int first;
  int count;
};

/// The terms of a stencil for each node of a list. A dry node has none.
template <class Term>
struct TermLists {
  const TermRange* ranges;
  const Term* terms;

  [[nodiscard]] UNDULA_INLINE bool is_empty(int node) const { return ranges[node].count == 0; }

  template <int Batch = 8, class Visit>
  UNDULA_INLINE void for_each(int node, Visit visit) const {
    for_each_from<Batch>(0, ranges[node], visit);
  }

  template <int Batch, class Visit>
  UNDULA_INLINE void for_each_from(int first, TermRange range, Visit visit) const {
#ifdef __CUDA_ARCH__
    // A batch has no branch, so that its loads overlap.
#pragma unroll 1
    for (int start = first; start < range.count; start += Batch) {
      UNDULA_UNROLL
      for (int n = start; n < start + Batch; ++n) visit(padded(range, n));
    }
#else
    for (int n = first; n < range.count; ++n) visit(term(range, n));
#endif
  }

  [[nodiscard]] UNDULA_INLINE Term term(TermRange range, std::ptrdiff_t n) const {
    return terms[range.first + n * interleaved_nodes];
  }

  /// Returns term n or, beyond the last, a term of no weight. The range may not be empty.
  [[nodiscard]] UNDULA_INLINE Term padded(TermRange range, int n) const {
    const Term nearest = term(range, n < range.count ? n : range.count - 1);
    return n < range.count ? nearest : Term{nearest.offset};
  }
};

template <class T>
struct alignas(2 * sizeof(T)) Weight {
  int offset;
  T value;
};

/// One node's weights. A GPU reads the first `Ahead` at once, before the field is ready.
template <class T, int Ahead>
class NodeTerms {
 public:
  UNDULA_INLINE NodeTerms(const TermLists<Weight<T>>& lists, int node)
      : lists_(lists), range_(lists.ranges[node]) {
    UNDULA_UNROLL
    for (int n = 0; n < held; ++n)
      head_[n] = range_.count > 0 ? lists.padded(range_, n) : Weight<T>{};
  }

  /// Returns the weighted sum of `field`, which must exist even if the node has no terms.
  UNDULA_INLINE T sum(const T* field) const {
    T total = 0;
    const auto add = [&](Weight<T> term) { total += term.value * field[term.offset]; };
    UNDULA_UNROLL
    for (int n = 0; n < held; ++n) add(head_[n]);
    lists_.template for_each_from<8>(held, range_, add);
    return total;
  }

 private:
#ifdef __CUDA_ARCH__
  static constexpr int held = Ahead;
#else
  static constexpr int held = 0;
#endif
  const TermLists<Weight<T>>& lists_;
  TermRange range_;
  std::array<Weight<T>, Ahead> head_;
};

/// A cursor on one node. It offers what kernel.hpp lists for the grid itself.
class NodeCursor {
 public:
  template <class T>
  using Pack = T;

  UNDULA_INLINE NodeCursor(const Layout& layout, ListedNode node, int halo = 0)
      : layout_(layout), node_(node), halo_(halo) {}

  template <class To, class From>
  UNDULA_INLINE static To convert(From value) {
    return static_cast<To>(value);
  }

  template <class T>
  UNDULA_INLINE static T rough_quotient(T numerator, T denominator) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == sizeof(float)) return __fdividef(numerator, denominator);
#endif
    return numerator / denominator;
  }

  template <class T>
  UNDULA_INLINE T load(const T* field, std::ptrdiff_t shift = 0) const {
    return field[node_.offset + shift];
  }

  template <class T>
  UNDULA_INLINE T beside(const T* field, int nodes) const {
    return load(field, nodes);
  }

  /// Prefetches on a CPU too, since listed nodes are scattered.
  template <class T>
  UNDULA_INLINE void prefetch(const T* field, std::ptrdiff_t shift = 0) const {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" ::"l"(field + node_.offset + shift));
#else
    __builtin_prefetch(field + node_.offset + shift);
#endif
  }

  template <class T>
  UNDULA_INLINE void store(T* field, T value) const {
    follow_previous_kernel();
    field[node_.offset] = value;
  }

  template <class T>
  UNDULA_INLINE void store_with_halo(T* field, T value) const {
    store_column_with_halo(field, std::array{value}, 1);
  }

  template <class T, std::size_t Size>
  UNDULA_INLINE void store_column_with_halo(T* field, const std::array<T, Size>& values,
                                            int planes) const {
    for_each_image([&](std::ptrdiff_t cell) {
      for (int p = 0; p < static_cast<int>(Size); ++p) {
        if (p >= planes) break;
        field[cell + p * layout_.plane] = values[p];
      }
    });
  }

  template <class T>
  UNDULA_INLINE void clear_column(T* field, int planes) const {
    for_each_image([&](std::ptrdiff_t cell) {
      for (int p = 0; p < planes; ++p) field[cell + p * layout_.plane] = 0;
    });
  }

 private:
  template <class Visit>
  UNDULA_INLINE void for_each_image(Visit visit) const {
    follow_previous_kernel();
    if (node_.i < 0) return visit(node_.offset);
    layout_.y.for_each_image(node_.j, layout_.y.n > 1 ? halo_ : 0, [&](int j) {
      layout_.x.for_each_image(node_.i, halo_, [&](int i) { visit(layout_.offset(i, j)); });
    });
  }

  const Layout& layout_;
  ListedNode node_;
  int halo_;
};

}  // namespace undula
