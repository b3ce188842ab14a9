// The GPU's cursor: one thread on `Count` nodes, the first of which is a multiple of `Count`.
#pragma once

#include <array>
#include <type_traits>

#include "kernels/cuda/lanes.cuh"
#include "kernels/layout.hpp"

namespace undula::cuda {

template <int Count>
class Cursor {
 public:
  template <class T>
  using Pack = Lanes<T, Count>;

  __device__ Cursor(const Region& region, int column, int row, int layer)
      : i(column), j(row), k(layer), region_(region), offset_(region.layout.offset(column, row)) {
    // If the compiler sees the offset's terms, it keeps partial addresses, and `Defect` spills.
    asm("" : "+l"(offset_));
  }

  template <class To, class From>
  __device__ static Pack<To> convert(From pack) {
    return Pack<To>::each([&](int l) { return static_cast<To>(pack.lane[l]); });
  }

  __device__ static bool any(Pack<bool> mask) {
    bool found = false;
#pragma unroll
    for (int l = 0; l < Count; ++l) found |= mask.lane[l];
    return found;
  }

  template <class P>
  __device__ static P rough_quotient(P numerator, P denominator) {
    if constexpr (std::is_same_v<P, Pack<double>>) {
      return numerator / denominator;
    } else {
      return P::each([&](int l) { return __fdividef(numerator.lane[l], denominator.lane[l]); });
    }
  }

  template <class T>
  __device__ Pack<T> load(const T* field, std::ptrdiff_t shift = 0) const {
    return read(field + offset_ + shift);
  }

  /// Starts the values on their way to the L2 cache, and takes no register.
  template <class T>
  __device__ void prefetch(const T* field, std::ptrdiff_t shift = 0) const {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(field + offset_ + shift));
  }

  /// Picks the values out of aligned packs, which the compiler reads once for a whole stencil.
  template <class T>
  __device__ Pack<T> beside(const T* field, int nodes) const {
    return Pack<T>::each([&](int l) {
      const int place = (l + nodes) & (Count - 1);
      return read(field + offset_ + (l + nodes - place)).lane[place];
    });
  }

  template <class T>
  __device__ Pack<T> along_x(const T* table) const {
    return read(table + i);
  }

  template <class T>
  __device__ Pack<T> parents(const T* first, const Merging& merging) const {
    static_assert(Count <= 2);
    const bool are_siblings =
        merging.parents != nullptr ? merging.parents[i] == merging.parents[i + 1] : merging.halves;
    return Pack<T>::each([&](int l) {
      const T shared = first[0];
      const T own = first[l];
      return are_siblings ? shared : own;
    });
  }

  template <class T>
  __device__ static Pack<T> children(const T* first, const Merging& /*merging*/) {
    static_assert(Count == 1);
    return *first;
  }

  template <class T>
  __device__ void store(T* field, Pack<T> pack) const {
    *reinterpret_cast<Pack<T>*>(field + offset_) = pack;
  }

  template <class T>
  __device__ void store_inside(T* field, Pack<T> pack) const {
    static_assert(Count == 1);
    store(field, pack);
  }

  template <class T>
  __device__ void store_with_halo(T* field, Pack<T> pack) const {
    store_column_with_halo(field, std::array{pack}, 1);
  }

  template <class T, std::size_t Size>
  __device__ void store_column_with_halo(T* field, const std::array<Pack<T>, Size>& packs,
                                         int planes) const {
    const Layout& layout = region_.layout;
    const int halo = region_.halo;
    const auto store_lane = [&](int l, std::ptrdiff_t cell) {
      each_plane<Size>(planes, [&](int p) { field[cell + p * layout.plane] = packs[p].lane[l]; });
    };
    const bool is_whole = Count == 1 || active() == Count;
    if (is_whole)
      each_plane<Size>(planes, [&](int p) { store(field + p * layout.plane, packs[p]); });
    const int halo_y = layout.y.n > 1 ? halo : 0;
    const bool is_clear_in_y = layout.y.n == 1 || (j > halo && j < layout.y.n - 1 - halo);
    if (is_clear_in_y && i > halo && i + Count < layout.x.n - halo) return;

    const bool is_narrow = layout.x.n <= 2 * halo + 1 || (halo_y > 0 && layout.y.n <= 2 * halo + 1);
    const std::ptrdiff_t to_image_y = only_image(layout.y, j, halo_y) * std::ptrdiff_t{layout.row};
#pragma unroll
    for (int l = 0; l < Count; ++l) {
      if (l >= active()) break;
      if (is_narrow) {
        layout.y.for_each_image(j, halo_y, [&](int image_j) {
          layout.x.for_each_image(
              i + l, halo, [&](int image_i) { store_lane(l, layout.offset(image_i, image_j)); });
        });
        continue;
      }
      const int to_image_x = only_image(layout.x, i + l, halo);
      if (!is_whole) store_lane(l, offset_ + l);
      if (to_image_x != 0) store_lane(l, offset_ + l + to_image_x);
      if (to_image_y != 0) store_lane(l, offset_ + l + to_image_y);
      if (to_image_x != 0 && to_image_y != 0) store_lane(l, offset_ + l + to_image_x + to_image_y);
    }
  }

  /// The number of lanes that lie in the region. The others compute rubbish that nothing reads.
  __device__ int active() const {
    return min(Count, region_.i1 - i);
  }

  const int i;
  const int j;
  const int k;

 private:
  template <class T>
  __device__ static Pack<T> read(const T* from) {
    return *reinterpret_cast<const Pack<T>*>(from);
  }

  /// Returns the nodes to a node's image, or 0. An axis longer than two halos gives at most one.
  __device__ static int only_image(const Extent& axis, int node, int halo) {
    if (axis.periodic) return node < halo ? axis.n : node >= axis.n - halo ? -axis.n : 0;
    const int to_end = axis.n - 1 - node;
    return node <= halo ? -2 * node : to_end <= halo ? 2 * to_end : 0;
  }

  /// Visits each plane. The loop is unrolled if the column is short enough to be in registers.
  template <std::size_t Size, class Visit>
  __device__ static void each_plane(int planes, Visit visit) {
    if constexpr (Size > 32) {
      for (int p = 0; p < planes; ++p) visit(p);
    } else {
#pragma unroll
      for (int p = 0; p < Size; ++p) {
        if (p < planes) visit(p);
      }
    }
  }

  const Region& region_;
  std::ptrdiff_t offset_;
};

}  // namespace undula::cuda
