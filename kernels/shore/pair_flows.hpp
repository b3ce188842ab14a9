// The volume flux through a face.
//
// In the notation of (L1), with psi_b on the bed, and summed over the pairs that cross the face,
//   (H3)  Q = dx sum W ({d} [phi] + [d <psi>] - {psi_b} [h])
#pragma once

#include "kernels/laplace/rates.hpp"
#include "kernels/shore/faces.hpp"

namespace undula {

/// The flows along the pairs of a solution, whose solver keeps its `potential`.
template <class Real>
struct PairFlows {
  Pairs<Real> pairs;
  SolvedSurface<Real> surface;
  ColumnIntegrals<Real> integrals;

  /// Adds up those that cross a face, in m^2/s. Face 0 lies ahead of the cursor, and -1 behind it.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> through(const Along<Axis, At>& line, int face) const {
    using P = Pack<At, Real>;
    P sum{};
    UNDULA_UNROLL
    for (int apart = 1; apart <= max_radius; ++apart) {
      if (apart > pairs.radius) continue;
      UNDULA_UNROLL
      for (int behind = apart - 1; behind >= 0; --behind) {
        const int first = face - behind;
        const auto change = [&](const Real* f) { return line(f, first + apart) - line(f, first); };
        const auto both = [&](const Real* f) { return line(f, first + apart) + line(f, first); };
        P step{};
        UNDULA_UNROLL
        for (int n = 0; n < apart; ++n) step += line(surface.steps[Axis], first + n);
        const P twice = both(surface.d) * step -
                        (change(surface.d) - change(surface.eta)) * both(integrals.on_bed);
        const P weight = pairs.template weight<Axis>(line.at, first, apart);
        sum += weight * (Real(0.5) * twice + change(integrals.potential));
      }
    }
    return sum * pairs.spacings.run(line);
  }
};

/// The fluxes as a fixed place sees them, with any uniform current.
template <class Real>
struct FaceFluxes {
  PairFlows<Real> flows;
  std::array<const Real*, 2> stored;  ///< With shallows, the fluxes that move the water. Else null.
  std::array<double, 2> current;

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> through(const Along<Axis, At>& line,
                                                       int face) const {
    const auto own = stored[Axis] != nullptr ? line(stored[Axis], face) : flows.through(line, face);
    const auto d = line.wide(flows.surface.d, face) + line.wide(flows.surface.d, face + 1);
    return At::template convert<double>(own) + 0.5 * current[Axis] * d;
  }
};

}  // namespace undula
