// A V(1,1) cycle for each vertical mode's model  (mu - Laplacian) e = r,  mu = stiffness / d^2.
//
// Cells merge in pairs along each axis, so any size coarsens. A smoothing sweep is
//   e += (r - M e) / (mu + alpha c),   c the sum of the couplings to the four neighbours,
// which damps best the waves whose Laplacian is near alpha c. From e = 0 the first sweep needs no
// neighbours, so whoever computes r stores its result u = r / (mu + alpha c) instead. Going down
// and coming up are then one pass each.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/layout.hpp"

namespace undula {

/// The alphas of the two sweeps.
template <class Real>
struct Sweeps {
  Real before;
  Real after;
};

/// Weights along one axis of a level: a row of `stride` entries for each kind.
template <class Real>
struct AxisWeights {
  enum Kind {
    to_lower,  ///< The coupling to the neighbour below, zero at a wall.
    to_upper,
    /// Three weights: of the parent and its neighbours in the value interpolated at this cell.
    interpolated,
    /// Three weights: of the same cells in what the second sweep leaves of that value.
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
  bool halves_x;  ///< Whether this level merges the finer one's cells along x.
  bool halves_y;
  int modes;          ///< The lowest so many modes live on this level,
  int coarser_modes;  ///< and so many on the next. The others are screened enough to end here.
  Sweeps<Real> with_coarser;
  Sweeps<Real> alone;
  Real* inverse_d;
  Real* u;  ///< After the first sweep, with a halo of two.
  Real* e;  ///< After the second, with a halo of one. The finest level uses it without storing it.

  [[nodiscard]] UNDULA_INLINE Sweeps<Real> sweeps(int mode) const {
    return mode < coarser_modes ? with_coarser : alone;
  }
};

/// The five-point Laplacian at a cursor.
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

/// The second sweep, for one mode at a time. It keeps the weights, which all modes share, in
/// registers.
template <class Real, class At>
class Ascent {
  using P = Pack<At, Real>;
  using Kind = AxisWeights<Real>;

 public:
  /// A mode between the sweeps.
  struct Halfway {
    P u;
    P residual;
  };

  UNDULA_INLINE Ascent(const At& at, const Level<Real>& level, const Level<Real>& coarser)
      : inverse_d_(at.load(level.inverse_d)),
        at_(at),
        level_(level),
        coarser_(coarser),
        parent_(coarser.layout.offset(at.i >> static_cast<int>(coarser.halves_x),
                                      at.j >> static_cast<int>(coarser.halves_y))),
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

  /// What the coarser level's correction adds to the residual, for a mode that lives there.
  [[nodiscard]] UNDULA_INLINE P from_coarser(int mode) const {
    const Real* e = coarser_.e + mode * coarser_.layout.plane + parent_;
    std::array<P, 3> rows{};
    UNDULA_UNROLL
    for (int b = 0; b < 3; ++b) {
      const Real* middle = e + (b - 1) * std::ptrdiff_t{coarser_.layout.row};
      UNDULA_UNROLL
      for (int a = 0; a < 3; ++a) {
        rows[b] += weights_[b][a] * At::parents(middle + (a - 1), coarser_.halves_x);
      }
    }
    return rows[0] + rows[1] + rows[2];
  }

  [[nodiscard]] UNDULA_INLINE P after_second_sweep(int mode, Real stiffness,
                                                   const Halfway& halfway) const {
    const P diagonal =
        stiffness * (inverse_d_ * inverse_d_) + level_.sweeps(mode).after * couplings_.sum;
    return halfway.u + At::rough_quotient(halfway.residual, diagonal);
  }

 private:
  P inverse_d_;
  const At& at_;
  const Level<Real>& level_;
  const Level<Real>& coarser_;
  std::ptrdiff_t parent_;
  Couplings<Real, At> couplings_;
  std::array<std::array<P, 3>, 3> weights_;
};

}  // namespace undula
