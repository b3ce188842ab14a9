// The pairs of nodes over which the kinetic energy is summed.
//
// Nodes that lie s spacings apart along an axis have the weight W = b_s / dx^2. Along a pair, [f]
// is the change in f, {f} its mean, and T = (1 - sigma) [h] - sigma [eta] the drop of a level. A
// whole cell has the area A0, and a node's water the area A. Over the density, with alpha of (H1),
//   (L1)  E = sum_pairs A0 W / 2 <{d} [Phi]^2 + 2 T [Phi] {psi_sigma} + T^2 {psi_sigma^2 / d}>
//             + sum_nodes A <psi_sigma^2> / (2 alpha d)
#pragma once

#include <array>

#include "kernels/differences.hpp"
#include "kernels/layout.hpp"
#include "kernels/spacings.hpp"

namespace undula {

/// The surface as a solve sees it. Each field has a halo of half the order.
template <class Real>
struct SolvedSurface {
  static constexpr int planes = 4;
  Real* d;    ///< The height of the water column in metres.
  Real* eta;  ///< The elevation of its top in metres.
  /// The potential's change to the next node along x and along y, in m^2/s. Rounding that loses
  /// none of the velocity's digits, as rounding the potential itself would.
  std::array<Real*, 2> steps;

  template <class At>
  UNDULA_INLINE void prefetch(const At& at) const {
    at.prefetch(eta);
    at.prefetch(steps[0]);
    at.prefetch(steps[1]);
  }
};

/// Rounds the surface for a solve, halo and all.
template <class Real>
struct MeasureSurface : NodeKernel<double> {
  static constexpr const char* name = "surface geometry";
  const double* depth;
  const double* eta;
  const double* phi;
  std::array<const double*, 2>
      vortical;  ///< The velocity U that is added to phi's gradient, or null.
  Spacings<Real> spacings;
  /// Where water may run dry, the least height in metres that a column is given. Otherwise NaN, so
  /// that a trough which reaches the bed fails the solve, as a negative height might not.
  Real thinnest;
  int row;
  SolvedSurface<Real> surface;

  [[nodiscard]] static int bytes_per_node() { return 3 * sizeof(double) + 4 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto top = at.load(eta);
    const auto d = At::template convert<Real>(at.load(depth) + top);
    const auto potential = at.load(phi);
    auto along_x = at.beside(phi, 1) - potential;
    auto along_y = at.load(phi, row) - potential;
    if (vortical[0] != nullptr)
      along_x += spacings.template gap<double>(Along<0, At>{at, row}) * at.load(vortical[0]);
    if (vortical[1] != nullptr)
      along_y += spacings.template gap<double>(Along<1, At>{at, row}) * at.load(vortical[1]);
    const Real limit = thinnest > 0 ? thinnest : 0;
    at.store(surface.d, where(d > limit, d, Pack<At, Real>{} + thinnest));
    at.store(surface.eta, At::template convert<Real>(top));
    at.store(surface.steps[0], At::template convert<Real>(along_x));
    at.store(surface.steps[1], At::template convert<Real>(along_y));
  }
};

/// A halo mirrors nodes, but a step beyond a wall is the reverse of its mirror image. This mends
/// those that a vortical velocity went into. An index is one line along an axis.
template <class Real>
struct MirrorSteps {
  static constexpr const char* name = "mirror steps";
  static constexpr int per_line = 2 * max_halo;

  /// Offsets count from the line's first own node. A step that is not mended has no sign.
  struct Image {
    std::ptrdiff_t to;
    std::ptrdiff_t from;
    Real sign;
  };

  struct Lines {
    int count = 0;
    std::ptrdiff_t line_stride = 0;
    Real* steps = nullptr;  ///< Points to the first line.
    std::array<Image, per_line> images{};
  };
  std::array<Lines, 2> lines;  ///< Those along x and along y.

