// The load of a column of water on a wall or a pile.
//
// With the velocity u, its value u_s at the surface, and any pressure p_s there,
//   (V12)  p = p_s + rho (g (eta - z) + |u_s|^2 / 2 - w eta_t - |u|^2 / 2 - psi_t)
//   (V13)  integral of psi_t dz = d/dt integral of psi dz
// psi is zero at the surface, so (V13) holds and loads need no second solve. A pile of diameter D
// in the horizontal velocity v has, for each metre of its height,
//   (V14)  rho C_m (pi D^2 / 4) Dv/Dt + rho C_d D |v| v / 2
#pragma once

#include <array>

#include "kernels/elementary.hpp"
#include "kernels/flow/potential.hpp"

namespace undula {

/// A force along x and along y in N, and then each times its height over a datum, in N m.
using Load = std::array<double, 4>;

/// A piece of a wall, or a pile. The factors of the kind that it is not are zero.
struct LoadSite {
  std::array<double, 2>
      facing;         ///< The wall's length in metres, times its normal out of the water.
  double inertia;     ///< Morison's factor on the acceleration, in kg/m,
  double drag;        ///< and on the velocity times the speed, in kg/m^2.
  bool is_convected;  ///< The acceleration is that of the water, and not the local one.
  double datum;       ///< The z about which moments are taken.
  double still;       ///< The depth of still water in metres, which is 0 on land.
  /// The z at which a wall ends. One that has an end is a cliff of the bed, and is read at the node
  /// before it, whose slopes along the grid mean nothing.
  double top = HUGE_VAL;
  std::ptrdiff_t nearest;  ///< The offset of the nearest node.
};

/// The load is `direct`, plus the rate of `impulse`, less `carried` times the rate of `d`.
struct ColumnLoad {
  Load direct;
  Load impulse;
};

/// What the host needs of a pile besides.
struct PileState {
  Load carried;
  double d;  ///< The height of the column in metres.
  double eta;
  std::array<double, 2> slope;
  double damping;  ///< That of a breaker, which is 0 if there is none.
};

/// The maps that loads are found from. After them come the modes.
enum LoadMap { depth_map, eta_map, phi_or_u_map, v_map, load_maps };

/// Stores the `Jet` of each map and mode at each site. An index is one of those at one site.
template <class Real>
struct ReadLoadJets {
  static constexpr const char* name = "loads: jets";
  const SiteWeights* sites;
  int count;
  std::array<const double*, load_maps> maps;  ///< `v_map` is null unless the two are velocities.
  const Real* psi;
  std::ptrdiff_t plane;
  Jet* jets;

  UNDULA_INLINE void operator()(int index) const {
    const SiteWeights& site = sites[index % count];
    const int map = index / count;
    if (map >= load_maps) {
      jets[index] = site.jet(psi + (map - load_maps) * plane);
    } else if (maps[map] != nullptr) {
      jets[index] = site.jet(maps[map]);
    }
  }
};

/// Integrates over each site's column by Gauss's rule. The piles come last.
template <class Real>
struct IntegrateLoads {
  static constexpr const char* name = "loads";
  const LoadSite* sites;
  int count;
  int first_pile;
  const Jet* jets;
  bool has_velocity;  ///< The jets are those of K, and not of phi.
  int modes;
  const double* sigma;  ///< The Gauss points, and then 1.
  const double* weights;
  const Tangent* shapes;  ///< The modes at each of those in turn.
  double gravity;
  double density;
  Vector3 current;
  double swash;        ///< Water under this many metres deep fades to hydrostatic.
  const double* head;  ///< The pressure on the surface over the density, or null.
  const Real* damping;
  ColumnLoad* loads;
  PileState* piles;

  UNDULA_INLINE void operator()(int index) const {
    const LoadSite site = sites[index];
    const bool is_wet = jet(depth_map, index).value + jet(eta_map, index).value > 0.05 * swash;
    if (index < first_pile) {
      loads[index] = on_wall(index, site, is_wet);
      return;
    }
    loads[index] = is_wet ? on_pile(index, site) : ColumnLoad{};
    piles[index - first_pile] = is_wet ? state_of_pile(index, site) : PileState{};
  }

  [[nodiscard]] UNDULA_INLINE const Jet& jet(int map, int index) const {
    return jets[map * std::ptrdiff_t{count} + index];
  }

  [[nodiscard]] UNDULA_INLINE SigmaMap map_at(int index, int level) const {
    return {jet(depth_map, index), jet(eta_map, index), sigma[level]};
  }

