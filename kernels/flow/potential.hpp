// A harmonic function that is stored on the sigma grid, differentiated at fixed z.
#pragma once

#include <cstddef>

#include "kernels/column_series.hpp"
#include "kernels/flow/interpolation.hpp"

namespace undula {

struct Vector3 {
  double x;
  double y;
  double z;

  [[nodiscard]] UNDULA_INLINE double dot(const Vector3& other) const {
    return x * other.x + y * other.y + z * other.z;
  }
};

/// The map sigma = (z + h) / d at one point, with h the still depth and d = h + eta, in metres.
struct SigmaMap {
  Jet h;
  Jet d;
  double sigma;
  double x;  ///< Derivative of sigma along x at fixed z, in 1/m; `y` is the like.
  double y;

  UNDULA_INLINE SigmaMap(const Jet& depth, const Jet& eta, double level)
      : h(depth), d(depth), sigma(level) {
    d.add(1, eta);
    x = (h.x - sigma * d.x) / d.value;
    y = (h.y - sigma * d.y) / d.value;
  }

  [[nodiscard]] UNDULA_INLINE double z() const { return sigma * d.value - h.value; }
};

/// A harmonic function at one point, with horizontal derivatives that keep sigma fixed.
struct LocalPotential {
  Jet f;
  Jet s;            ///< The derivative of `f` in sigma.
  double spin = 0;  ///< Half the vorticity, in 1/s, of a flow that is not quite a gradient.

  /// Puts a velocity in the place of the gradient of `f`.
  UNDULA_INLINE void take_velocity(const Jet& u, const Jet& v) {
    f = {f.value, u.value, v.value, u.x, (u.y + v.x) / 2, v.y};
    spin = (v.x - u.y) / 2;
  }

  [[nodiscard]] UNDULA_INLINE Vector3 gradient(const SigmaMap& map) const {
    return {f.x + map.x * s.value, f.y + map.y * s.value, s.value / map.d.value};
  }

  /// Returns (way . grad) of the gradient. The second derivative in sigma comes from Laplace's
  /// equation: differences of levels would lose an order at the surface, where it matters most.
  [[nodiscard]] UNDULA_INLINE Vector3 change_along(const Vector3& way, const SigmaMap& map) const {
    const Jet& h = map.h;
    const Jet& d = map.d;
    const double per_d = 1 / d.value;
    const double w = s.value * per_d;
    double xx = f.xx + 2 * map.x * s.x + w * (h.xx - map.sigma * d.xx - 2 * map.x * d.x);
    double yy = f.yy + 2 * map.y * s.y + w * (h.yy - map.sigma * d.yy - 2 * map.y * d.y);
    const double ss = -(xx + yy) / (map.x * map.x + map.y * map.y + per_d * per_d);
    xx += map.x * map.x * ss;
    yy += map.y * map.y * ss;
    const double xy = f.xy + map.x * s.y + map.y * s.x + map.x * map.y * ss +
                      w * (h.xy - map.sigma * d.xy - map.x * d.y - map.y * d.x);
    const double xz = (s.x + map.x * ss - w * d.x) * per_d;
    const double yz = (s.y + map.y * ss - w * d.y) * per_d;
    return {way.dot({xx, xy - spin, xz}), way.dot({xy + spin, yy, yz}),
            way.dot({xz, yz, -xx - yy})};
  }
};

/// A harmonic function as the Laplace solver holds it.
template <class Real>
struct Potential {
  const double* surface;
  const Real* psi;  ///< Each mode's part in the function less its `surface` value.
  std::ptrdiff_t plane;
  ColumnSeries series;
  /// If not null, these maps take the place of the gradient of `surface`.
  std::array<const double*, 2> velocity{};
  std::array<const double*, 2> vortical{};  ///< The part U of those, on the faces, or null.

  /// `shapes` has each mode's shape at the map's sigma. If it is null they are found, which is
  /// slow.
  template <class Position>
  [[nodiscard]] UNDULA_INLINE LocalPotential at(const Position& site, const SigmaMap& map,
                                                const Tangent* shapes) const {
    const Tangent xi = shapes != nullptr ? Tangent{} : series.coordinate(map.sigma);
    LocalPotential local{.f = site.jet(surface)};
    if (site.faces.are_read) {
      if (vortical[0] != nullptr) local.f.x += vortical[0][site.faces.offset];
      if (vortical[1] != nullptr) local.f.y += vortical[1][site.faces.offset];
    } else if (velocity[0] != nullptr && !is_gradient(site)) {
      local.take_velocity(site.jet(velocity[0]), site.jet(velocity[1]));
    }
    for (int m = 0; m < series.modes; ++m) {
      const Jet amplitude = site.jet_of_mode(psi + m * plane);
      const Tangent shape = shapes != nullptr ? shapes[m] : series.mode(m, xi);
      local.f.add(shape.value, amplitude);
      local.s.add(shape.slope, amplitude);
    }
    return local;
  }

  /// Where U is zero all round, the potential's own slopes are the more exact, most of all at
  /// walls.
  template <class Position>
  [[nodiscard]] UNDULA_INLINE bool is_gradient(const Position& site) const {
    for (int axis = 0; axis < 2 && vortical[axis] != nullptr; ++axis) {
      const Jet own = site.jet(vortical[axis]);
      if (own.value != 0 || own.x != 0 || own.y != 0) return false;
    }
    return true;
  }

  [[nodiscard]] UNDULA_INLINE double value_at(const NodeSite& site, const Tangent* shapes) const {
    double sum = site.value(surface);
    for (int m = 0; m < series.modes; ++m) sum += shapes[m].value * site.value(psi + m * plane);
    return sum;
  }
};

}  // namespace undula
