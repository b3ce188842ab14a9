// The rate of U, the part of the velocity K = grad phi + U that has no potential.
//
// With the curl zeta of K, the upward unit vector z and a uniform current U_c,
//   (H5)  U_t = -zeta z x (U_c + (1 - theta) Q / d)
//               + theta (grad K^2 / 2 - (K . grad) K) + g G / dx
// The second term swaps the potential's own advection for an upwind form that conserves momentum,
// so bores have the right speed. G is the part of the change in eta that a face does not feel. On a
// closed face it is all of it, so a lake at rest stays exactly still.
#pragma once

#include "kernels/shore/fluxes.hpp"

namespace undula {

/// Stores the rates of U, and gives thin nodes the rise that their faces' fluxes make.
template <class Real>
struct ShoreRates : NodeKernel<double> {
  static constexpr const char* name = "shore rates";
  static constexpr int gpu_blocks = 8;  // What then spills is needed only in the shallows.
  ShoreStage<Real> stage;
  Transport<Real> transport;
  const double* per_share;             ///< As for `Pairs`.
  std::array<const Real*, 2> inflows;  ///< As for `SumSurplus`.
  double gravity;
  double time_step;
  Real* rise;
  std::array<double*, 2> rates;
  std::array<double, 2> current;  ///< The uniform current in m/s, which carries the vorticity.

  [[nodiscard]] static int bytes_per_node() { return 12 * sizeof(Real) + 2 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    const Along<0, At> x{at, stage.grid.row};
    const Along<1, At> y{at, stage.grid.row};
    if (stage.lively.is_idle(at)) return;
    prefetch_all(at, stage.switches.thin, stage.openings.open_x, stage.openings.open_y, per_share,
                 transport.flux[0], inflows[1], rise);
    const P along_x = rate_along(x);
    P gain = gain_along(x);
    if (stage.grid.row != 0) {
      gain += gain_along(y);
      at.store(rates[1], rate_along(y));
    }
    if (per_share != nullptr)
      gain = gain * at.load(per_share) * stage.grid.template area<double>(x);
    auto from_fluxes = At::template convert<Real>(gain);
    UNDULA_UNROLL
    for (int n = 0; n < 2; ++n) {
      if (inflows[n] != nullptr) from_fluxes += at.load(inflows[n]);
    }
    at.store(rise, where(at.load(stage.switches.thin) > Real(0), from_fluxes, at.load(rise)));
    at.store(rates[0], along_x);
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> gain_along(const Along<Axis, At>& line) const {
    return (line.wide(transport.flux[Axis], -1) - line.wide(transport.flux[Axis], 0)) *
           stage.grid.template per_width<double>(line);
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> rate_along(const Along<Axis, At>& line) const {
    using P = Pack<At, double>;
    const P low_order =
        larger(line.wide(stage.switches.low_order, 0), line.wide(stage.switches.low_order, 1));
    P rate{};
    if (stage.grid.row != 0) {
      rate = At::template convert<double>(
          vortex_force(line, At::template convert<Real>(1.0 - low_order)));
    }
    if (At::any(low_order > 0.0)) {
      rate = where(low_order > 0.0, rate + in_the_shallows(line, low_order), rate);
    }
    return where(stage.opening(line) > 0.0, rate, P{});
  }

  /// Returns what turns the potential's own rate into that of the shallow-water scheme.
  template <int Axis, class At, class P>
  [[nodiscard]] UNDULA_INLINE P in_the_shallows(const Along<Axis, At>& line, P low_order) const {
    const FaceWater<P> water(line, stage.depth, stage.eta);
    const P thin = stage.thin(line);
    const auto is_open = line.wide(stage.conductance[Axis], 0) > 0.0;
    // Water that falls over a step is not pushed by the fall, and takes no water under it along.
    const auto over_sill = [&](int side) { return water.d[side] - thin * water.step[side]; };
    const P fall = smaller(over_sill(1), P{}) - smaller(over_sill(0), P{});
    // That only lessens gravity, so a level surface stays at rest whatever the sill.
    const P rise_across = water.eta[1] - water.eta[0];
    const P unfelt = larger(smaller(fall, rise_across), smaller(larger(fall, rise_across), P{}));
    const P moved = 0.5 * (larger(over_sill(0), P{}) + larger(over_sill(1), P{}));
    const P kinetic = line.wide(transport.kinetic, 1) - line.wide(transport.kinetic, 0);
    const P head = gravity * where(is_open, unfelt, rise_across) + low_order * kinetic;
    const auto [gain, exchange] = advection(line);
    const P mass = larger(larger(moved, 0.5 * time_step * exchange), P{} + stage.grid.dry);
    return head * stage.grid.template per_gap<double>(line) +
           where(is_open, low_order * gain / mass, P{});
  }

  /// Returns the momentum that the flow brings to a face's cell beyond its own velocity, in
  /// m^2/s^2, and the flow through the cell's sides, in m/s. This is Stelling and Duinmeijer's
  /// form.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE std::array<Pack<At, double>, 2> advection(
      const Along<Axis, At>& line) const {
    using P = Pack<At, Real>;
    const Along<1 - Axis, At> across{line.at, line.row};
    const P own = stage.velocity(line);
    P gain{};
    P exchange{};
    const auto through = [&](P outflow, P before, P next, P beyond) {
      const P leaving = own + half_slope<Real>(next - own, own - before);
      const P entering = next - half_slope<Real>(next - own, beyond - next);
      gain -= outflow * (where(outflow > Real(0), leaving, entering) - own);
      exchange += larger(outflow, -outflow);
    };
    UNDULA_UNROLL
    for (int way = -1; way <= 1; way += 2) {
      const Real half = Real(0.5) * Real(way);
      through(half * stage.grid.per_gap(line) * (carried(line, 0, 0) + carried(line, way, 0)),
              stage.velocity(line, -way), stage.velocity(line, way), stage.velocity(line, 2 * way));
      if (stage.grid.row == 0) continue;
      const int face = way > 0 ? 0 : -1;
      through(half * stage.grid.per_width(across) *
                  (carried(across, face, 0) + carried(across, face, 1)),
              stage.velocity(line, 0, -way), stage.velocity(line, 0, way),
              stage.velocity(line, 0, 2 * way));
    }
    return {At::template convert<double>(gain), At::template convert<double>(exchange)};
  }

  /// Returns the flux that K alone would carry through a face, in m^2/s.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> carried(const Along<Axis, At>& line, int nodes,
                                                     int across) const {
    const auto d = line(stage.surface.d, nodes, across) + line(stage.surface.d, nodes + 1, across);
    return Real(0.5) * d * line(stage.conductance[Axis], nodes, across) *
           stage.velocity(line, nodes, across);
  }