  static std::array<Image, per_line> images_along(const Extent& axis, std::ptrdiff_t stride) {
    std::array<Image, per_line> images{};
    for (int beyond = -max_halo; beyond < max_halo; ++beyond) {
      const int face = beyond < 0 ? beyond : axis.n - 1 + beyond;
      if (face < axis.first - max_halo || face >= axis.last + max_halo) continue;
      const int from = axis.source(face);
      const int to = axis.source(face + 1);
      images.at(beyond + max_halo) = {(face - axis.first) * stride,
                                      (std::min(from, to) - axis.first) * stride,
                                      Real(to > from ? 1 : -1)};
    }
    return images;
  }

  UNDULA_INLINE void operator()(int index) const {
    index < lines[0].count ? mend(lines[0], index) : mend(lines[1], index - lines[0].count);
  }

  UNDULA_INLINE static void mend(const Lines& own, int index) {
    Real* line = own.steps + index * own.line_stride;
    std::array<Real, per_line> steps;
    UNDULA_UNROLL
    for (int n = 0; n < per_line; ++n) steps[n] = line[own.images[n].from];
    UNDULA_UNROLL
    for (int n = 0; n < per_line; ++n) {
      if (own.images[n].sign != 0) line[own.images[n].to] = own.images[n].sign * steps[n];
    }
  }
};

/// The other node of a pair, as a cursor sees it.
template <class At, class Real>
struct Neighbour {
  using P = Pack<At, Real>;
  const At& at;
  int along_x;             ///< It lies this many nodes along x,
  std::ptrdiff_t further;  ///< and then this many values further in a field.
  P weight;                ///< Its weight in the Laplacian times the node's share, in 1/m^2.
  P step;                  ///< The surface's potential there less that at the cursor, in m^2/s.
  P way{};                 ///< Its distance in metres along its axis, with a sign. A link has none.

  template <class T>
  [[nodiscard]] UNDULA_INLINE Pack<At, T> load(const T* field) const {
    return at.beside(field + further, along_x);
  }
};

/// A cursor that promises a basin at the order 2 `Radius`, so that kernels need not ask. Its pairs
/// have the weights of open water, or else stored ones.
template <class At, bool IsOpen, int Radius>
struct InBasin : At {
  static constexpr int radius = Radius;
  static constexpr bool is_open = IsOpen;
};

template <class At>
concept IsInBasin = requires {
  At::is_open;
};

/// Runs a kernel that sums over pairs with such cursors. That saves a fifth of its time on a GPU.
template <class Kernel, bool IsOpen, int Radius = 3>
struct ForBasin : Kernel {
  static constexpr int gpu_blocks = 4;

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    Kernel::operator()(InBasin<At, IsOpen, Radius>{at});
  }
};

/// Pairs lie along the axes, up to `radius` nodes apart. Beside a wall a cursor brings more.
template <class Real>
struct Pairs {
  int radius;
  int row;
  Spacings<Real> spacings;
  /// The weights in open water for each axis. Entry m - 1 is for nodes that are m apart.
  std::array<std::array<Real, max_radius>, 2> open;
  /// With walls, shallows or grading, a plane in the place of each of those, which has a pair's
  /// weight at its lower node. Null in open water, as is the next.
  Real* weights;
  const double* per_share;  ///< A0 / A, with a whole cell at a side; 0 if there is no water.
  const Real* per_inertia;  ///< 1 / alpha of (H1), or null for 1.
  std::ptrdiff_t plane;

  [[nodiscard]] UNDULA_INLINE Real* plane_of(int axis, int apart) const {
    return weights + (axis * radius + apart - 1) * plane;
  }

  template <class At>
  [[nodiscard]] UNDULA_INLINE int radius_for() const {
    if constexpr (IsInBasin<At>) return At::radius;
    return radius;
  }

  /// Tells whether a cursor must read a field that open water lacks.
  template <class At>
  [[nodiscard]] UNDULA_INLINE static bool reads(const void* field) {
    if constexpr (IsInBasin<At>) {
      if (At::is_open) return false;
    }
    return field != nullptr;
  }

  template <class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> upright(const At& at) const {
    return reads<At>(per_inertia) ? at.load(per_inertia) : Pack<At, Real>{} + Real(1);
  }

