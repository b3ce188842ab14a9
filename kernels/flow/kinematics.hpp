// Velocity, acceleration and pressure, from the potential Phi and its rate Phi_t. See docs/flow.md.
//
//   (V1)  Phi_t = phi_t - w eta_t,  on the surface
//   (V2)  velocity u = grad Phi + U_c,  with the uniform current U_c
//   (V3)  local acceleration = grad Phi_t
//   (V4)  material acceleration = grad Phi_t + (u . grad) u
//   (V5)  pressure = -rho (Phi_t + U_c . grad Phi + |grad Phi|^2 / 2 + g z)
// In the shallows grad Phi stands for K + grad psi.
#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "kernels/flow/potential.hpp"
#include "kernels/shore/wet.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

/// Stores Phi_t on the surface, phi_t - w eta_t, in m^2/s^2: (V1).
template <class Real>
struct RateOnSurface : NodeKernel<double> {
  static constexpr const char* name = "rate of the potential";
  SurfaceFlow<Real> flow;
  double gravity;
  const double* eta;
  double* rate;

  [[nodiscard]] int bytes_per_node() const { return 5 * sizeof(Real) + 2 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto rates = flow.local_rates(at);
    const auto w = At::template convert<double>(at.load(flow.found.w));
    at.store_with_halo(rate, rates.phi - gravity * at.load(eta) - w * rates.eta);
  }
};

/// Stores K = grad phi + U at the nodes. In surf and swash phi and U are each large and rough, and
/// only their sum can be interpolated.
template <class Real>
struct VelocityAtNodes : NodeKernel<double> {
  static constexpr const char* name = "velocity at the nodes";
  SurfaceFlow<Real> flow;
  std::array<double*, 2> velocity;

  [[nodiscard]] static int bytes_per_node() { return 3 * sizeof(Real) + 2 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto slopes = flow.slopes(at);
    at.store_with_halo(velocity[0], At::template convert<double>(slopes.phi[0]));
    at.store_with_halo(velocity[1], At::template convert<double>(slopes.phi[1]));
  }
};

/// A halo mirrors a velocity across a wall, where it should reverse. An index is a cell of the halo
/// on one line along the axis.
struct ReverseBeyondWalls {
  static constexpr const char* name = "reverse beyond walls";
  Extent axis;
  int halo;
  std::ptrdiff_t stride;
  std::ptrdiff_t line_stride;
  double* velocity;  ///< Points to the axis's first own node on the first line.

  UNDULA_INLINE void operator()(int index) const {
    const int beyond = index % (2 * halo) - halo;
    const int node = beyond < 0 ? beyond : axis.n + beyond;
    if (node < axis.first - halo || node >= axis.last + halo) return;
    velocity[index / (2 * halo) * line_stride + (node - axis.first) * stride] *= -1;
  }
};

template <class Real>
struct Water {
  const double* depth;
  WetTest wet;
  const double* eta;
  Potential<Real> potential;
  Potential<Real> rate;
  const double* levels;   ///< Sigma on each level of the output.
  const Tangent* shapes;  ///< The modes on those levels, one level after another.
  bool bed_moves;
  double gravity;
  double density;
  Vector3 current;

  [[nodiscard]] UNDULA_INLINE const Tangent* shapes_on(int level) const {
    return shapes + std::ptrdiff_t{level} * rate.series.modes;
  }

  [[nodiscard]] UNDULA_INLINE Vector3 velocity(const Vector3& gradient) const {
    return {gradient.x + current.x, gradient.y + current.y, gradient.z};
  }

  /// Returns the pressure above the atmosphere's, in Pa, by Bernoulli's equation (V5).
  [[nodiscard]] UNDULA_INLINE double pressure(double potential_rate, const Vector3& gradient,
                                              double z) const {
    return -density *
           (potential_rate + gradient.dot(current) + gradient.dot(gradient) / 2 + gravity * z);
  }
};

/// Stores u, v, w, their local and material rates, pressure, z and eta, by (V2) to (V5), one
/// quantity after another, or NaN out of the water. An index is one site at one height.
template <class Real>
struct ReadKinematics {
  static constexpr const char* name = "kinematics";
  static constexpr int quantities = 12;
  using Values = std::array<double, quantities>;
  Water<Real> water;
  const SiteWeights* sites;
  int site_count;
  const double* z;  ///< Each site's height in metres. If null, each is read on every level.
  std::ptrdiff_t count;
  double* values;

