// The free-surface conditions, and their integration in time. See docs/method.md.
//
//   (S1)  eta_t = -grad eta . grad phi + w (1 + |grad eta|^2)
//   (S2)  phi_t = -g eta - B    B = |grad phi|^2 / 2 - w^2 (1 + |grad eta|^2) / 2
//   (S3)  classical RK4 on y = (eta, phi): y += dt (f_1 + 2 f_2 + 2 f_3 + f_4) / 6
//   (S4)  y -= (share_x D_x^12 y + share_y D_y^12 y) / 4^6,  with D^12 the twelfth difference
// A uniform current U_c and a pressure p add
//   (F1)  eta_t += -U_c . grad eta    phi_t += -U_c . grad phi - p / rho
#pragma once

#include <array>

#include "kernels/laplace/balance.hpp"
#include "kernels/laplace/rates.hpp"
#include "kernels/layout.hpp"

namespace undula {

/// The elevation eta in m and the surface's potential phi in m^2/s, or their rates of change.
struct SurfaceFields {
  double* eta;
  double* phi;
};

template <class P>
struct SurfaceRates {
  P eta;
  P phi;
};

/// A uniform current in m/s, which the potential leaves out, and a pressure on the surface.
struct Forcing {
  std::array<double, 2> current;
  const double* head;  ///< The pressure over the density, in m^2/s^2, or null.
};

template <class P>
struct Slopes {
  std::array<P, 2> eta{};
  std::array<P, 2> phi{};
};

/// What the last solve knows of the surface.
template <class Real>
struct SurfaceFlow {
  Pairs<Real> pairs;
  SolvedSurface<Real> surface;
  FlowRates<Real> found;
  const double* surplus;  ///< The sums of `SumSurplus`.
  Forcing forcing{};

  /// Returns the rates (S1) and (S2) as seen from the current, without the term -g eta.
  template <class At>
  [[nodiscard]] UNDULA_INLINE SurfaceRates<Pack<At, double>> rates(const At& at) const {
    const auto rise = At::template convert<double>(at.load(found.rise));
    return {rise - surplus_share(surplus) * larger(rise, -rise),
            -At::template convert<double>(at.load(found.head))};
  }

  /// Returns the gradients (D1) of eta and phi. Across a wall they fall to zero.
  template <class At>
  [[nodiscard]] UNDULA_INLINE Slopes<Pack<At, Real>> slopes(const At& at) const {
    const auto eta = at.load(surface.eta);
    const auto half_scale = Real(0.5) * pairs.scale(at);
    Slopes<Pack<At, Real>> sums;
    pairs.for_each(at, surface, [&](const auto& other) {
      const int axis = other.along_x != 0 ? 0 : 1;
      const auto weight = half_scale * other.weight * other.way;
      sums.eta[axis] += weight * (other.load(surface.eta) - eta);
      sums.phi[axis] += weight * other.step;
    });
    return sums;
  }

  /// Returns the terms (F1) of current and pressure.
  template <class At>
  [[nodiscard]] UNDULA_INLINE SurfaceRates<Pack<At, double>> forced_rates(const At& at) const {
    SurfaceRates<Pack<At, double>> forced{};
    if (forcing.current[0] != 0 || forcing.current[1] != 0) {
      const auto [of_eta, of_phi] = slopes(at);
      const auto against_current = [&](const auto& slope) {
        return -forcing.current[0] * At::template convert<double>(slope[0]) -
               forcing.current[1] * At::template convert<double>(slope[1]);
      };
      forced = {against_current(of_eta), against_current(of_phi)};
    }
    if (forcing.head != nullptr) forced.phi -= at.load(forcing.head);
    return forced;
  }

  /// Returns the rates at a fixed place.
  template <class At>
  [[nodiscard]] UNDULA_INLINE SurfaceRates<Pack<At, double>> local_rates(const At& at) const {
    const auto own = rates(at);
    const auto forced = forced_rates(at);
    return {own.eta + forced.eta, own.phi + forced.phi};
  }
};

/// Takes a stage (S3) of RK4:  sum = sum_so_far + to_sum * rate,  next = start + to_next * rate.
template <class Real>
struct Advance : NodeKernel<double> {
  static constexpr const char* name = "advance";
  SurfaceFlow<Real> flow;
  std::array<SurfaceFields, 2> strip_rates;  ///< The zones' rates (Z1) for each axis, or null.
  Region between_strips;                     ///< The nodes where those rates are zero.
  double gravity;
  const double* eta;  ///< The elevation of the stage whose rates are taken.
  SurfaceFields start;
  SurfaceFields sum_so_far;
  SurfaceFields sum;  ///< Null in the last stage, whose `start` is the sum.
  SurfaceFields next;
  double to_sum;
  double to_next;

  [[nodiscard]] int bytes_per_node() const {
    const int doubles = eta == start.eta ? 6 : sum.eta != nullptr ? 9 : 5;
    return 2 * sizeof(Real) + doubles * sizeof(double);
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    auto rates = flow.local_rates(at);
    rates.phi -= gravity * at.load(eta);
    const std::array is_between{at.i >= between_strips.i0 && at.i + max_lanes <= between_strips.i1,
                                at.j >= between_strips.j0 && at.j < between_strips.j1};
    UNDULA_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      if (strip_rates[axis].eta == nullptr || is_between[axis]) continue;
      rates.eta += at.load(strip_rates[axis].eta);
      rates.phi += at.load(strip_rates[axis].phi);
    }
    const auto next_eta = at.load(start.eta) + to_next * rates.eta;
    const auto next_phi = at.load(start.phi) + to_next * rates.phi;
    if (sum.eta != nullptr) {
      const auto sum_eta = at.load(sum_so_far.eta) + to_sum * rates.eta;
      const auto sum_phi = at.load(sum_so_far.phi) + to_sum * rates.phi;
      at.store(sum.eta, sum_eta);
      at.store(sum.phi, sum_phi);
    }
    at.store_with_halo(next.eta, next_eta);
    at.store_with_halo(next.phi, next_phi);
  }
};

/// Takes the shortest waves out of eta and phi with the twelfth difference along each axis: (S4).
struct Filter : NodeKernel<double> {
  static constexpr const char* name = "filter";
  SurfaceFields from;
  SurfaceFields to;
  int row;
  double share_x;  ///< The fraction removed from a two-node wave along x.
  double share_y;

  [[nodiscard]] static int bytes_per_node() { return 4 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    at.prefetch(from.eta);
    at.prefetch(from.phi);
    const auto eta = filtered(at, from.eta);
    const auto phi = filtered(at, from.phi);
    at.store_with_halo(to.eta, eta);
    at.store_with_halo(to.phi, phi);
  }

  template <class At>
  UNDULA_INLINE Pack<At, double> filtered(const At& at, const double* field) const {
    constexpr std::array<double, max_halo> binomials{-792, 495, -220, 66, -12, 1};
    const auto value = at.load(field);
    const auto twice = value + value;
    Pack<At, double> along_x{};
    Pack<At, double> along_y{};
    UNDULA_UNROLL
    for (int s = 1; s <= max_halo; ++s) {
      const std::ptrdiff_t rows = s * std::ptrdiff_t{row};
      along_x += binomials[s - 1] * (at.beside(field, s) + at.beside(field, -s) - twice);
      along_y += binomials[s - 1] * (at.load(field, rows) + at.load(field, -rows) - twice);
    }
    return value - (share_x * along_x + share_y * along_y) * (1.0 / 4096);
  }
};

}  // namespace undula
