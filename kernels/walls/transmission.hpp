// Thin walls that pass a part of each wave.
//
// Each side absorbs, and makes the elevation e that the other lets through, as a paddle does. With
// H the elevation over the level, and S the wave that a unit flow sends out at the peak period,
//   (W8)  e_B = T / (1 - R) (rho_A H_A - (rho_A - 1) e_A)    rho = 2 S / (Z (1 - R))
// and side A likewise. The pair would give energy if R + T were over 1.
#pragma once

#include "kernels/walls/outflow.hpp"

namespace undula {

/// Stores each outlet's elevation over its level in a field, where the other side can read it.
template <class Real>
struct ShowHeights {
  static constexpr const char* name = "heights at walls";
  FindOutflow<Real> find;
  double* heights;

  UNDULA_INLINE void operator()(int index) const {
    const NodeCursor at(find.outlets.list.layout, find.outlets.list.nodes[index], max_halo);
    at.store_with_halo(heights, find.height_at(index));
  }
};

/// Stores the elevation that each outlet is to make, and not to absorb.
struct PassWaves {
  static constexpr const char* name = "through walls";
  TermLists<Weight<double>> across;  ///< The weights of the heights on both sides.
  const double* heights;
  const double* of_paddles;  ///< It may be null.
  double* expected;

  UNDULA_INLINE void operator()(int index) const {
    double sum = of_paddles != nullptr ? of_paddles[index] : 0;
    across.for_each(index, [&](Weight<double> term) { sum += term.value * heights[term.offset]; });
    expected[index] = sum;
  }
};

}  // namespace undula
