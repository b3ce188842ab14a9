// Moments of the elevation at every node, updated one state at a time. See docs/flow.md.
//
// State n changes the mean m, and the sums of the cubed and squared departures, in this order:
//   (V6)  e = (eta - m) / n    m += e    S3 += n (n-1) (n-2) e^3 - 3 e S2    S2 += n (n-1) e^2
//   (V7)  one count rises where there is a breaker, and another where the node is dry
//   (V8)  mean current = sum Q / sum d,  with Q averaged over a node's two faces
#pragma once

#include <array>
#include <cmath>

#include "kernels/shore/pair_flows.hpp"
#include "kernels/shore/wet.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

/// The planes of the moments. `squares` and `cubes` sum powers of the departure from the mean.
struct Moments {
  enum Plane { mean, squares, cubes, highest, lowest, rate_mean, rate_squares, planes };
};

/// Adds a state to the moments by Welford's update (V6), which loses no digits to a large mean.
template <class Real>
struct GatherStatistics : NodeKernel<double> {
  static constexpr const char* name = "statistics";
  SurfaceFlow<Real> flow;
  /// The elevation a step earlier, or null at t = 0. Unlike the equations' rate, the change since
  /// then is right where zones, paddles or the filter work against each other.
  const double* before;
  double per_step;  ///< In 1/s.
  const double* eta;
  WetTest wet;
  std::array<double*, Moments::planes> moments;
  double count;  ///< Number of states gathered, this one included.

  [[nodiscard]] int bytes_per_node() const { return (2 + 2 * Moments::planes) * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto value = at.load(eta);
    const auto rate =
        before != nullptr ? (value - at.load(before)) * per_step : flow.local_rates(at).eta;
    std::array<Pack<At, double>, Moments::planes> m;
    UNDULA_UNROLL
    for (int plane = 0; plane < Moments::planes; ++plane) m[plane] = at.load(moments[plane]);
    // Land that sinks must not pass for high water.
    auto water = value;
    if (wet.depth != nullptr) {
      water =
          where(wet.excess(value, at.load(wet.depth)) > 0.0, value, Pack<At, double>{} - HUGE_VAL);
    }
    if (count == 1) {
      m[Moments::highest] = water;
      m[Moments::lowest] = value;
    }

    const double pairs = count * (count - 1);
    const auto shift = (value - m[Moments::mean]) * (1 / count);
    const auto growth = pairs * shift * shift;
    m[Moments::mean] += shift;
    m[Moments::cubes] += shift * ((count - 2) * growth - 3.0 * m[Moments::squares]);
    m[Moments::squares] += growth;
    m[Moments::highest] = where(water > m[Moments::highest], water, m[Moments::highest]);
    m[Moments::lowest] = where(value < m[Moments::lowest], value, m[Moments::lowest]);
    const auto rate_shift = (rate - m[Moments::rate_mean]) * (1 / count);
    m[Moments::rate_mean] += rate_shift;
    m[Moments::rate_squares] += pairs * rate_shift * rate_shift;
    UNDULA_UNROLL
    for (int plane = 0; plane < Moments::planes; ++plane) at.store(moments[plane], m[plane]);
  }
};

/// The planes of plain sums over the states: two counts, the flux in m^2/s and the depth in metres.
struct Totals {
  enum Plane { in_breaker, dry, flux_x, flux_y, depth, planes };
};

/// Adds a state to the totals: (V7) and (V8).
template <class Real>
struct GatherTotals : NodeKernel<double> {
  static constexpr const char* name = "mean flow";
  FaceFluxes<Real> fluxes;
  WetTest wet;
  const double* eta;
  const Real* breakers;  ///< It is positive in a breaker, or null if there is none.
  std::array<double*, Totals::planes> totals;

  [[nodiscard]] static int bytes_per_node() { return 6 * sizeof(Real) + 6 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    const auto add = [&](int plane, P term) {
      at.store(totals[plane], at.load(totals[plane]) + term);
    };
    const auto at_node = [&](const auto& line) {
      return 0.5 * (fluxes.through(line, -1) + fluxes.through(line, 0));
    };
    const int row = fluxes.flows.pairs.row;
    add(Totals::flux_x, at_node(Along<0, At>{at, row}));
    if (row != 0) add(Totals::flux_y, at_node(Along<1, At>{at, row}));
    add(Totals::depth, At::template convert<double>(at.load(fluxes.flows.surface.d)));
    if (breakers != nullptr) {
      add(Totals::in_breaker,
          where(At::template convert<double>(at.load(breakers)) > 0.0, P{} + 1.0, P{}));
    }
    if (wet.depth != nullptr) {
      add(Totals::dry, where(wet.excess(at.load(eta), at.load(wet.depth)) > 0.0, P{}, P{} + 1.0));
    }
  }
};

/// Adds a state to the sums of eta L, eta L^2 and eta^2 L, with L the tide's rise: (V11).
struct GatherTide : NodeKernel<double> {
  static constexpr const char* name = "tide's part";
  static constexpr int planes = 3;
  const double* eta;
  double rise;
  std::array<double*, planes> sums;

  [[nodiscard]] static int bytes_per_node() { return (1 + 2 * planes) * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto product = at.load(eta) * rise;
    const std::array added{at.load(sums[0]) + product, at.load(sums[1]) + product * rise,
                           at.load(sums[2]) + product * at.load(eta)};
    UNDULA_UNROLL
    for (int plane = 0; plane < planes; ++plane) at.store(sums[plane], added[plane]);
  }
};

}  // namespace undula
