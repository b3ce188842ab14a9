// The CPU's cursor: a run of nodes along x, held in the compiler's vector types.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "kernels/layout.hpp"

namespace undula::cpu {

template <class T, int Lanes>
struct Vector {
  // GCC drops the attribute from an alias of a dependent type.
  typedef T Type __attribute__((vector_size(sizeof(T) * Lanes)));  // NOLINT(modernize-use-using)
};

/// `VectorBytes` also keeps the code for one instruction set from being linked in for another.
template <int VectorBytes, int Lanes>
class Cursor {
 public:
  template <class T>
  using Pack = typename Vector<T, Lanes>::Type;

  Cursor(const Region& region, int first, int row, int layer)
      : i(first), j(row), k(layer), region_(region), offset_(region.layout.offset(first, row)) {}

  template <class To, class From>
  static Pack<To> convert(From pack) {
    return __builtin_convertvector(pack, Pack<To>);
  }

  template <class Mask>
  static bool any(Mask mask) {
    auto all = mask[0];
    for (int lane = 1; lane < Lanes; ++lane) all |= mask[lane];
    return all != 0;
  }

  /// Divides values that only steer an iteration, so that a GPU's quotient may be a few bits off.
  template <class P>
  static P rough_quotient(P numerator, P denominator) {
    return numerator / denominator;
  }

  template <class T>
  Pack<T> load(const T* field, std::ptrdiff_t shift = 0) const {
    return read(field + offset_ + shift);
  }

  template <class T>
  Pack<T> along_x(const T* table) const {
    return read(table + i);
  }

  /// Does nothing: a CPU prefetches along rows by itself.
  template <class T>
  static void prefetch(const T* /*field*/, std::ptrdiff_t /*shift*/ = 0) {}

  template <class T>
  Pack<T> beside(const T* field, int nodes) const {
    return load(field, nodes);
  }

  template <class T>
  Pack<T> parents(const T* first, const Merging& merging) const {
    if (merging.parents != nullptr) return picked(read(first), merging.parents);
    return merging.halves ? doubled(read(first), lanes) : read(first);
  }

  template <class T>
  Pack<T> children(const T* first, const Merging& merging) const {
    if (merging.children != nullptr)
      return picked(read(first), merging.children, read(first + Lanes));
    return merging.halves ? evens(read(first), read(first + Lanes), lanes) : read(first);
  }

  template <class T>
  void store(T* field, Pack<T> pack) const {
    *reinterpret_cast<typename Unaligned<T>::Type*>(field + offset_) = pack;
  }

  template <class T>
  void store_inside(T* field, Pack<T> pack) const {
    if (active() == Lanes) return store(field, pack);
    for (int lane = 0; lane < active(); ++lane) field[offset_ + lane] = pack[lane];
  }

  /// Stores a pack. The row's last pack fills the halo for the whole row.
  template <class T>
  void store_with_halo(T* field, Pack<T> pack) const {
    store_column_with_halo(field, std::array{pack}, 1);
  }

  template <class T, std::size_t Size>
  void store_column_with_halo(T* field, const std::array<Pack<T>, Size>& packs, int planes) const {
    const std::ptrdiff_t plane = region_.layout.plane;
    for (int p = 0; p < static_cast<int>(Size) && p < planes; ++p)
      store(field + p * plane, packs[p]);
    if (__builtin_expect(i + Lanes < region_.i1, 1) || region_.halo == 0) return;
    for (int p = 0; p < planes; ++p) fill_halo(region_, j, field + p * plane);
  }

  /// The number of lanes that lie in the region. The others compute rubbish that nothing reads.
  [[nodiscard]] int active() const { return std::min(Lanes, region_.i1 - i); }

  const int i;
  const int j;
  const int k;

 private:
  static constexpr auto lanes = std::make_integer_sequence<int, Lanes>();

  // Unlike memcpy, this type shows the compiler that a store cannot change a pointer or an index.
  template <class T>
  struct Unaligned {
    typedef T Type  // NOLINT(modernize-use-using)
        __attribute__((vector_size(sizeof(T) * Lanes), aligned(alignof(T))));
  };

  template <class T>
  static Pack<T> read(const T* from) {
    return *reinterpret_cast<const typename Unaligned<T>::Type*>(from);
  }

  /// Gives each node the lane of one or two packs that its entry in a table lies beyond the
  /// first's.
  template <class P, class... Next>
  P picked(P low, const int* table, Next... high) const {
    const auto places = read(table + i) - table[i];
#ifdef __clang__
    const std::array packs{low, high...};
    for (int lane = 0; lane < Lanes; ++lane)
      low[lane] = packs[places[lane] / Lanes][places[lane] % Lanes];
    return low;
#else
    const auto picks = __builtin_convertvector(places, decltype(low < P{}));
    if constexpr (sizeof...(high) == 0) {
      return __builtin_shuffle(low, picks);
    } else {
      return __builtin_shuffle(low, (high, ...), picks);
    }
#endif
  }

  template <class P, int... Lane>
  static P doubled(P pack, std::integer_sequence<int, Lane...> /*lanes*/) {
    return shuffle<(Lane / 2)...>(pack, pack);
  }

  template <class P, int... Lane>
  static P evens(P low, P high, std::integer_sequence<int, Lane...> /*lanes*/) {
    return shuffle<(2 * Lane)...>(low, high);
  }

  template <int... Picked, class P>
  static P shuffle(P low, P high) {
#ifdef __clang__
    return __builtin_shufflevector(low, high, Picked...);
#else
    return __builtin_shuffle(low, high, decltype(low < high){Picked...});
#endif
  }

  template <class T>
  __attribute__((noinline, flatten)) static void fill_halo(const Region& region, int j, T* field) {
    const Layout& layout = region.layout;
    const int halo = region.halo;
    const int n = layout.x.n;
    T* row = field + layout.offset(0, j);
    for (int beyond = 1; beyond <= halo; ++beyond) {
      row[-beyond] = row[layout.x.source(-beyond)];
      row[n - 1 + beyond] = row[layout.x.source(n - 1 + beyond)];
    }
    if (layout.y.n == 1 || (j > halo && j < layout.y.n - 1 - halo)) return;
    layout.y.for_each_image(j, halo, [&](int image) {
      if (image == j) return;
      std::memcpy(field + layout.offset(-halo, image), row - halo, (n + 2 * halo) * sizeof(T));
    });
  }

  const Region& region_;
  std::ptrdiff_t offset_;
};

}  // namespace undula::cpu
