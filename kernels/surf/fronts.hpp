// The shape and the motion of the fronts of waves, from which breakers are found. See
// docs/breaking.md.
//
// With the `flattening` F, breakers are sought only while one is at work or some node has
//   (B1)  F |grad eta| > 0.35
#pragma once

#include "kernels/shore/faces.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

/// Returns the factor by which a front would be steeper on a grid that is fine for the depth `d`.
/// It starts to rise at half a depth to a cell, and for a while stays at 1.5.
template <class Real, class P, class Spacing>
UNDULA_INLINE P flattening(P d, Spacing spacing) {
  const P cell = spacing / d;
  return larger(larger(P{} + Real(1), Real(1.2) * cell), smaller(Real(2) * cell, P{} + Real(1.5)));
}

/// The test (B1), which needs no neighbour's flow. Breakers are sought while any node passes it.
struct SteepWaves {
  static constexpr double least_slope = 0.35;

  template <class At, class Real>
  [[nodiscard]] UNDULA_INLINE static Pack<At, double> excess(const At& at,
                                                             const SurfaceFlow<Real>& flow) {
    const Along<0, At> line{at, flow.pairs.row};
    const auto d = at.load(flow.surface.d);
    const auto slope = flow.slopes(at).eta;
    const auto x = slope[0] * flattening<Real>(d, flow.pairs.spacings.width(line));
    const auto y = slope[1] * flattening<Real>(d, flow.pairs.spacings.width(line.turned()));
    return At::template convert<double>(x * x + y * y) - least_slope * least_slope;
  }
};

/// The rate s = -d div(mean velocity) at which the flow thickens a column that moves with it, in
/// m/s. It is large in a bore, and small in a tongue of water that slides up a slope.
template <class Real>
struct Convergence {
  FaceGrid<Real> grid;
  const Real* rise;
  const Real* d;
  std::array<const Real*, 2> flux;  ///< The faces' volume fluxes. Without them s is the rise.

  template <class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> operator()(const At& at) const {
    auto sum = at.load(rise);
    if (flux[0] == nullptr) return sum;
    sum += carried(Along<0, At>{at, grid.row});
    return grid.row != 0 ? sum + carried(Along<1, At>{at, grid.row}) : sum;
  }

  /// Returns the mean velocity times the depth's slope.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> carried(const Along<Axis, At>& line) const {
    const auto through = [&](int face) {
      const auto lower = line(d, face);
      const auto upper = line(d, face + 1);
      return line(flux[Axis], face) * (upper - lower) / (upper + lower);
    };
    return (through(0) + through(-1)) * grid.per_width(line);
  }
};

/// The shape and the motion of the surface when a step begins. The first three have a halo of one.
template <class Real>
struct FrontShape {
  static constexpr int planes = 6;
  Real* rise;                     ///< The elevation's rate in m/s, as the current sees it.
  std::array<Real*, 2> slope;     ///< The elevation's gradient.
  std::array<Real*, 2> velocity;  ///< The water's horizontal velocity at the surface, in m/s.
  Real* convergence;
};

template <class Real>
struct MeasureFronts : NodeKernel<Real> {
  static constexpr const char* name = "measure fronts";
  SurfaceFlow<Real> flow;
  Convergence<Real> convergence;
  FrontShape<Real> shape;

  [[nodiscard]] int bytes_per_node() const {
    return 10 * sizeof(Real) + flow.pairs.bytes_per_node();
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto slopes = flow.slopes(at);
    const auto w = at.load(flow.found.w);
    at.store(shape.convergence, convergence(at));
    at.store_with_halo(shape.rise, at.load(flow.found.rise));
    UNDULA_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      at.store_with_halo(shape.slope[axis], slopes.eta[axis]);
      at.store(shape.velocity[axis], slopes.phi[axis] - w * slopes.eta[axis]);
    }
  }
};

}  // namespace undula