  /// The potential's own value is left out, so `f.value` is psi.
  [[nodiscard]] UNDULA_INLINE LocalPotential flow_at(int index, int level, double d) const {
    LocalPotential local{.f = jet(phi_or_u_map, index)};
    if (has_velocity) local.take_velocity(jet(phi_or_u_map, index), jet(v_map, index));
    local.f.value = 0;
    const double share = swash > 0 ? ramp(d, 0.05 * swash, swash) : 1;
    for (int m = 0; m < modes; ++m) {
      const Tangent shape = shapes[level * modes + m];
      local.f.add(share * shape.value, jet(load_maps + m, index));
      local.s.add(share * shape.slope, jet(load_maps + m, index));
    }
    return local;
  }

  [[nodiscard]] UNDULA_INLINE Vector3 velocity(const LocalPotential& flow,
                                               const SigmaMap& map) const {
    const Vector3 own = flow.gradient(map);
    return {own.x + current.x, own.y + current.y, own.z};
  }

  UNDULA_INLINE static void add(Load& load, double factor, double x, double y, double arm) {
    load = {load[0] + factor * x, load[1] + factor * y, load[2] + factor * x * arm,
            load[3] + factor * y * arm};
  }

  [[nodiscard]] UNDULA_INLINE ColumnLoad on_wall(int index, const LoadSite& site,
                                                 bool is_wet) const {
    const auto [x, y] = site.facing;
    ColumnLoad load{};
    const auto add_resting = [&](double sign, double d, double bed) {
      const double over = fmax(bed + d - site.top, 0.0);
      add(load.direct, sign * density * gravity * d * d / 2, x, y, bed + d / 3 - site.datum);
      if (over > 0)
        add(load.direct, -sign * density * gravity * over * over / 2, x, y,
            site.top + over / 3 - site.datum);
    };
    add_resting(-1, site.still, -site.still);
    if (!is_wet) return load;
    const SigmaMap top = map_at(index, modes);
    const double d = top.d.value;
    add_resting(1, d, -top.h.value);
    const auto moving = [&](const LocalPotential& flow, const SigmaMap& map) {
      return site.top < HUGE_VAL ? Vector3{0, 0, flow.s.value / d} : velocity(flow, map);
    };
    // This is the potential's rate on the surface, less that of gravity, as the current sees it.
    const Vector3 u = moving(flow_at(index, modes, d), top);
    const Jet& eta = jet(eta_map, index);
    const double on_top = u.dot(u) / 2 + u.z * (u.x * eta.x + u.y * eta.y - u.z) +
                          (head != nullptr ? head[site.nearest] : 0);
    double bottom = -top.h.value;
    for (int level = 0; level < modes; ++level) {
      const SigmaMap map = map_at(index, level);
      const LocalPotential flow = flow_at(index, level, d);
      const Vector3 own = moving(flow, map);
      const double height = fmin(fmax(site.top - bottom, 0.0), d * weights[level]);
      const double arm = map.z() - (d * weights[level] - height) / 2 - site.datum;
      add(load.direct, density * height * (on_top - own.dot(own) / 2), x, y, arm);
      add(load.impulse, -density * height * flow.f.value, x, y, arm);
      bottom += d * weights[level];
    }
    return load;
  }

  [[nodiscard]] UNDULA_INLINE ColumnLoad on_pile(int index, const LoadSite& site) const {
    ColumnLoad load{};
    for (int level = 0; level < modes; ++level) {
      const SigmaMap map = map_at(index, level);
      const LocalPotential flow = flow_at(index, level, map.d.value);
      const Vector3 u = velocity(flow, map);
      const double length = map.d.value * weights[level];
      const double arm = map.z() - site.datum;
      add(load.direct, length * site.drag * std::sqrt(u.x * u.x + u.y * u.y), u.x, u.y, arm);
      add(load.impulse, length * site.inertia, u.x, u.y, arm);
      if (!site.is_convected) continue;
      const Vector3 carried = flow.change_along(u, map);
      add(load.direct, length * site.inertia, carried.x, carried.y, arm);
    }
    return load;
  }

  [[nodiscard]] UNDULA_INLINE PileState state_of_pile(int index, const LoadSite& site) const {
    const SigmaMap top = map_at(index, modes);
    const Vector3 u = velocity(flow_at(index, modes, top.d.value), top);
    const Jet& eta = jet(eta_map, index);
    PileState state{.d = top.d.value,
                    .eta = eta.value,
                    .slope = {eta.x, eta.y},
                    .damping = damping != nullptr ? damping[site.nearest] : 0.0};
    add(state.carried, site.inertia, u.x, u.y, eta.value - site.datum);
    return state;
  }
};

}  // namespace undula
