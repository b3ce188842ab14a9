// Where waves break, and how hard. See docs/breaking.md.
//
// A crest has the curvature kappa, the speed c and the water's speed u. With the `flattening` F,
// the `Convergence` s and b = ramp(kappa dx; 0.05, 0.35), a breaker starts where
//   (B2)  u / c > 0.85 - 0.2 b  and  u^2 kappa > (1.25 - b) g,  within a cell of a crest, or
//   (B3)  F s > 0.45 sqrt(g d),  or  |grad eta| > 1.2 and eta_t > 0
// A sudden pressure would send out short waves, so the damping D follows the wanted one slowly:
//   (B4)  D = max(min(wanted, nearby + 0.05 g dt fed haste), D - 0.1 g dt),  up to `most`
//         wanted = 2.5 max(s, 0) ramp(F |grad eta|; S0, 2 S0),  with the least slope S0
// Jets are damped at once. S is the slope by which a node stands out from both its neighbours:
//   (B9)  D >= most ramp(S; 1, 2) ramp(|eta| / d; 0.2, 0.3)
//   (B10)  D >= 2.5 s ramp(s / sqrt(g d); 1.2, 2.4) ramp(d / dx; 6, 12)
//
// 0.85 is from Barthelemy et al. (J. Fluid Mech. 841, 2018) and, for shoaling waves, Derakhti et
// al. (2020). It was checked against works that cite them, and not against the papers. The
// blunting, the bore's onset, the least slopes, the mixing, the growth and the fading were
// calibrated on the cases that docs/breaking.md lists, and the haste on CLASH's dikes. The rest
// have no published source.
#pragma once

#include "kernels/surf/fronts.hpp"
#include "kernels/surface/openings.hpp"

namespace undula {
namespace breaker {

/// A wave starts to break when the water at its crest has this share of the crest's speed.
inline constexpr double onset = 0.85;
/// A grid blunts a crest, whose share is taken to fall short by up to this much as its slope's
/// change in a cell rises between the next two.
inline constexpr double blunting = 0.2;
inline constexpr double resolved_crest = 0.05;
inline constexpr double sharpest_crest = 0.35;
/// The crest must also turn the water by a share of gravity, which a standing wave's does not. It
/// is the first for a resolved crest, and the second for the sharpest.
inline constexpr double least_turning = 1.25;
inline constexpr double least_blunt_turning = 0.25;
/// A front is a bore once its convergence is this share of sqrt(g d).
inline constexpr double bore_onset = 0.45;
/// A rising front of this slope is about to overturn.
inline constexpr double overturning = 1.2;
/// A node that stands out from both its neighbours by this slope is a splash.
inline constexpr double splash = 1;
/// A convergence of this many times sqrt(g d) is an impact.
inline constexpr double impact = 1.2;

/// A breaker has half its strength at 1.5 times these slopes, and none below them.
inline constexpr double least_bore_slope = 0.16;
inline constexpr double least_deep_slope = 0.3;
/// The damping over the convergence, which is the square of the mixing length over the depth.
inline constexpr double mixing = 2.5;
/// The most damping, over sqrt(g d).
inline constexpr double most_damping = 0.6;
/// The fastest rates, over gravity, at which the damping grows and fades.
inline constexpr double growth = 0.05;
inline constexpr double fading = 0.1;

}  // namespace breaker

/// Stores the damping (B4) for a step: the head, in m^2/s^2, for each m/s of convergence. It is
/// zero outside a breaker. Returns its sum.
template <class Real>
struct MarkBreakers : NodeKernel<Real, Reduction::sum, 1> {
  static constexpr const char* name = "mark breakers";
  FaceGrid<Real> grid;
  Real gravity;
  Real time_step;
  Real highest_wavenumber;  ///< In rad/m, at the mean spacings.
  const Real* d;
  const Real* eta;
  const Real* per_inertia;  ///< As for `Pairs`.
  Openings openings;
  FrontShape<Real> shape;
  const Real* allowed_x;  ///< 1 at the nodes of the axis where a breaker may start, else 0.
  const Real* allowed_y;
  const Real* before;
  Real* after;
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return 10 * sizeof(Real); }

  /// A node's part of a front.
  template <class P>
  struct Front {
    P d;
    P rise;
    P convergence;  ///< Its positive part.
    P slope;        ///< The size of the elevation's gradient.
    P spacing;      ///< The grid's, along that gradient, in metres.
    P flattening;   ///< The factor by which it would be steeper on a fine grid.
  };