  template <class At>
  UNDULA_INLINE void prefetch(const At& at) const {
    if constexpr (IsInBasin<At>) {
      UNDULA_UNROLL
      for (int n = 0; n < (At::is_open ? 0 : 2 * At::radius); ++n) at.prefetch(weights, n * plane);
    }
  }

  /// Returns the weight of the pair that begins `first` nodes along an axis from the cursor.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> weight(const At& at, int first, int apart) const {
    bool is_stored = weights != nullptr;
    if constexpr (IsInBasin<At>) is_stored = !At::is_open;
    if (!is_stored) return Pack<At, Real>{} + open[Axis][apart - 1];
    return shifted<Axis>(at, weights + (Axis * radius_for<At>() + apart - 1) * plane, first);
  }

  [[nodiscard]] int bytes_per_node() const {
    return weights == nullptr ? 0 : (row == 0 ? 1 : 2) * radius * sizeof(Real) + sizeof(double);
  }

  /// Returns the factor that makes a sum over pairs one for each square metre of water.
  template <class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> scale(const At& at) const {
    if (!reads<At>(per_share)) return Pack<At, Real>{} + Real(1);
    return At::template convert<Real>(at.load(per_share));
  }

  /// Calls `visit` with each `Neighbour`.
  template <class At, class Visit>
  UNDULA_INLINE void for_each(const At& at, const SolvedSurface<Real>& surface, Visit visit) const {
    along<0>(at, surface.steps[0], visit);
    if (IsInBasin<At> || row != 0) along<1>(at, surface.steps[1], visit);
    if constexpr (requires { at.has_links; }) at.for_each_link(visit);
  }

 private:
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> shifted(const At& at, const Real* field,
                                                     int nodes) const {
    return Axis == 0 ? at.beside(field, nodes) : at.load(field, nodes * std::ptrdiff_t{row});
  }

  template <int Axis, class At, class Visit>
  UNDULA_INLINE void along(const At& at, const Real* steps, Visit visit) const {
    using P = Pack<At, Real>;
    const auto step_at = [&](int nodes) { return shifted<Axis>(at, steps, nodes); };
    const auto visit_at = [&](int nodes, P step, P way) {
      const P own = nodes < 0 ? weight<Axis>(at, nodes, -nodes) : weight<Axis>(at, 0, nodes);
      visit(Neighbour<At, Real>{at, Axis == 0 ? nodes : 0,
                                Axis == 0 ? 0 : nodes * std::ptrdiff_t{row}, own, step, way});
    };
    const Along<Axis, At> line{at, row};
    P ahead{};
    P behind{};
    std::array<P, 2> ways{};
    UNDULA_UNROLL
    for (int apart = 1; apart <= max_radius; ++apart) {
      if (apart > radius_for<At>()) continue;
      ahead = apart == 1 ? step_at(0) : ahead + step_at(apart - 1);
      behind = apart == 1 ? -step_at(-1) : behind - step_at(-apart);
      ways = {ways[0] + spacings.gap(line, apart - 1), ways[1] - spacings.gap(line, -apart)};
      visit_at(apart, ahead, ways[0]);
      visit_at(-apart, behind, ways[1]);
    }
  }
};

/// Along a pair, the level sigma = 1 - tau drops by T = tau (change in d) - (change in eta). These
/// are the weighted sums that give the sum of T^2 on any level, which is twice its squared slope.
template <class P>
struct SquaredTilt {
  P d_d{};
  P d_eta{};
  P eta_eta{};

  UNDULA_INLINE void add(P weight, P of_d, P of_eta) {
    const P weighted = weight * of_d;
    d_d += weighted * of_d;
    d_eta += weighted * of_eta;
    eta_eta += weight * of_eta * of_eta;
  }

  template <class Real>
  [[nodiscard]] UNDULA_INLINE P at(Real tau) const {
    return tau * (tau * d_d - Real(2) * d_eta) + eta_eta;
  }
};

}  // namespace undula
