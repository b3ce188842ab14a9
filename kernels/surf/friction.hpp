// Friction on the bed, and between neighbouring currents. See docs/shore.md.
//
// The stirring P follows the breakers' damping D and convergence s. The velocity u on the bed meets
// the `drag` c, and eddies act on the vorticity zeta:
//   (R1)  P += (D s^2 - P) dt / (dt + 30 sqrt(d / g))
//   (R2)  U -= c u dt / (d + c dt)
//   (R3)  U += dt z x grad(nu d zeta) / d    nu = min(d P^(1/3), 0.2 dx^2 / dt)
#pragma once

#include "kernels/laplace/pairs.hpp"
#include "kernels/shore/faces.hpp"
#include "kernels/tiles.hpp"

namespace undula {

/// Follows the power that breakers have lately given to eddies, over the density, in m^3/s^3: (R1).
/// It stays above zero wherever there has been surf, swash or a sheared current.
template <class Real>
struct FollowStirring : NodeKernel<double> {
  static constexpr const char* name = "stirring";
  static constexpr double trace = 1e-30;
  /// Eddies last this many times sqrt(d / g), which is a few periods of the waves that break there.
  static constexpr double lifetime = 30;
  /// A current counts as sheared from this vorticity, times sqrt(d / g).
  static constexpr double least_shear = 1e-3;
  double gravity;
  double time_step;
  const Real* d;
  const Real* thin;
  const Real* vorticity;
  const Real* damping;  ///< This and the next are the breakers', or null while there are none.
  const Real* convergence;
  double* stirring;

  [[nodiscard]] static int bytes_per_node() { return 5 * sizeof(Real) + 2 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    const auto wide = [&](const Real* field) {
      return At::template convert<double>(at.load(field));
    };
    const P old = at.load(stirring);
    const P power =
        damping != nullptr ? wide(damping) * wide(convergence) * wide(convergence) : P{};
    const P shear =
        wide(vorticity) * wide(vorticity) * wide(d) - least_shear * least_shear * gravity;
    const P cause = larger(larger(old, power), larger(wide(thin), shear));
    P now{};
    if (At::any(cause > 0.0)) {
      const P share =
          time_step / (time_step + lifetime * square_root<double>(wide(d) * (1 / gravity)));
      now = where(cause > 0.0, larger(old + share * (power - old), P{} + trace), P{});
    }
    at.store_with_halo(stirring, now);
  }
};

/// Takes a step's friction (R2) and mixing (R3) out of U.
template <class Real>
struct Rub : NodeKernel<double> {
  static constexpr const char* name = "friction";
  static constexpr double viscosity = 1e-6;  ///< Water's, in m^2/s.
  FaceGrid<Real> grid;
  double gravity;
  double time_step;
  std::array<double, 2> current;
  SolvedSurface<Real> surface;
  const Real* on_bed;  ///< Psi on the bed.
  std::array<const Real*, 2> conductance;
  const Real* vorticity;
  const double* stirring;
  /// Nikuradse's roughness in metres, or minus Manning's n, or NaN for no friction. Where it is
  /// infinite or null, the bed has `where_stirred`.
  const Real* roughness;
  Real where_stirred;
  Real stokes_layer;  ///< The least drag in m/s: sqrt(viscosity omega / 2), for waves of omega.
  std::array<double*, 2> vortical;
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return 8 * sizeof(Real) + 5 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    rub_along(Along<0, At>{at, grid.row});
    if (grid.row != 0) rub_along(Along<1, At>{at, grid.row});
  }

  template <int Axis, class At>
  UNDULA_INLINE void rub_along(const Along<Axis, At>& line) const {
    using P = Pack<At, Real>;
    const P stirred = At::template convert<Real>(larger(line(stirring, 0), line(stirring, 1)));
    const P nearby = grid.row == 0 ? stirred
                                   : At::template convert<Real>(larger(
                                         larger(line(stirring, 0, -1), line(stirring, 1, -1)),
                                         larger(line(stirring, 0, 1), line(stirring, 1, 1))));
    if (roughness == nullptr && !At::any(larger(stirred, nearby) > Real(0))) return;
    const P none = P{} + std::numeric_limits<Real>::quiet_NaN();
    const P usual = where(stirred > Real(0), P{} + where_stirred, none);
    const auto at_node = [&](int node) {
      const P own = line(roughness, node);
      return where(own > std::numeric_limits<Real>::max(), usual, own);
    };
    const P bed = roughness != nullptr ? rougher(at_node(0), at_node(1)) : usual;
    const P d = Real(0.5) * (line(surface.d, 0) + line(surface.d, 1));
    P change = At::any(is_given(bed)) ? where(is_given(bed), bed_friction(line, bed, d), P{}) : P{};
    if (grid.row != 0)
      change += (eddy_stress(line, 0) - eddy_stress(line, -1)) / d *
                (Real((Axis == 0 ? -1 : 1) * time_step) * grid.per_width(line.turned()));
    change = where(line(conductance[Axis], 0) > Real(0), change, P{});
    line.at.store(vortical[Axis], line(vortical[Axis], 0) + At::template convert<double>(change));
    lively.mark(line.at, larger(change, -change) > Real(0));
  }

