// The distances between nodes, as kernels read them. A face lies between a node and the next one
// along an axis, and is stored at the first.
//
// On a graded grid, with J the spacing across a pair of nodes and A0 the mean area of a cell, the
// weight b_s / dx^2 of (L1) becomes
//   (G3)  W = b_s s J / ((x[i+s] - x[i]) A0)
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "kernels/kernel.hpp"

namespace undula {

/// Reads fields so many nodes along an axis from a cursor, and so many across it.
template <int Axis, class At>
struct Along {
  const At& at;
  int row;

  template <class T>
  UNDULA_INLINE Pack<At, T> operator()(const T* field, int nodes, int across = 0) const {
    return at.beside(field + (Axis == 0 ? across : nodes) * std::ptrdiff_t{row},
                     Axis == 0 ? nodes : across);
  }

  template <class T>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> wide(const T* field, int nodes,
                                                    int across = 0) const {
    return At::template convert<double>((*this)(field, nodes, across));
  }

  [[nodiscard]] UNDULA_INLINE Along<1 - Axis, At> turned() const { return {at, row}; }
};

/// Lengths are in metres. Each function gives a pack of `T` for the face or the node that lies so
/// many `nodes` along a line. In a flume, y has the spacings of x.
template <class Real>
struct Spacings {
  /// A graded grid has maps, since loops over a halo do not know which nodes they stand on. All but
  /// the last are for x and then for y.
  enum Plane { gaps = 0, per_gaps = 2, per_widths = 4, areas = 6, planes };

  std::array<double, 2> mean;
  std::array<double, 2> per_mean;
  const Real* maps = nullptr;  ///< Null on an even grid.
  std::ptrdiff_t plane = 0;

  /// The distance between a face's two nodes.
  template <class T = Real, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> gap(const Along<Axis, At>& line, int nodes = 0) const {
    return read<T>(line, gaps + Axis, nodes, mean[Axis]);
  }

  /// In double precision it is exact, because U must cancel the large gradient of phi on land.
  template <class T = Real, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> per_gap(const Along<Axis, At>& line,
                                                  int nodes = 0) const {
    if (std::is_same_v<T, double> && maps != nullptr) return T(1) / gap<T>(line, nodes);
    return read<T>(line, per_gaps + Axis, nodes, per_mean[Axis]);
  }

  /// The reciprocal of the spacing at a node.
  template <class T = Real, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> per_width(const Along<Axis, At>& line,
                                                    int nodes = 0) const {
    return read<T>(line, per_widths + Axis, nodes, per_mean[Axis]);
  }

  template <class T = Real, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> width(const Along<Axis, At>& line, int nodes = 0) const {
    return maps != nullptr ? T(1) / per_width<T>(line, nodes) : Pack<At, T>{} + T(mean[Axis]);
  }

  /// The smaller of a node's two spacings.
  template <class T = Real, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> least(const Along<Axis, At>& line, int nodes = 0) const {
    return smaller(width<T>(line, nodes), width<T>(line.turned()));
  }

  /// The area of the cursor's whole cell, over the mean area A0.
  template <class T = Real, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> area(const Along<Axis, At>& line) const {
    return read<T>(line, areas, 0, 1);
  }

  /// A0 over the width of the line, which turns a sum over pairs into a flux.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> run(const Along<Axis, At>& line) const {
    if (maps == nullptr) return Pack<At, Real>{} + Real(mean[Axis]);
    return Real(1) / (per_width(line) * area(line));
  }

  /// The weight (G3) over b, in 1/m^2, of the pair from the cursor to a node so far `apart`.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> per_square(const Along<Axis, At>& line,
                                                        int apart) const {
    if (maps == nullptr) return Pack<At, Real>{} + Real(per_mean[Axis] * per_mean[Axis]);
    Pack<At, Real> way{};
    for (int face = 0; face < apart; ++face) way += gap(line, face);
    return Real(apart) * per_width(line) * area(line) / way;
  }

  [[nodiscard]] UNDULA_INLINE double gap_at(int axis, std::ptrdiff_t offset) const {
    return maps != nullptr ? maps[(gaps + axis) * plane + offset] : mean[axis];
  }

 private:
  template <class T, int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> read(const Along<Axis, At>& line, int map, int nodes,
                                               double even) const {
    if (maps == nullptr) return Pack<At, T>{} + T(even);
    return At::template convert<T>(line(maps + map * plane, nodes));
  }
};

}  // namespace undula
