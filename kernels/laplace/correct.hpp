// Ends the multigrid cycle, and adds its correction to psi. See docs/method.md.
#pragma once

#include "kernels/laplace/column.hpp"
#include "kernels/laplace/convergence.hpp"
#include "kernels/laplace/multigrid.hpp"
#include "kernels/tiles.hpp"

namespace undula {

/// Makes the pass up (M6) on the finest level, and updates psi (M1). The finest level's e stays in
/// registers. Returns the sizes, in m/s, of the change in w and of w, the vertical velocity at the
/// surface.
template <class Real, class ColumnModes>
struct Correct : NodeKernel<Real, Reduction::both, 2> {
  static constexpr const char* name = "correct";
  static constexpr int gpu_lanes = 8 / sizeof(Real);
  template <class P>
  using Column = typename ColumnModes::template Column<P>;

  ColumnModes modes;
  Level<Real> level;
  Level<Real> coarser;
  Real* psi;
  const Real* d;
  /// A thinner column counts as this high, in metres, so that films decide nothing.
  Real thinnest;
  Real dry;       ///< A column that is no higher has no psi.
  Real per_surf;  ///< As for `weight_in_tests`.
  Tiles water;
  typename ColumnModes::template Vector<Real> stiffness;
  typename ColumnModes::template Vector<Real> slope_at_surface;

  [[nodiscard]] int bytes_per_node() const {
    return (3 * modes.number + 2) * sizeof(Real) + level.coarser_modes * sizeof(Real) / 4;
  }

  template <class At>
  UNDULA_INLINE std::array<Pack<At, Real>, 2> operator()(const At& at) const {
    if (water.is_idle(at)) return {};
    modes.each([&](int m) {
      at.prefetch(psi, modes.plane(m));
      at.prefetch(level.u, modes.plane(m));
    });
    at.prefetch(d);
    // The column is read last, so that it takes no registers from the sweep.
    const auto corrections = corrections_at(at);
    return add_to(at, modes.load(at, psi), corrections);
  }

  /// Adds the `corrections` to `column`, which holds the old psi, and stores it.
  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE std::array<P, 2> add_to(const At& at, Column<P> column,
                                                      const Column<P>& corrections) const {
    const P height = at.load(d);
    P per_d = At::rough_quotient(weight_in_tests(height, per_surf), larger(height, P{} + thinnest));
    modes.each([&](int m) { column[m] += corrections[m]; });
    if (dry > 0) {
      per_d = where(height > dry, per_d, P{});
      modes.each([&](int m) { column[m] = where(height > dry, column[m], P{}); });
    }
    at.store_column_with_halo(psi, column, modes.number);
    return {magnitude<Real>(per_d * modes.dot(slope_at_surface, 0, corrections)),
            magnitude<Real>(per_d * modes.dot(slope_at_surface, 0, column))};
  }

  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE Column<P> corrections_at(const At& at) const {
    const Ascent<Real, At> ascent(at, level, coarser);
    Column<typename Ascent<Real, At>::Halfway> halfway;
    modes.each([&](int m) { halfway[m] = ascent.after_first_sweep(modes.stored(m)); });
    Column<P> corrections;
    modes.each([&](int m) {
      if (m < level.coarser_modes) halfway[m].residual += ascent.from_coarser(m);
      corrections[m] = ascent.after_second_sweep(m, stiffness[m], halfway[m]);
    });
    return corrections;
  }
};

}  // namespace undula
