// The rollers that carry a breaker's momentum some way before the water gets it. See
// docs/breaking.md.
//
// The momentum m goes its own way at c = sqrt(g d), and fades in the time tau = c / (2 beta g):
//   (B7)  m_t + div(c m m / |m|) = -(p / rho) grad eta - m / tau
//   (B8)  U_t += ((p / rho) grad eta + m / tau) / d
// beta has its usual value, which was not checked against the paper of 1990. Stive and de Vriend's
// form has twice the tau, which puts Visser's current too near the shore.
#pragma once

#include "kernels/laplace/pairs.hpp"
#include "kernels/shore/faces.hpp"
#include "kernels/tiles.hpp"

namespace undula {

/// Takes a step (B7) of the rollers' momentum, and gives U what they take and release: (B8).
/// Returns the number of nodes that have a roller.
template <class Real>
struct CarryRollers : NodeKernel<double, Reduction::sum, 1> {
  static constexpr const char* name = "rollers";
  static constexpr double front_slope = 0.1;  ///< The beta of Nairn, Roelvink and Southgate.
  /// The momentum is held under the first share of d sqrt(g d), and dropped under the second.
  static constexpr double most = 0.5;
  static constexpr double least = 1e-5;
  FaceGrid<Real> grid;
  Real gravity;
  Real time_step;
  SolvedSurface<Real> surface;
  const Real* pressure;  ///< The breakers', over the density.
  std::array<const Real*, 2> conductance;
  /// 0 at the nodes that end an axis at a wall, whose mirror would send rollers in, and else 1.
  std::array<const Real*, 2> is_inner;
  std::array<const Real*, 2> before;  ///< The momentum along x and y over the density, in m^2/s.
  std::array<Real*, 2> after;
  std::array<double*, 2> vortical;
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return 5 * sizeof(Real); }

  template <class P>
  struct Roller {
    std::array<P, 2> momentum;
    std::array<P, 2> moved;  ///< The shares that go up each axis in a step, or down if negative.
    P released;              ///< The share that the water gets in a step.
  };

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, 1> operator()(const At& at) const {
    using P = Pack<At, Real>;
    const Along<0, At> x{at, grid.row};
    const Along<1, At> y{at, grid.row};
    std::array<P, 2> now{};
    P share{};
    const P nearby = trace(x, 0) + trace(x, -1) + trace(x, 1) + trace(y, -1) + trace(y, 1);
    if (At::any(nearby > Real(0))) {
      lively.mark(at, nearby > Real(0));
      const Roller<P> own = roller_at(x, 0);
      const P moved = size_of(own.moved[0]) + size_of(own.moved[1]);
      const P kept = (Real(1) - own.released) * (Real(1) - moved);
      now = {kept * own.momentum[0], kept * own.momentum[1]};
      trade_along(x, own, at.along_x(is_inner[0]), now);
      if (grid.row != 0) trade_along(y, own, P{} + is_inner[1][at.j], now);
      const P d = at.load(surface.d);
      const P relative = length_of(now) / (d * square_root<Real>(gravity * d));
      const P capped = smaller(Real(most) / relative, P{} + Real(1));
      share = where(length_of(now) > Real(1e-12), where(relative > Real(least), capped, P{}), P{});
    }
    at.store_with_halo(after[0], where(share > Real(0), share * now[0], P{}));
    at.store_with_halo(after[1], where(share > Real(0), share * now[1], P{}));
    return {At::template convert<double>(where(share > Real(0), P{} + Real(1), P{}))};
  }

  template <class P>
  [[nodiscard]] UNDULA_INLINE static P size_of(P value) {
    return larger(value, -value);
  }

  template <class P>
  [[nodiscard]] UNDULA_INLINE static P length_of(const std::array<P, 2>& vector) {
    return square_root<Real>(vector[0] * vector[0] + vector[1] * vector[1] + Real(1e-30));
  }

  /// Returns a positive number at a node with a roller or a breaker.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> trace(const Along<Axis, At>& line, int node) const {
    return size_of(line(before[0], node)) + size_of(line(before[1], node)) +
           size_of(line(pressure, node));
  }

  template <int Axis, class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE Roller<P> roller_at(const Along<Axis, At>& line, int node) const {
    const std::array momentum{line(before[0], node), line(before[1], node)};
    const P speed = square_root<Real>(gravity * line(surface.d, node));
    // No more may leave a node than it has.
    const P furthest = Real(0.7) * grid.least(line, node);
    const P way = smaller(speed * time_step, furthest) / length_of(momentum);
    const Real loss = Real(2 * front_slope) * gravity * time_step;
    std::array<P, 2> moved;
    moved[Axis] = way * momentum[Axis] * grid.per_width(line, node);
    moved[1 - Axis] = way * momentum[1 - Axis] * grid.per_width(line.turned());
    return {momentum, moved, loss / (loss + speed)};
  }

  /// Adds to `now` what comes through both faces along an axis, and settles the upper one's U.
  template <int Axis, class At, class P>
  UNDULA_INLINE void trade_along(const Along<Axis, At>& line, const Roller<P>& own, P takes_in,
                                 std::array<P, 2>& now) const {
    UNDULA_UNROLL
    for (int way = -1; way <= 1; way += 2) {
      const Roller<P> other = roller_at(line, way);
      const P open = where(line(conductance[Axis], way > 0 ? 0 : -1) > Real(0), P{} + Real(1), P{});
      const P coming = larger(Real(-way) * other.moved[Axis], P{}) *
                       (grid.per_width(line) * grid.width(line, way));
      const P share = open * takes_in * (Real(1) - other.released) * coming;
      const P drag = open * (line(pressure, 0) + line(pressure, way)) *
                     (line(surface.eta, 0) - line(surface.eta, way)) *
                     (Real(0.5 * way) * time_step * grid.per_gap(line, way > 0 ? 0 : -1));
      now[0] += share * other.momentum[0];
      now[1] += share * other.momentum[1];
      now[Axis] += Real(0.5) * drag;
      if (way < 0) continue;
      const P given = own.released * own.momentum[Axis] + other.released * other.momentum[Axis];
      const P gain = (open * given - Real(2) * drag) / (line(surface.d, 0) + line(surface.d, 1));
      line.at.store(vortical[Axis], line(vortical[Axis], 0) + At::template convert<double>(gain));
    }
  }
};

}  // namespace undula