  /// Tells a roughness from NaN.
  template <class P>
  [[nodiscard]] UNDULA_INLINE static auto is_given(P bed) {
    return bed * bed > Real(-1);
  }

  /// A face takes the same of its two nodes' values whichever way the axis runs.
  template <class P>
  [[nodiscard]] UNDULA_INLINE static P rougher(P one, P other) {
    return where(other * other > one * one, other, where(is_given(one), one, other));
  }

  /// Returns the velocity on the bed in m/s, less the uniform current.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> near_bed(const Along<Axis, At>& line, int face,
                                                      int across) const {
    const auto step = line(surface.steps[Axis], face, across) + line(on_bed, face + 1, across) -
                      line(on_bed, face, across);
    return where(line(conductance[Axis], face, across) > Real(0), step * grid.per_gap(line, face),
                 Pack<At, Real>{});
  }

  /// Returns the change in velocity. It is implicit, so a film stops and never turns back. Whatever
  /// drives the uniform current makes up for its own friction.
  template <int Axis, class At, class P>
  [[nodiscard]] UNDULA_INLINE P bed_friction(const Along<Axis, At>& line, P bed, P d) const {
    const Along<1 - Axis, At> other{line.at, line.row};
    const P own = near_bed(line, 0, 0);
    const P along = own + Real(current[Axis]);
    P across = P{} + Real(current[1 - Axis]);
    if (grid.row != 0) {
      across += Real(0.25) * ((near_bed(other, 0, 0) + near_bed(other, 0, 1)) +
                              (near_bed(other, -1, 0) + near_bed(other, -1, 1)));
    }
    const P resistance = drag<At>(square_root<Real>(along * along + across * across), bed, d);
    P stress = resistance * along;
    if (current[Axis] != 0) {
      const auto speed = Real(std::sqrt(current[0] * current[0] + current[1] * current[1]));
      stress -= drag<At>(P{} + speed, bed, d) * Real(current[Axis]);
    }
    return -stress * Real(time_step) / (d + Real(time_step) * resistance);
  }

  /// Returns the stress over the density and the velocity, in m/s: by the logarithmic law of a bed
  /// that is rough or smooth, or a laminar layer's or film's if that is more, or else by Manning's.
  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE P drag(P speed, P bed, P d) const {
    constexpr auto e = Real(2.718281828459045);
    const P z0 = larger(bed, P{}) * Real(1.0 / 30) + Real(2.2 * viscosity) / (speed + Real(1e-12));
    const P root = Real(0.4) / logarithm<Real>(e + d / (e * z0));
    const P by_roughness =
        larger(larger(root * root * speed, P{} + stokes_layer), Real(3 * viscosity) / d);
    if (!At::any(bed < Real(0))) return by_roughness;
    return where(bed < Real(0), Real(gravity) * bed * bed * speed / cube_root<Real>(d),
                 by_roughness);
  }

  /// Returns nu d zeta at a corner beside the face, with Battjes's eddy viscosity nu. It acts on
  /// the vorticity zeta alone, and so leaves waves as they are.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> eddy_stress(const Along<Axis, At>& line,
                                                         int corner) const {
    using P = Pack<At, Real>;
    const auto around = [&](const auto* field) {
      return (line(field, 0, corner) + line(field, 1, corner + 1)) +
             (line(field, 1, corner) + line(field, 0, corner + 1));
    };
    const P power = Real(0.25) * At::template convert<Real>(around(stirring));
    if (!At::any(power > Real(1e-20))) return P{};
    const P d = smaller(smaller(line(surface.d, 0, corner), line(surface.d, 1, corner)),
                        smaller(line(surface.d, 0, corner + 1), line(surface.d, 1, corner + 1)));
    const P spacing = smaller(grid.gap(line), grid.gap(line.turned(), corner));
    const P nu = smaller(d * cube_root<Real>(power), Real(0.2 / time_step) * spacing * spacing);
    return where(power > Real(1e-20), nu * d * line(vorticity, 0, corner), P{});
  }
};

}  // namespace undula
