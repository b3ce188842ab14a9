// What holds the jet that a wave throws up a wall: (B10) and (B11) in docs/breaking.md.
#pragma once

#include "kernels/shore/faces.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

/// The finer the grid, the faster and thinner such a jet is, until it overturns.
template <class Real>
struct JetLimits {
  static constexpr double steepest = 2.5;  ///< Water that has a greater slope slumps.
  /// The share of a cell by which the flow may converge in a step before it is cushioned.
  static constexpr double hardest = 0.3;
  static constexpr double pace = 0.2;  ///< Both are diffusions, which are stable up to a quarter.
  double time_step;
  Spacings<Real> spacings;
  std::array<const Real*, 2> steps;
  std::array<const double*, 2> open;
  const double* per_share;
  const double* depth;  ///< Null if nothing is limited.
  const double* eta;

  /// Adds what slumps from the node, before the factor `per_share`. The potential goes with the
  /// water. Otherwise a jet digs a slot one node wide as it falls back.
  template <int Axis, class At, class P>
  UNDULA_INLINE void slump(const Along<Axis, At>& line, SurfaceRates<P>& removed) const {
    UNDULA_UNROLL
    for (int face = -1; face <= 0; ++face) {
      const P rise = line(eta, face + 1) - line(eta, face);
      const P limit = steepest * spacings.template gap<double>(line, face);
      if (!At::any(larger(rise, -rise) > limit)) continue;
      // A slope of the bed is none of the water's.
      const P thicker = rise + (line(depth, face + 1) - line(depth, face));
      const P excess = larger(smaller(rise, thicker), -larger(rise, thicker)) - limit;
      P share = (face < 0 ? pace : -pace) * opening(line, face) * excess / larger(rise, -rise);
      if (per_share != nullptr)
        share = share / larger(line(per_share, face), line(per_share, face + 1));
      const P flows = smaller(excess, opening(line, face));
      removed.eta += where(flows > 0.0, share * rise, P{});
      removed.phi += where(flows > 0.0, share * line.wide(steps[Axis], face), P{});
    }
  }

  /// Returns the change in phi that spreads an impact over as long as a step can follow.
  template <class At, class P = Pack<At, double>>
  [[nodiscard]] UNDULA_INLINE P cushion(const At& at, int row) const {
    const Along<0, At> line{at, row};
    const P divergence = spreading(line) + (row != 0 ? spreading(line.turned()) : P{});
    const P hardness = larger(divergence, -divergence) * (time_step / hardest);
    if (!At::any(hardness > 1.0)) return P{};
    const P cell = spacings.template least<double>(line);
    // Thin water has the upwind scheme.
    const P share = where(at.load(eta) + at.load(depth) > 2.0 * cell, P{} + pace, P{});
    return share * ramp<double>(hardness, 1, 2) * cell * cell * divergence;
  }

  template <int Axis, class At, class P = Pack<At, double>>
  [[nodiscard]] UNDULA_INLINE P spreading(const Along<Axis, At>& line) const {
    const auto flow = [&](int face) {
      return smaller(opening(line, face), P{} + 1.0) * line.wide(steps[Axis], face) *
             At::template convert<double>(spacings.per_gap(line, face));
    };
    return (flow(0) - flow(-1)) * spacings.template per_width<double>(line);
  }

  template <int Axis, class At, class P = Pack<At, double>>
  [[nodiscard]] UNDULA_INLINE P opening(const Along<Axis, At>& line, int face) const {
    return open[Axis] != nullptr ? line(open[Axis], face) : P{} + 1.0;
  }
};

}  // namespace undula
