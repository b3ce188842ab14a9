// The weights of the pairs where the high order must give way.
//
// With D_n the n-th difference, M the least clearance within it, and m the node's share of water,
//   (W2)  Laplacian = L - sum over the axes of
//                     (D_2' M D_2 / 12 + D_3' M D_3 / 90 + D_4' M D_4 / 560) / (m dx^2)
// up to half the order, with L of (W1). Its weights, times m, are those of the pairs in (L1).
#pragma once

#include "kernels/differences.hpp"
#include "kernels/shore/faces.hpp"
#include "kernels/tiles.hpp"

namespace undula {

/// Stores how far each face lets long stencils cross it: no further than walls and theta allow.
template <class Real>
struct FindClearance : NodeKernel<Real> {
  static constexpr const char* name = "clearance";
  Tiles lively;
  int row;
  const Real* low_order;
  std::array<const Real*, 2> between_walls;  ///< The same for the walls alone, or null.
  std::array<Real*, 2> clearance;

  [[nodiscard]] static int bytes_per_node() { return 3 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (lively.is_idle(at)) return;
    const auto own = at.load(low_order);
    std::array faces{Real(1) - larger(own, at.beside(low_order, 1)),
                     Real(1) - larger(own, at.load(low_order, row))};
    UNDULA_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      if (between_walls[axis] != nullptr)
        faces[axis] = smaller(faces[axis], at.load(between_walls[axis]));
    }
    at.store(clearance[0], faces[0]);
    at.store(clearance[1], faces[1]);
  }
};

/// Stores the weights of the pairs that begin at a node, along one axis. That of the nearest pair
/// has its face's own `conductance`, unless that is null.
template <class Real, int Axis>
struct WeighLongPairs : NodeKernel<Real> {
  static constexpr const char* name = "long pairs";
  Tiles lively;
  int row;
  int radius;
  Spacings<Real> spacings;
  const Real* clearance;
  const Real* conductance;
  std::array<Real*, max_radius> weights;

  [[nodiscard]] int bytes_per_node() const { return (1 + radius) * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, Real>;
    if (lively.is_idle(at)) return;
    // These are the sizes of the powers of the second difference in the second derivative.
    constexpr std::array<double, 3> series{1.0 / 12, 1.0 / 90, 1.0 / 560};
    constexpr std::array<std::array<int, 5>, 3> binomials{
        {{1, -2, 1}, {1, -3, 3, -1}, {1, -4, 6, -4, 1}}};
    const Along<Axis, At> line{at, row};
    std::array<P, max_radius> sums{};
    if (conductance != nullptr) sums[0] = at.load(conductance);
    UNDULA_UNROLL
    for (int order = 2; order <= max_radius; ++order) {
      if (order > radius) continue;
      UNDULA_UNROLL
      for (int behind = 0; behind < order; ++behind) {
        P least = line(clearance, -behind);
        UNDULA_UNROLL
        for (int n = 1; n < order; ++n) least = smaller(least, line(clearance, n - behind));
        UNDULA_UNROLL
        for (int apart = 1; apart + behind <= order; ++apart) {
          const auto& row_of = binomials[order - 2];
          sums[apart - 1] -=
              Real(series[order - 2] * row_of[behind] * row_of[behind + apart]) * least;
        }
      }
    }
    UNDULA_UNROLL
    for (int apart = 1; apart <= max_radius; ++apart) {
      if (apart <= radius)
        at.store(weights[apart - 1], spacings.per_square(line, apart) * sums[apart - 1]);
    }
  }
};

}  // namespace undula