  template <class At>
  UNDULA_INLINE std::array<Pack<At, Real>, 1> operator()(const At& at) const {
    using P = Pack<At, Real>;
    prefetch_all(at, shape.velocity[0], shape.velocity[1], before, per_inertia, openings.open_x,
                 openings.open_y);
    const Front<P> front = front_at(at);
    const P starts = where(larger(outruns_crest(at, front.spacing), overturns(front)) > Real(0),
                           at.along_x(allowed_x) * allowed_y[at.j], P{});
    const P wanted = Real(breaker::mixing) * strength_of(front) * front.convergence;
    const P own = at.load(before);
    const P nearby = larger(own, inherited(at));
    // A breaker runs down its own front, and does not leap along the crest from a mere trace.
    const P fed =
        larger(starts, smaller(nearby / (Real(0.1) * wanted + Real(1e-20)), P{} + Real(1)));
    // A plunging crest loses little until it lands, so only a front that the grid cannot hold any
    // longer gets a sudden pressure.
    const P haste = Real(1) + Real(3) * ramp<Real>(front.slope, 1.5, 3);
    const Real gain = Real(breaker::growth) * gravity * time_step;
    const P grown = larger(smaller(wanted, nearby + gain * fed * haste), gain * starts);
    const P faded = own - Real(breaker::fading) * gravity * time_step;
    const P speed = square_root<Real>(gravity * front.d);
    const P most = Real(breaker::most_damping) * speed;
    const P usual = smaller(larger(larger(grown, faded), splash(at) * most), most);
    const P damping = smaller(larger(usual, impact(front, speed)), limit_at(at, front.d));
    at.store_with_halo(after, damping);
    lively.mark(at, damping > Real(0));
    return {damping};
  }

  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE Front<P> front_at(const At& at) const {
    const P x = at.load(shape.slope[0]);
    const P y = at.load(shape.slope[1]);
    const P along_x = x * x + Real(1e-20);
    const P squared = along_x + y * y;
    const Along<0, At> line{at, grid.row};
    const P dy = grid.width(line.turned());
    const P spacing = dy + (grid.width(line) - dy) * along_x / squared;
    const P depth = at.load(d);
    const P slope = square_root<Real>(squared);
    return {depth,
            at.load(shape.rise),
            larger(at.load(shape.convergence), P{}),
            slope,
            spacing,
            flattening<Real>(depth, spacing)};
  }

  /// Returns a positive number where the water at a crest goes nearly as fast as the crest: (B2).
  /// Along the water's velocity u, a crest of curvature kappa moves at c = grad(rise) / kappa.
  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE P outruns_crest(const At& at, P spacing) const {
    const std::array u{at.load(shape.velocity[0]), at.load(shape.velocity[1])};
    const Along<0, At> line{at, grid.row};
    const std::array halves{Real(0.5) * grid.per_width(line),
                            Real(0.5) * grid.per_width(line.turned())};
    const auto along_u = [&](const Real* field) {
      return u[0] * (at.beside(field, 1) - at.beside(field, -1)) * halves[0] +
             u[1] * (at.load(field, grid.row) - at.load(field, -grid.row)) * halves[1];
    };
    const P turning =
        -u[0] * along_u(shape.slope[0]) - u[1] * along_u(shape.slope[1]);  // u^2 kappa
    const P speed2 = u[0] * u[0] + u[1] * u[1] + Real(1e-20);
    const P climb = u[0] * at.load(shape.slope[0]) + u[1] * at.load(shape.slope[1]);
    const P sharpness = spacing * turning / speed2;
    const P blunt = ramp<Real>(sharpness, breaker::resolved_crest, breaker::sharpest_crest);
    const P onset = Real(breaker::onset) - Real(breaker::blunting) * blunt;
    const P least = Real(breaker::least_turning) +
                    Real(breaker::least_blunt_turning - breaker::least_turning) * blunt;
    const P off_crest = climb * climb - sharpness * sharpness * speed2;
    const P excess = smaller(turning - onset * along_u(shape.rise), turning - least * gravity);
    return where(off_crest < Real(0), excess * is_clear(at), P{});
  }

  /// Returns a positive number where a front is too steep to last, whatever its crest does: (B3).
  template <class P>
  [[nodiscard]] UNDULA_INLINE P overturns(const Front<P>& front) const {
    const P convergence = front.convergence * front.flattening * Real(1 / breaker::bore_onset);
    return larger(convergence * convergence - gravity * front.d,
                  smaller(front.slope - Real(breaker::overturning), front.rise));
  }

  /// Returns a share that falls to 0 as a front flattens. A front moves at rise / slope, and is a
  /// bore as far as that is the speed of long waves.
  template <class P>
  [[nodiscard]] UNDULA_INLINE P strength_of(const Front<P>& front) const {
    const P speed = front.rise / front.slope;
    const P as_bore = smaller(speed * speed / (gravity * front.d), P{} + Real(1));
    const P least = Real(breaker::least_deep_slope) +
                    Real(breaker::least_bore_slope - breaker::least_deep_slope) * as_bore;
    return ramp<Real>(front.slope * front.flattening / least, 1, 2);
  }

