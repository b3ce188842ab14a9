// Where the scheme gives up its high order, and then its vertical motion.
//
// The relief is the range of eta over d_min in a node's `Surroundings`, or 3 if any of it is dry:
//   (H1)  theta = max(ramp(relief; 1, 2), ramp(d_max / d_min; 2, 3), ramp(bend; 0.3, 0.6),
//                     ramp(K^2 / (g d); 1, 2))
//         thin = ramp(relief; 2, 3)    alpha = max(1 - thin ramp(d; 2 dx, dx), 1e-6)
#pragma once

#include "kernels/shore/faces.hpp"
#include "kernels/surface/openings.hpp"
#include "kernels/tiles.hpp"

namespace undula {

/// What a node sees within three spacings along the axes, up to any wall.
template <class P>
struct Surroundings {
  P least_d;
  P greatest_d;
  P lowest_eta;
  P highest_eta;
  P bend;  ///< The greatest change in the bed's slope from one cell to the next.
};

/// Stores the `Switches` of a step, from the state that it starts from.
template <class Real>
struct FindSwitches : NodeKernel<double> {
  static constexpr const char* name = "shore switches";
  static constexpr int reach = 3;
  /// The vertical inertia never falls below this share, so that psi stays defined.
  static constexpr double least_inertia = 1e-6;
  FaceGrid<Real> grid;
  const double* depth;
  const double* eta;
  const double* phi;
  std::array<const double*, 2> vortical;
  std::array<const double*, 2> is_inner;  ///< 0 at the nodes that end an axis at a wall, else 1.
  double gravity;
  Openings openings;
  Switches<Real> switches;
  Tiles with_water;  ///< This and the next are those of `Context`.
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return 5 * sizeof(double) + 4 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    prefetch_all(at, openings.open_x, openings.open_y, openings.share, phi, vortical[0],
                 vortical[1]);
    const P level = at.load(eta);
    const P d = at.load(depth) + level;
    Surroundings<P> around{d, d, level, level, P{}};
    look_along<0>(at, around);
    if (grid.row != 0) look_along<1>(at, around);

    const P least = larger(around.least_d, P{} + grid.dry);
    const P relief = where(around.least_d > grid.dry,
                           (around.highest_eta - around.lowest_eta) / least, P{} + 3.0);
    const P froude = froude_squared(at, larger(d, P{} + grid.dry));
    const P thin = ramp<double>(relief, 2, 3);
    const P uneven =
        larger(ramp<double>(around.greatest_d / least, 2, 3), ramp<double>(around.bend, 0.3, 0.6));
    // In supercritical flow a change of order makes ripples, which would change the order again.
    const P low_order =
        larger(larger(ramp<double>(relief, 1, 2), ramp<double>(froude, 1, 2)), uneven);
    const P cells = d / grid.template least<double>(Along<0, At>{at, grid.row});
    const P inertia = larger(1.0 - thin * ramp<double>(cells, 2, 1), P{} + least_inertia);
    at.store_with_halo(switches.low_order, At::template convert<Real>(low_order));
    at.store_with_halo(switches.thin, At::template convert<Real>(thin));
    const P water = openings.share == nullptr ? d : d * at.load(openings.share);
    at.store_with_halo(switches.water, At::template convert<Real>(larger(water, P{})));
    at.store(switches.per_inertia, At::template convert<Real>(1.0 / inertia));
    const P u = at.load(vortical[0]);
    const P v = grid.row != 0 ? at.load(vortical[1]) : P{};
    lively.mark(at, larger(larger(larger(u, -u), larger(v, -v)), low_order) > 0.0);
    // A puddle drains to about the depth at which it counts as dry, and stays marked.
    with_water.mark(at, where(water > 0.0, d, P{}) > 0.5 * grid.dry);
  }

  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE P froude_squared(const At& at, P d) const {
    const P along_x = velocity_along(Along<0, At>{at, grid.row}) * at.along_x(is_inner[0]);
    const P along_y =
        grid.row != 0 ? velocity_along(Along<1, At>{at, grid.row}) * is_inner[1][at.j] : P{};
    return (along_x * along_x + along_y * along_y) / (gravity * d);
  }

  /// Returns the mean of K on a node's two faces.
  template <int Axis, class At, class P = Pack<At, double>>
  [[nodiscard]] UNDULA_INLINE P velocity_along(const Along<Axis, At>& line) const {
    const double* open = Axis == 0 ? openings.open_x : openings.open_y;
    const auto on = [&](int face) {
      const P own =
          (line(phi, face + 1) - line(phi, face)) * grid.template per_gap<double>(line, face) +
          line(vortical[Axis], face);
      return open == nullptr ? own : where(line(open, face) > 0.0, own, P{});
    };
    return 0.5 * (on(-1) + on(0));
  }

  template <int Axis, class At, class P>
  UNDULA_INLINE void look_along(const At& at, Surroundings<P>& around) const {
    const Along<Axis, At> line{at, grid.row};
    const double* open = Axis == 0 ? openings.open_x : openings.open_y;
    const P per_width = grid.template per_width<double>(line);
    UNDULA_UNROLL
    for (int way = -1; way <= 1; way += 2) {
      const auto joins = [&](int n) {
        return open == nullptr ? P{} + 1.0 : line(open, n * way - (way > 0 ? 1 : 0));
      };
      P joined = P{} + 1.0;
      UNDULA_UNROLL
      for (int n = 1; n <= reach; ++n) {
        joined = smaller(joined, joins(n));
        const auto take = [&](P other, P own) { return where(joined > 0.0, other, own); };
        const P h = line(depth, n * way);
        const P level = line(eta, n * way);
        const P change = h - 2.0 * line(depth, (n - 1) * way) + line(depth, (n - 2) * way);
        const P bend = where(joins(n - 1) > 0.0, larger(change, -change), P{});
        around.least_d = take(smaller(around.least_d, h + level), around.least_d);
        around.greatest_d = take(larger(around.greatest_d, h + level), around.greatest_d);
        around.lowest_eta = take(smaller(around.lowest_eta, level), around.lowest_eta);
        around.highest_eta = take(larger(around.highest_eta, level), around.highest_eta);
        around.bend = take(larger(around.bend, bend * per_width), around.bend);
      }
    }
  }
};

}  // namespace undula
