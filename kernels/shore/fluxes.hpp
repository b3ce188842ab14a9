// The depth of water on each face, and the volume that flows through it. See docs/shore.md.
//
// The upwind node has the depth d_u, and its surface reaches the face at eta_u. The depth over the
// sill and the conductance, which takes the place of the opening in the face's own pair, are
//   (H2)  d_s = min(max(eta_u - sill, 0), 2 d_u)    C = opening (1 + thin (d_s / mean d - 1))
// A thin node takes eta_t = -div Q + r + <q> in place of (L3). It begins a step with the depth d0,
// and the flux out through each face is held so that the depth is never negative:
//   (H4)  Q <= 0.999 d0 (dx / dt) c / sum c    c = max(K_out, 0) dt / dx + 1/16
#pragma once

#include "kernels/shore/pair_flows.hpp"
#include "kernels/surface/openings.hpp"

namespace undula {

/// What the kernels of a stage share.
template <class Real>
struct ShoreStage {
  FaceGrid<Real> grid;
  const double* depth;
  const double* eta;
  Openings openings;
  Switches<Real> switches;
  SolvedSurface<Real> surface;
  /// The depth that each face carries, over the mean depth of its nodes, times its opening.
  std::array<Real*, 2> conductance;
  Tiles lively;

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> opening(const Along<Axis, At>& line, int nodes = 0,
                                                       int across = 0) const {
    const double* open = Axis == 0 ? openings.open_x : openings.open_y;
    return open == nullptr ? Pack<At, double>{} + 1.0 : line(open, nodes, across);
  }

  /// Returns the velocity K in m/s through a face along `Axis`. Across a wall grad phi is no
  /// velocity.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> velocity(const Along<Axis, At>& line, int nodes = 0,
                                                      int across = 0) const {
    return where(line(conductance[Axis], nodes, across) > Real(0),
                 line(surface.steps[Axis], nodes, across) * grid.per_gap(line, nodes),
                 Pack<At, Real>{});
  }

  /// A face takes its depth upwind only as far as both its nodes are thin.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> thin(const Along<Axis, At>& line) const {
    return smaller(line.wide(switches.thin, 0), line.wide(switches.thin, 1));
  }
};

/// Stores the `conductance` (H2) of each face, and the weight of its pair.
template <class Real>
struct OpenFaces : NodeKernel<double> {
  static constexpr const char* name = "open faces";
  ShoreStage<Real> stage;
  std::array<const Real*, 2> for_long_pairs;  ///< What the nearest pair's weight has besides.
  std::array<Real*, 2> weights;

  [[nodiscard]] static int bytes_per_node() { return 2 * sizeof(double) + 10 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (stage.lively.is_idle(at)) return;
    prefetch_all(at, stage.openings.open_y, for_long_pairs[0], for_long_pairs[1]);
    open_along<0>(at);
    if (stage.grid.row != 0) open_along<1>(at);
  }

  template <int Axis, class At>
  UNDULA_INLINE void open_along(const At& at) const {
    using P = Pack<At, double>;
    const Along<Axis, At> line{at, stage.grid.row};
    const P thin = stage.thin(line);
    P share = stage.opening(line);
    if (At::any(thin > 0.0)) {
      const FaceWater<P> water(line, stage.depth, stage.eta);
      const P velocity =
          line.wide(stage.surface.steps[Axis], 0) * stage.grid.template per_gap<double>(line);
      const P mean = 0.5 * (line.wide(stage.surface.d, 0) + line.wide(stage.surface.d, 1));
      const P carried = 1.0 + thin * (water.upwind_depth(velocity) / mean - 1.0);
      share = where(thin > 0.0,
                    where(water.wetness(velocity) > stage.grid.dry, share * carried, P{}), share);
    }
    const auto conductance = At::template convert<Real>(share);
    at.store(weights[Axis],
             conductance * stage.grid.per_square(line, 1) + at.load(for_long_pairs[Axis]));
    at.store(stage.conductance[Axis], conductance);
  }
};

/// What advection needs of a stage's flow.
template <class Real>
struct Transport {
  static constexpr int planes = 4;
  std::array<Real*, 2> flux;  ///< The volume flux Q through each face, in m^2/s.
  Real* vorticity;            ///< The curl of K in 1/s, at the corner beyond both faces.
  Real* kinetic;              ///< K^2 / 2 at the node in m^2/s^2, as the nearest pairs give it.
};

