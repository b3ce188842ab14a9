// A V(1,1) cycle for each vertical mode.
//
// The preconditioner M keeps the vertical term of (L1), drops the terms that mix modes, and has the
// five-point Laplacian. A tilted column is stiffer, which the screening S allows for. With c the
// sum of a cell's couplings to its neighbours, a mode's correction e obeys, and is smoothed by,
//   (M3)  M e = (mu S - Laplacian) e = r = R / d
//         S = (per_inertia + 0.7 max(|grad h|^2, |grad eta|^2)) / d^2
//   (M4)  e += (r - M e) / (mu S + alpha c)
//   (M5)  down: the coarser r is the mean of r - M u over a cell's children
//   (M6)  up: e = u + the coarser e, interpolated linearly, and then (M4) again
// A sweep damps best the waves whose Laplacian is near alpha c. From e = 0 the first sweep needs no
// neighbours, so whoever computes r stores that sweep's result u instead: one pass down, one up.
// Unlike red-black sweeps, these have no trouble with an odd periodic axis. Dry ground needs no
// mask, because its tiny d screens it.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/layout.hpp"

namespace undula {

/// The alphas of the sweeps before and after the coarser level's correction.
template <class Real>
struct Sweeps {
  Real before;
  Real after;
};

/// Weights along one axis of a level: a row of `stride` entries for each kind.
template <class Real>
struct AxisWeights {
  enum Kind {
    to_lower,  ///< The coupling to the neighbour below in 1/m^2, zero at a wall.
    to_upper,
    /// Three weights: of the parent and its neighbours in the value interpolated at this cell.
    interpolated,
    /// Three weights: of those three cells in what the second sweep leaves of that value.
    smoothed = interpolated + 3,
    /// Two weights: of this cell's children in their mean.
    mean = smoothed + 3,
    /// Four weights: of the children and their neighbours in the mean residual of the first sweep.
    residual = mean + 2,
    kinds = residual + 4
  };

  const Real* table;
  int stride;

  [[nodiscard]] UNDULA_INLINE const Real* operator[](int kind) const {
    return table + kind * std::ptrdiff_t{stride};
  }
};

template <class Real>
struct Level {
  Layout layout;
  AxisWeights<Real> x;
  AxisWeights<Real> y;
  Merging merges_x;  ///< How this level merges the finer one's cells along x.
  Merging merges_y;
  int modes;          ///< This many of the lowest modes live on this level.
  int coarser_modes;  ///< This many go on to the next level. The others are screened, and end.
  Sweeps<Real> with_coarser;
  Sweeps<Real> alone;
  Real* screening;  ///< About 1 / d^2 in 1/m^2, and more where the levels are tilted.
  Real* u;          ///< The correction after the first sweep, with a halo of two.
  Real* e;  ///< The correction after the second, with a halo of one. The finest stores none.

  [[nodiscard]] UNDULA_INLINE Sweeps<Real> sweeps(int mode) const {
    return mode < coarser_modes ? with_coarser : alone;
  }
};

/// The sum of a node's four couplings on the finest level, in 1/m^2.
template <class Real>
struct FinestCouplings {
  Real even;
  const Real* graded;  ///< Null on an even grid.

  template <class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> operator()(const At& at) const {
    return graded != nullptr ? at.load(graded) : Pack<At, Real>{} + even;
  }
};

/// The weights of the five-point Laplacian at a cursor, in 1/m^2.
template <class Real, class At>
struct Couplings {
  using Kind = AxisWeights<Real>;
  Pack<At, Real> west;
  Pack<At, Real> east;
  Real south;
  Real north;
  Pack<At, Real> sum;

  UNDULA_INLINE Couplings(const At& at, const Level<Real>& level)
      : west(at.along_x(level.x[Kind::to_lower])),
        east(at.along_x(level.x[Kind::to_upper])),
        south(level.y[Kind::to_lower][at.j]),
        north(level.y[Kind::to_upper][at.j]),
        sum(west + east + (south + north)) {}
};

/// The second sweep (M6), for one mode at a time. The weights, which all share, stay in registers.
template <class Real, class At>
class Ascent {
  using P = Pack<At, Real>;
  using Kind = AxisWeights<Real>;

 public:
  /// A mode's correction and residual between the two sweeps.
  struct Halfway {
    P u;
    P residual;
  };

  UNDULA_INLINE Ascent(const At& at, const Level<Real>& level, const Level<Real>& coarser)
      : screening_(at.load(level.screening)),
        at_(at),
        level_(level),
        coarser_(coarser),
        parent_(
            coarser.layout.offset(coarser.merges_x.parent(at.i), coarser.merges_y.parent(at.j))),
        couplings_(at, level) {
    UNDULA_UNROLL
    for (int b = 0; b < 3; ++b) {
      UNDULA_UNROLL
      for (int a = 0; a < 3; ++a) {
        weights_[b][a] =
            at.along_x(level.x[Kind::smoothed + a]) * level.y[Kind::interpolated + b][at.j] +
            at.along_x(level.x[Kind::interpolated + a]) * level.y[Kind::smoothed + b][at.j];
      }
    }
  }

  [[nodiscard]] UNDULA_INLINE Halfway after_first_sweep(int mode) const {
    const Real* u = level_.u + mode * level_.layout.plane;
    const std::ptrdiff_t row = level_.layout.row;
    const P centre = at_.load(u);
    return {centre, (level_.sweeps(mode).before - 1) * couplings_.sum * centre +
                        couplings_.west * at_.beside(u, -1) + couplings_.east * at_.beside(u, 1) +
                        couplings_.south * at_.load(u, -row) + couplings_.north * at_.load(u, row)};
  }

  /// Returns what the coarser level's correction adds to the residual, for a mode that lives there.
  [[nodiscard]] UNDULA_INLINE P from_coarser(int mode) const {
    const Real* e = coarser_.e + mode * coarser_.layout.plane + parent_;
    std::array<P, 3> rows{};
    UNDULA_UNROLL
    for (int b = 0; b < 3; ++b) {
      const Real* middle = e + (b - 1) * std::ptrdiff_t{coarser_.layout.row};
      UNDULA_UNROLL
      for (int a = 0; a < 3; ++a) {
        rows[b] += weights_[b][a] * at_.parents(middle + (a - 1), coarser_.merges_x);
      }
    }
    return rows[0] + rows[1] + rows[2];
  }

  [[nodiscard]] UNDULA_INLINE P after_second_sweep(int mode, Real stiffness,
                                                   const Halfway& halfway) const {
    const P diagonal = stiffness * screening_ + level_.sweeps(mode).after * couplings_.sum;
    return halfway.u + At::rough_quotient(halfway.residual, diagonal);
  }

 private:
  P screening_;
  const At& at_;
  const Level<Real>& level_;
  const Level<Real>& coarser_;
  std::ptrdiff_t parent_;
  Couplings<Real, At> couplings_;
  std::array<std::array<P, 3>, 3> weights_;
};

}  // namespace undula
