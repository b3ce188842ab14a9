// The filter where it must fade out, and where the velocity is more than the potential's gradient.
//
// In the notation of (W2), with lambda the size of L on the shortest wave, and W that wave's share
// in the local depth,
//   (W3)  eta -= sum over the axes of share D_6' M D_6 eta / (4^6 m) + L W L eta / lambda^2
// The first term fades towards a wall, where cut cells make the most short waves. Within three
// cells the second takes over, and further out W is zero.
#pragma once

#include "kernels/laplace/pairs.hpp"
#include "kernels/shore/faces.hpp"
#include "kernels/shore/jets.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

/// Takes the shortest waves out of eta and K, as the first term of (W3) does. The change in K is a
/// gradient, so it goes into phi.
template <class Real>
struct FadingFilter : NodeKernel<double> {
  static constexpr const char* name = "filter at a shore";
  static constexpr int order = max_halo;
  int row;
  std::array<double, 2> shares;  ///< As for `Filter`.
  /// On a graded grid these maps take their place, times each cell's area over the mean.
  std::array<const Real*, 2> local_shares;
  std::array<const Real*, 2> steps;
  /// How far each face lets long stencils cross it, from 0 to 1.
  std::array<const Real*, 2> clearance;
  const double* per_share;
  const double* depth;  ///< If not null, the surface is kept on this bed.
  JetLimits<Real> jets;
  SurfaceFields from;
  SurfaceFields to;

  [[nodiscard]] static int bytes_per_node() { return 5 * sizeof(double) + 4 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    SurfaceRates<Pack<At, double>> removed{};
    add_along(Along<0, At>{at, row}, removed);
    if (row != 0) add_along(Along<1, At>{at, row}, removed);
    const auto scale = per_share == nullptr ? Pack<At, double>{} + 1.0 : at.load(per_share);
    auto eta = at.load(from.eta) - scale * removed.eta;
    if (depth != nullptr) eta = larger(eta, -at.load(depth));
    const auto phi = at.load(from.phi) - scale * removed.phi;
    at.store_with_halo(to.eta, eta);
    at.store_with_halo(to.phi, phi);
  }

  template <int Axis, class At, class P>
  UNDULA_INLINE void add_along(const Along<Axis, At>& line, SurfaceRates<P>& removed) const {
    constexpr std::array<double, order> fifth{-1, 5, -10, 10, -5, 1};
    constexpr std::array<double, order + 1> sixth{1, -6, 15, -20, 15, -6, 1};
    UNDULA_UNROLL
    for (int first = -order; first <= 0; ++first) {
      SurfaceRates<P> difference{};
      auto least = line(clearance[Axis], first);
      UNDULA_UNROLL
      for (int n = 0; n < order; ++n) {
        difference.eta += fifth[n] * (line(from.eta, first + n + 1) - line(from.eta, first + n));
        difference.phi += fifth[n] * line.wide(steps[Axis], first + n);
        least = smaller(least, line(clearance[Axis], first + n));
      }
      const P share = local_shares[Axis] != nullptr
                          ? line.wide(local_shares[Axis], first + order / 2)
                          : P{} + shares[Axis];
      const P weight = share * (sixth[-first] / 4096) * At::template convert<double>(least);
      removed.eta += weight * difference.eta;
      removed.phi += weight * difference.phi;
    }
    if (jets.depth != nullptr) jets.add_along(line, removed);
  }
};

}  // namespace undula