  /// Returns the velocity across the face times the vorticity upwind of it. That velocity is the
  /// uniform current and a `share` of the flow's own mean.
  template <int Axis, class At, class P>
  [[nodiscard]] UNDULA_INLINE P vortex_force(const Along<Axis, At>& line, P share) const {
    const Real* flux = transport.flux[1 - Axis];
    const P across =
        Real(current[1 - Axis]) +
        share * ((line(flux, 0) + line(flux, 1)) + (line(flux, 0, -1) + line(flux, 1, -1))) /
            (Real(2) * (line(stage.surface.d, 0) + line(stage.surface.d, 1)));
    const auto curl = [&](int corner) { return line(transport.vorticity, 0, corner); };
    const P rise_across = curl(0) - curl(-1);
    const P from_below = curl(-1) + half_slope<Real>(rise_across, curl(-1) - curl(-2));
    const P from_above = curl(0) - half_slope<Real>(rise_across, curl(1) - curl(0));
    return Real(Axis == 0 ? 1 : -1) * across * where(across > Real(0), from_below, from_above);
  }
};

/// Ends a step: brings closed faces to rest, and starts those that the water is about to reach with
/// its velocity. Thin water may cross no more than a cell in a step.
template <class Real>
struct SettleFaces : NodeKernel<double> {
  static constexpr const char* name = "settle faces";
  ShoreStage<Real> stage;
  const double* phi;
  double time_step;
  std::array<double*, 2> vortical;  ///< U.

  [[nodiscard]] static int bytes_per_node() { return 3 * sizeof(Real) + 5 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (stage.lively.is_idle(at)) return;
    const auto along_x = settled(Along<0, At>{at, stage.grid.row});
    if (stage.grid.row != 0)
      at.store_with_halo(vortical[1], settled(Along<1, At>{at, stage.grid.row}));
    at.store_with_halo(vortical[0], along_x);
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> settled(const Along<Axis, At>& line) const {
    using P = Pack<At, double>;
    const P u = line(vortical[Axis], 0);
    const P acts = stage.thin(line) * stage.opening(line);
    if (!At::any(acts > 0.0)) return u;
    const double dry = stage.grid.dry;
    const FaceWater<P> water(line, stage.depth, stage.eta);
    const P of_potential =
        (line(phi, 1) - line(phi, 0)) * stage.grid.template per_gap<double>(line);
    // The face beyond a node passes water on only if the node beyond that has some.
    const auto neighbour = [&](int way) {
      const int source = way < 0 ? -1 : 2;
      const P d = line(stage.depth, source) + line(stage.eta, source);
      return where(d > dry, At::template convert<double>(stage.velocity(line, way)), P{});
    };
    const P coming =
        where(water.d[0] > dry, larger(neighbour(-1), P{}), smaller(neighbour(1), P{}));
    const P fastest = stage.grid.template gap<double>(line) * (1 / time_step);
    const P velocity = of_potential + u;
    const P starting = where(water.upwind_depth(coming) > dry, coming, P{});
    const P was_open = line.wide(stage.conductance[Axis], 0);
    const P flowing = where(was_open > 0.0, smaller(larger(velocity, -fastest), fastest), starting);
    const P wanted = where(water.wetness(velocity) > dry, flowing, starting);
    return where(acts > 0.0, wanted - of_potential, u);
  }
};

}  // namespace undula
