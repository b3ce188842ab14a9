// The multigrid cycle's passes over every level but the finest. See docs/method.md.
#pragma once

#include <array>

#include "kernels/laplace/multigrid.hpp"

namespace undula {

struct ModeRange {
  int first;
  int last;

  /// Returns all of a level's modes or, if `is_layered`, the one mode of a cursor's layer.
  UNDULA_INLINE static ModeRange of(int modes, bool is_layered, int layer) {
    return is_layered ? ModeRange{layer, layer + 1} : ModeRange{0, modes};
  }
};

/// Takes the mean of the finer level's residual on a node of `level`, and makes the first sweep.
/// The weights, which all modes share, stay in registers. Every call writes the same screening, so
/// that no mode waits for another.
template <class Real, class At>
UNDULA_INLINE void descend(const At& at, const Level<Real>& finer, const Level<Real>& level,
                           const Real* stiffness, ModeRange modes) {
  using P = Pack<At, Real>;
  using Kind = AxisWeights<Real>;
  const std::ptrdiff_t first_child =
      finer.layout.offset(level.merges_x.first_child(at.i), level.merges_y.first_child(at.j));
  const auto child = [&](const Real* field, int a, int b) {
    return at.children(field + first_child + b * std::ptrdiff_t{finer.layout.row} + a,
                       level.merges_x);
  };
  const std::array<P, 2> mean_x{at.along_x(level.x[Kind::mean]),
                                at.along_x(level.x[Kind::mean + 1])};
  const std::array<Real, 2> mean_y{level.y[Kind::mean][at.j], level.y[Kind::mean + 1][at.j]};
  const auto row_mean = [&](const Real* field, int b) {
    return mean_x[0] * child(field, 0, b) + mean_x[1] * child(field, 1, b);
  };
  const auto column_mean = [&](const Real* field, int a) {
    return mean_y[0] * child(field, a, 0) + mean_y[1] * child(field, a, 1);
  };
  std::array<P, 4> residual_x;
  std::array<Real, 4> residual_y;
  UNDULA_UNROLL
  for (int a = 0; a < 4; ++a) {
    residual_x[a] = at.along_x(level.x[Kind::residual + a]);
    residual_y[a] = level.y[Kind::residual + a][at.j];
  }
  const P couplings = Couplings<Real, At>(at, level).sum;
  const P screening =
      mean_y[0] * row_mean(finer.screening, 0) + mean_y[1] * row_mean(finer.screening, 1);

  for (int mode = modes.first; mode < modes.last; ++mode) {
    const Real* u = finer.u + mode * finer.layout.plane;
    P residual{};
    UNDULA_UNROLL
    for (int a = 0; a < 4; ++a) {
      residual += residual_y[a] * row_mean(u, a - 1) + residual_x[a] * column_mean(u, a - 1);
    }
    const P diagonal = stiffness[mode] * screening + level.sweeps(mode).before * couplings;
    at.store_with_halo(level.u + mode * level.layout.plane, At::rough_quotient(residual, diagonal));
  }
  at.store_with_halo(level.screening, screening);
}

/// Adds the coarser level's correction on a node of `level`, makes the second sweep, and stores e.
template <class Real, class At>
UNDULA_INLINE void ascend(const At& at, const Level<Real>& level, const Level<Real>& coarser,
                          const Real* stiffness, ModeRange modes) {
  const Ascent<Real, At> ascent(at, level, coarser);
  for (int mode = modes.first; mode < modes.last; ++mode) {
    auto halfway = ascent.after_first_sweep(mode);
    if (mode < level.coarser_modes) halfway.residual += ascent.from_coarser(mode);
    at.store_with_halo(level.e + mode * level.layout.plane,
                       ascent.after_second_sweep(mode, stiffness[mode], halfway));
  }
}

/// The cycle's pass down to `level`: (M5).
template <class Real>
struct Descend : NodeKernel<Real> {
  static constexpr const char* name = "multigrid down";
  static constexpr int gpu_lanes = 1;  // A node's children are a pair already.
  Level<Real> finer;
  Level<Real> level;
  const Real* stiffness;
  bool is_layered;

  [[nodiscard]] int bytes_per_node() const {
    const int children = (level.merges_x.halves ? 2 : 1) * (level.merges_y.halves ? 2 : 1);
    return (children + 1) * (level.modes + 1) * sizeof(Real) / (is_layered ? level.modes : 1);
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    descend(at, finer, level, stiffness, ModeRange::of(level.modes, is_layered, at.k));
  }
};

/// The cycle's pass up to `level`: (M6).
template <class Real>
struct Ascend : NodeKernel<Real> {
  static constexpr const char* name = "multigrid up";
  Level<Real> level;
  Level<Real> coarser;
  const Real* stiffness;
  bool is_layered;

  [[nodiscard]] int bytes_per_node() const {
    const int planes = 2 * level.modes + 1 + level.coarser_modes / 4;
    return planes * sizeof(Real) / (is_layered ? level.modes : 1);
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    ascend(at, level, coarser, stiffness, ModeRange::of(level.modes, is_layered, at.k));
  }
};

/// Makes the passes (M5) and (M6) on all the smallest levels in one launch, a team for each mode.
template <class Real>
struct CycleSmallLevels {
  static constexpr const char* name = "multigrid, small levels";
  static constexpr int most_levels = 14;
  /// The level above the small ones, the small ones, and an empty one.
  std::array<Level<Real>, most_levels + 2> levels;
  const Real* stiffness;

  template <class Team>
  UNDULA_INLINE void operator()(int mode, const Team& team) const {
    int l = 1;
    for (; mode < levels[l].modes; ++l) {
      team.for_each_node({levels[l].layout, 2}, [&](const auto& at) {
        descend(at, levels[l - 1], levels[l], stiffness, {mode, mode + 1});
      });
    }
    for (--l; l > 0; --l) {
      team.for_each_node({levels[l].layout, 1}, [&](const auto& at) {
        ascend(at, levels[l], levels[l + 1], stiffness, {mode, mode + 1});
      });
    }
  }
};

}  // namespace undula