  UNDULA_INLINE void operator()(int index) const {
    const SiteWeights& site = sites[index % site_count];
    const Jet depth = site.jet(water.depth);
    const Jet eta = site.jet(water.eta);
    const double sigma = z == nullptr ? water.levels[index / site_count]
                                      : (z[index] + depth.value) / (depth.value + eta.value);
    // A point on a fixed bed may seem to lie under it. Only a moving bed really buries points.
    const bool is_dry = !(sigma <= 1) || !(water.wet.excess(eta.value, depth.value) > 0) ||
                        (water.bed_moves && sigma < -1e-3);
    const SigmaMap map(depth, eta, sigma < 0 && !water.bed_moves ? 0 : sigma);
    const Tangent* shapes = z == nullptr ? water.shapes_on(index / site_count) : nullptr;
    const Values found = is_dry ? Values{} : flow_at(site, map, shapes, eta.value);
    for (int q = 0; q < quantities; ++q) {
      values[q * count + index] = is_dry ? std::numeric_limits<double>::quiet_NaN() : found[q];
    }
  }

  [[nodiscard]] UNDULA_INLINE Values flow_at(const SiteWeights& site, const SigmaMap& map,
                                             const Tangent* shapes, double eta) const {
    const LocalPotential potential = water.potential.at(site, map, shapes);
    const LocalPotential rate = water.rate.at(site, map, shapes);
    const Vector3 gradient = potential.gradient(map);
    const Vector3 u = water.velocity(gradient);
    const Vector3 local = rate.gradient(map);
    const Vector3 carried = potential.change_along(u, map);
    const Vector3 a{local.x + carried.x, local.y + carried.y, local.z + carried.z};
    const double pressure = water.pressure(rate.f.value, gradient, map.z());
    return {u.x, u.y, u.z, local.x, local.y, local.z, a.x, a.y, a.z, pressure, map.z(), eta};
  }
};

/// Stores Phi, u, v, w (V2), pressure (V5) and eta on one level. An index is a node of a rectangle.
template <class Real>
struct ReadLevel {
  static constexpr const char* name = "volume";
  static constexpr int quantities = 6;
  Water<Real> water;
  Differences<double> differences;
  Spacings<Real> spacings;
  int radius;
  SlopeLists beside_walls;
  std::ptrdiff_t corner;
  int nx;
  int level;
  std::ptrdiff_t count;
  double* values;

  UNDULA_INLINE void operator()(int index) const {
    NodeSite site{differences, radius,
                  corner + index / nx * std::ptrdiff_t{differences.row} + index % nx};
    for (int axis = 0; axis < 2 && spacings.maps != nullptr; ++axis)
      site.fineness[axis] =
          spacings.mean[axis] *
          spacings.maps[(spacings.per_widths + axis) * spacings.plane + site.offset];
    if (beside_walls.first != nullptr) {
      site.term_count = beside_walls.first[index + 1] - beside_walls.first[index];
      site.terms = beside_walls.terms + beside_walls.first[index];
    }
    if (beside_walls.faces != nullptr) site.faces = beside_walls.faces[index];
    const Jet eta = site.jet(water.eta);
    const SigmaMap map(site.jet(water.depth), eta, water.levels[level]);
    const LocalPotential potential = water.potential.at(site, map, water.shapes_on(level));
    const Vector3 gradient = potential.gradient(map);
    const Vector3 u = water.velocity(gradient);
    const double rate = water.rate.value_at(site, water.shapes_on(level));
    const std::array<double, quantities> found{
        potential.f.value, u.x, u.y, u.z, water.pressure(rate, gradient, map.z()), eta.value};
    const bool is_wet = water.wet.excess(eta.value, map.h.value) > 0;
    for (int q = 0; q < quantities; ++q) {
      values[q * count + index] = is_wet ? found[q] : std::numeric_limits<double>::quiet_NaN();
    }
  }
};

}  // namespace undula