/// Stores the `Transport`: (H3).
template <class Real>
struct FindFluxes : NodeKernel<Real> {
  static constexpr const char* name = "fluxes";
  ShoreStage<Real> stage;
  PairFlows<Real> flows;
  double time_step;
  Transport<Real> transport;

  [[nodiscard]] int bytes_per_node() const {
    return 13 * sizeof(Real) + flows.pairs.bytes_per_node();
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, Real>;
    const Along<0, At> x{at, stage.grid.row};
    const Along<1, At> y{at, stage.grid.row};
    const Pairs<Real>& pairs = flows.pairs;
    if (stage.lively.is_idle(at)) return;
    prefetch_all(at, stage.switches.thin, stage.conductance[0], stage.conductance[1],
                 stage.surface.steps[1], pairs.per_share);
    for (int apart = 1; apart <= pairs.radius && pairs.row != 0; ++apart)
      at.prefetch(pairs.plane_of(1, apart));
    const P along_x = limited(x, flows.through(x, 0));
    P squares = squares_along(x);
    if (stage.grid.row != 0) {
      const P along_y = limited(y, flows.through(y, 0));
      const P curl = curl_at(x, y);
      // The water slips along a wall or a shore.
      const P narrowest =
          smaller(smaller(x(stage.conductance[0], 0), x(stage.conductance[0], 0, 1)),
                  smaller(y(stage.conductance[1], 0), y(stage.conductance[1], 0, 1)));
      squares += squares_along(y);
      at.store(transport.flux[1], along_y);
      at.store(transport.vorticity, where(narrowest > Real(0), curl, P{}));
    }
    at.store(transport.flux[0], along_x);
    at.store(transport.kinetic, Real(0.25) * flows.pairs.scale(at) * stage.grid.area(x) * squares);
  }

  /// What rounding can leave of a gradient's curl is taken off, so potential flow has exactly none.
  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE P curl_at(const Along<0, At>& x, const Along<1, At>& y) const {
    const P per_x = stage.grid.per_gap(x);
    const P per_y = stage.grid.per_gap(y);
    P curl{};
    P noise{};
    const auto add = [&](P term) {
      curl += term;
      noise += Real(5e-7) * larger(term, -term);
    };
    add(stage.velocity(y, 0, 1) * per_x);
    add(stage.velocity(y) * -per_x);
    add(stage.velocity(x, 0, 1) * -per_y);
    add(stage.velocity(x) * per_y);
    return larger(curl - noise, smaller(curl + noise, P{}));
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> squares_along(const Along<Axis, At>& line) const {
    const auto ahead = stage.velocity(line);
    const auto behind = stage.velocity(line, -1);
    return line(stage.conductance[Axis], 0) * ahead * ahead +
           line(stage.conductance[Axis], -1) * behind * behind;
  }

  /// In a step, the faces of a thin node may together take no more than it began with: (H4).
  template <int Axis, class At, class P>
  [[nodiscard]] UNDULA_INLINE P limited(const Along<Axis, At>& line, P flux) const {
    const P thin = larger(line(stage.switches.thin, 0), line(stage.switches.thin, 1));
    if (!At::any(thin > Real(0))) return flux;
    const P held = larger(smaller(flux, most_from(line, 0)), -most_from(line, 1));
    return where(thin > Real(0), held, flux);
  }

  /// A node's water is shared among its faces as their velocities would share it.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> most_from(const Along<Axis, At>& line,
                                                       int side) const {
    using P = Pack<At, Real>;
    const Along<1 - Axis, At> across{line.at, line.row};
    const auto claim = [&](P outward, P per_width) {
      return larger(outward, P{}) * (Real(time_step) * per_width) + Real(0.0625);
    };
    const P per_width = stage.grid.per_width(line, side);
    const P upper = claim(stage.velocity(line, side), per_width);
    const P lower = claim(-stage.velocity(line, side - 1), per_width);
    P all = upper + lower;
    if (stage.grid.row != 0) {
      all += claim(stage.velocity(across, 0, side), stage.grid.per_width(across)) +
             claim(-stage.velocity(across, -1, side), stage.grid.per_width(across));
    }
    // The margin is for rounding, and for the balance of the volume.
    const P rate = Real(0.999 / time_step) * stage.grid.width(line, side);
    return rate * line(stage.switches.water, side) * (side == 0 ? upper : lower) / all;
  }
};

}  // namespace undula
