// A zone that crosses the surf lets its set-up and its longshore current pass.
//
// The share S of the surf multiplies the term for phi in (Z1) by 1 - S. With the mean level eta0,
// depth d0 and current v0 at the inner edge, and the velocity c of the highest train's crests,
//   (Z8)  eta* += S eta0    U_t += S gamma (c max(1 - d0 / d, -1/2) + v0 - K)
#pragma once

#include "kernels/shore/faces.hpp"
#include "kernels/surface/zones.hpp"

namespace undula {

/// Each has a value at every place along the zone.
struct SurfMeans {
  const double* level;    ///< The mean height in metres of the surface above that at rest.
  const double* current;  ///< The mean velocity across the zone, in m/s.
};

/// The water of a stage.
template <class Real>
struct SurfWater {
  FaceGrid<Real> grid;
  const double* depth;
  const double* eta;
  SolvedSurface<Real> surface;
  std::array<const Real*, 2> conductance;
  const ZoneLevel* level;
};

/// Draws the velocity towards that of the mean current and of waves that run to the shore.
template <class Real>
struct RelaxInSurf : NodeKernel<double> {
  static constexpr const char* name = "zones in surf";
  static constexpr int gpu_lanes = 1;
  SurfWater<Real> water;
  SurfMeans means;
  bool crosses_x;
  const double* rate;                  ///< The zone's gamma at each node of the crossing axis.
  const double* surf;                  ///< The share of it that acts here, at each place.
  std::array<const double*, 2> speed;  ///< The waves' velocity along x and y in m/s, at each place.
  std::array<double*, 2> rates;        ///< Those of U.
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return 6 * sizeof(double) + 5 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    const P gamma = at_place(at, surf) * (crosses_x ? at.along_x(rate) : P{} + rate[at.j]);
    if (!At::any(gamma > 0.0)) return;
    lively.mark(at, gamma > 0.0);
    const std::array lacks{lack(Along<0, At>{at, water.grid.row}),
                           lack(Along<1, At>{at, water.grid.row})};
    UNDULA_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      at.store_inside(rates[axis], at.load(rates[axis]) + gamma * lacks[axis]);
    }
  }

  template <class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> at_place(const At& at, const double* table) const {
    return crosses_x ? Pack<At, double>{} + table[at.j] : at.along_x(table);
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> lack(const Along<Axis, At>& line) const {
    using P = Pack<At, double>;
    const P depth = 0.5 * (line(water.depth, 0) + line(water.depth, 1));
    const P mean = larger(depth + water.level->tide, P{}) + at_place(line.at, means.level);
    const P d = 0.5 * (line.wide(water.surface.d, 0) + line.wide(water.surface.d, 1));
    // A wave that keeps its form carries no water along.
    P wanted = at_place(line.at, speed[Axis]) * larger(1.0 - mean / d, P{} - 0.5);
    if (crosses_x == (Axis == 0)) wanted += at_place(line.at, means.current);
    const P velocity =
        line.wide(water.surface.steps[Axis], 0) * water.grid.template per_gap<double>(line);
    return where(line.wide(water.conductance[Axis], 0) > 0.0, wanted - velocity, P{});
  }
};

/// Moves the means towards the flow at the zone's inner edge. An index is one of this rank's
/// places.
template <class Real>
struct FollowSurf {
  static constexpr const char* name = "means in surf";
  SurfWater<Real> water;
  Region edge;
  int axis;  ///< The axis that crosses the zone.
  int places;
  double share;         ///< The fraction of a difference that one step makes up.
  const double* means;  ///< The levels, and then the currents.
  double* next;

  UNDULA_INLINE void operator()(int index) const {
    const int i = edge.i0 + (axis == 0 ? 0 : index);
    const int j = edge.j0 + (axis == 0 ? index : 0);
    const std::ptrdiff_t at = edge.layout.offset(i, j);
    const int place = axis == 0 ? j : i;
    const double level = water.eta[at] - fmax(water.level->tide, -water.depth[at]);
    const bool is_open = water.conductance[axis][at] > 0;
    const double current =
        is_open ? water.surface.steps[axis][at] / water.grid.gap_at(axis, at) : 0;
    next[place] = means[place] + share * (level - means[place]);
    next[places + place] = means[places + place] + share * (current - means[places + place]);
  }
};

}  // namespace undula