  /// Returns a share that rises to 1 at a jet or a slot that is one node wide, as where a breaker
  /// meets a wall or another breaker. A wall counts as a mirror: (B9).
  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE P splash(const At& at) const {
    const auto sharpness = [&]<int Axis>(const Along<Axis, At>& line) {
      // A ridge or a gully of the bed is none.
      const auto drop = [&](int way) {
        const P lower = line(eta, 0) - line(eta, way);
        const P thinner = line(d, 0) - line(d, way);
        return larger(smaller(lower, thinner), smaller(larger(lower, thinner), P{}));
      };
      const auto or_mirrored = [&](int way) {
        const P other = where(opening(line, way > 0 ? -1 : 0) > Real(0), drop(-way), P{});
        return where(opening(line, way > 0 ? 0 : -1) > Real(0), drop(way), other);
      };
      const P behind = or_mirrored(-1);
      const P ahead = or_mirrored(1);
      return larger(smaller(behind, ahead), -larger(behind, ahead)) * grid.per_width(line);
    };
    P most = sharpness(Along<0, At>{at, grid.row});
    if (grid.row != 0) most = larger(most, sharpness(Along<1, At>{at, grid.row}));
    // The sharp crest of a standing wave in deep water is none either.
    const P height = at.load(eta) / at.load(d);
    const P felt = ramp<Real>(larger(height, -height), 0.2, 0.3);
    return felt * ramp<Real>(most, breaker::splash, 2 * breaker::splash) * at.along_x(allowed_x) *
           allowed_y[at.j];
  }

  /// Returns the damping of water that is thrown up faster than the `speed` of long waves, as where
  /// a front meets a wall: (B10). Without it a jet outruns any step on a fine grid. A wave that
  /// plunges on a dike converges as fast, but in a few spacings of water, and must keep its run-up.
  template <class P>
  [[nodiscard]] UNDULA_INLINE P impact(const Front<P>& front, P speed) const {
    const P is_hard = ramp<Real>(front.convergence / speed, breaker::impact, 2 * breaker::impact);
    return Real(breaker::mixing) * front.convergence * is_hard *
           ramp<Real>(front.d / front.spacing, 6, 12);
  }

  /// Returns the damping further up the front, from where a breaker runs down.
  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE P inherited(const At& at) const {
    P sum{};
    P weights = P{} + Real(1e-20);
    const auto add = [&]<int Axis>(const Along<Axis, At>& line) {
      const auto from = [&](int way) {
        return where(opening(line, way > 0 ? 0 : -1) > Real(0), line(before, way), P{});
      };
      const P slope = line(shape.slope[Axis], 0);
      sum += slope * slope * where(slope > Real(0), from(1), from(-1));
      weights += slope * slope;
    };
    add(Along<0, At>{at, grid.row});
    if (grid.row != 0) add(Along<1, At>{at, grid.row});
    return sum / weights;
  }

  /// Returns 0 beside a wall, through which no crest can be followed, and else 1.
  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE P is_clear(const At& at) const {
    const Along<0, At> x{at, grid.row};
    const Along<1, At> y{at, grid.row};
    P least = smaller(opening(x, 0), opening(x, -1));
    if (grid.row != 0) least = smaller(least, smaller(opening(y, 0), opening(y, -1)));
    return where(least > Real(0), P{} + Real(1), P{});
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, Real> opening(const Along<Axis, At>& line, int face) const {
    const double* open = Axis == 0 ? openings.open_x : openings.open_y;
    if (open == nullptr) return Pack<At, Real>{} + Real(1);
    return At::template convert<Real>(line(open, face));
  }

  /// Returns the highest wavenumber at a node, over that at the mean spacings.
  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE P fineness(const At& at) const {
    if (grid.maps == nullptr) return P{} + Real(1);
    const Along<0, At> line{at, grid.row};
    const P x = grid.per_width(line);
    const P y = grid.per_width(line.turned());
    const auto [per_x, per_y] = grid.per_mean;
    return square_root<Real>((x * x + y * y) * Real(1 / (per_x * per_x + per_y * per_y)));
  }

  /// Returns the square of the steepest slope of the surface on a node's open faces.
  template <class At, class P = Pack<At, Real>>
  [[nodiscard]] UNDULA_INLINE P tilt(const At& at) const {
    const auto along = [&]<int Axis>(const Along<Axis, At>& line) {
      const auto on = [&](int face) {
        const P slope = (line(eta, face + 1) - line(eta, face)) * grid.per_gap(line, face);
        return where(opening(line, face) > Real(0), slope * slope, P{});
      };
      return larger(on(-1), on(0));
    };
    const P x = along(Along<0, At>{at, grid.row});
    return grid.row != 0 ? x + along(Along<1, At>{at, grid.row}) : x;
  }

  /// Returns the most damping that a column can have. Hydrostatic water has none, and the shortest
  /// wave on the grid may decay no faster than RK4 can follow. A tilted column is stiffer.
  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE P limit_at(const At& at, P depth) const {
    const P inertia = per_inertia != nullptr ? Real(1) / at.load(per_inertia) : P{} + Real(1);
    const P k = highest_wavenumber * fineness(at);
    const P kd = k * depth;
    const P stable =
        Real(2.4) / (time_step * k) * square_root<Real>(inertia + Real(1) / (kd * kd)) / inertia;
    const P tilted = stable / (Real(1) + Real(0.3) * tilt(at));
    return where(inertia > Real(0.01), tilted, P{});
  }
};

}  // namespace undula
