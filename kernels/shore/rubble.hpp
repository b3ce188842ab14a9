// The water in the stones of a porous mound.
//
// Under the bed lie b metres of stones, of porosity n and size D, whose pores lack m metres of
// water. The head in them, and the filter velocity q, which is the same at every height, obey
//   (H6)  head = eta if m = 0, and otherwise -h - m / n
//   (H7)  c q_t = -g grad head - (a + a' |q|) q    c = (1 + 0.34 (1 - n) / n) / n
//         a = 500 nu (1 - n)^2 / (n^3 D^2) + 7.5 a' n D / T    a' = 2 (1 - n) / (n^3 D)
//   (H8)  m_t = div(s b_wet q) - what sinks in from above
//   (H9)  s = (tanh k b / k b) 2 k h / sinh 2 k h
// nu is the viscosity, and T and k are those of the highest train. The form of (H7) is van Gent's
// (1995), and 500 and 2 are from Jensen, Jacobsen and Christensen (2014). Waves fade with depth,
// which (H6) leaves out, so s gives the stones the damping of a Darcy bed.
#pragma once

#include "kernels/laplace/inlet.hpp"
#include "kernels/shore/faces.hpp"
#include "kernels/shore/wet.hpp"
#include "kernels/surface/openings.hpp"
#include "kernels/walls/cursor.hpp"

namespace undula {

/// The stones under each node's bed, and their drag. Where there are none the thickness is 0.
struct Stones {
  static constexpr int planes = 6;
  const double* thickness;  ///< In metres.
  const double* porosity;
  const double* linear;     ///< Forchheimer's a of (H7), in 1/s,
  const double* quadratic;  ///< and b, in 1/m.
  const double* size;       ///< Dn50 in metres.
  const double* stirred;    ///< The share (H9) of their thickness that the waves reach.
};

struct PoreWater {
  static constexpr int planes = 4;
  double* room;  ///< The water that the pores could still take, in metres. They are full at 0.
  std::array<double*, 2> flow;  ///< The filter velocity through each face, in m/s.
  double* rising;  ///< The rate in m/s at which it enters the water above in the coming step.
};

/// What both kernels of a step read.
struct RubbleStep {
  Stones stones;
  PoreWater before;
  PoreWater after;
  std::array<double*, 2> flux;  ///< The volume through each face, in m^2/s.
  const double* depth;
  double* eta;
  Openings openings;
  double gravity;
  double time_step;

  /// Tells whether a node lies in stones or beside them.
  template <class At>
  [[nodiscard]] UNDULA_INLINE bool is_near(const Along<0, At>& x) const {
    const double* b = stones.thickness;
    return At::any(x(b, -1) + x(b, 0) + x(b, 1) + x(b, 0, -1) + x(b, 0, 1) > 0.0);
  }

  /// Returns a cell's share of water between walls.
  template <class Line>
  [[nodiscard]] UNDULA_INLINE auto share(const Line& line, int node) const {
    return openings.share != nullptr ? line(openings.share, node) : decltype(line(eta, 0)){} + 1.0;
  }

  /// Returns the head (H6) in metres.
  template <class Line>
  [[nodiscard]] UNDULA_INLINE auto head(const Line& line, int node) const {
    const auto room = line(before.room, node);
    return where(room > 0.0, -line(depth, node) - room / line(stones.porosity, node),
                 line(eta, node));
  }
};

/// Takes a step (H7) of the flow through each face, and stores its flux.
template <class Real>
struct Seep : NodeKernel<double> {
  static constexpr const char* name = "flow in stones";
  FaceGrid<Real> grid;
  RubbleStep step;

  [[nodiscard]] static int bytes_per_node() { return sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const Along<0, At> x{at, grid.row};
    if (!step.is_near(x)) return;
    seep_along(x);
    if (grid.row != 0) seep_along(x.turned());
  }

  template <int Axis, class At>
  UNDULA_INLINE void seep_along(const Along<Axis, At>& line) const {
    using P = Pack<At, double>;
    const Stones& stones = step.stones;
    const std::array<P, 2> b{line(stones.thickness, 0), line(stones.thickness, 1)};
    const auto of_stones = [&](const double* map) {
      return where(b[0] > b[1], line(map, 0), line(map, 1));
    };
    const std::array<P, 2> heads{step.head(line, 0), step.head(line, 1)};
    const P floor = -smaller(line(step.depth, 0) + b[0], line(step.depth, 1) + b[1]);
    const P top = FaceWater<P>(line, step.depth, step.eta).sill;
    const auto wetted = [&](P level) { return larger(smaller(level, top) - floor, P{}); };
    const P most = wetted(larger(heads[0], heads[1]));
    const P per_gap = grid.template per_gap<double>(line);
    // At the mound's edge, half the way between the nodes is open water.
    const P inside = where(b[0] * b[1] > 0.0, P{} + 1.0, P{} + 0.5);
    const P n = of_stones(stones.porosity);
    const double axes = grid.row != 0 ? 2 : 1;
    const P least_inertia =
        2 * axes * step.gravity * step.time_step * step.time_step * most * per_gap * per_gap / n;
    const P inertia =
        larger(1.0 + inside * ((1.0 + 0.34 * (1.0 - n) / n) / n - 1.0), least_inertia);
    const P old = line(step.before.flow[Axis], 0);
    const P pushed =
        old - step.time_step * step.gravity * (heads[1] - heads[0]) * per_gap / inertia;
    const P rate = step.time_step * inside / inertia;
    const P quadratic = rate * of_stones(stones.quadratic);
    const P linear = 1.0 + rate * of_stones(stones.linear) + quadratic * by_cross_flow(line, old);
    const P flow =
        2.0 * pushed /
        (linear + square_root<double>(linear * linear + 4.0 * quadratic * larger(pushed, -pushed)));
    const double* open = Axis == 0 ? step.openings.open_x : step.openings.open_y;
    const P width = where(b[0] + b[1] > 0.0, open != nullptr ? line(open, 0) : P{} + 1.0, P{});
    const P flux = flow * width * of_stones(stones.stirred) *
                   where(flow > 0.0, wetted(heads[0]), wetted(heads[1]));
    const P held = larger(smaller(flux, most_from(line, 0) / axes), -most_from(line, 1) / axes);
    line.at.store(step.flux[Axis], where(width > 0.0, held, P{}));
    line.at.store(step.after.flow[Axis], where(width * most > 0.0, flow, P{}));
  }

  /// Returns what the flow across the face adds to its speed.
  template <int Axis, class At, class P>
  [[nodiscard]] UNDULA_INLINE P by_cross_flow(const Along<Axis, At>& line, P own) const {
    if (grid.row == 0) return P{};
    const double* other = step.before.flow[1 - Axis];
    const P across =
        0.25 * ((line(other, 0) + line(other, 1)) + (line(other, 0, -1) + line(other, 1, -1)));
    return square_root<double>(own * own + across * across) - larger(own, -own);
  }

  /// Returns the flux that would take nearly half of a node's water in a step.
  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> most_from(const Along<Axis, At>& line,
                                                         int node) const {
    using P = Pack<At, double>;
    const P room = line(step.before.room, node);
    const P above = where(room > 0.0, P{}, line(step.depth, node) + line(step.eta, node));
    const P water = line(step.stones.thickness, node) * line(step.stones.porosity, node) - room;
    return 0.499 / step.time_step * larger(water + above, P{}) * step.share(line, node) *
           grid.template width<double>(line, node);
  }
};

/// Fills and drains the pores, and lets water pass between them and the water above: (H8).
template <class Real>
struct Soak : NodeKernel<double> {
  static constexpr const char* name = "water in stones";
  FaceGrid<Real> grid;
  RubbleStep step;
  std::array<const double*, 2> is_inner;  ///< 0 at the nodes that end an axis at a wall, else 1.
  std::array<const double*, 2> is_first;  ///< 1 at the first node of an axis, else 0.

  [[nodiscard]] static int bytes_per_node() { return 4 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    const Along<0, At> x{at, grid.row};
    if (!step.is_near(x)) {
      // A CPU fills a row's halo with its last store.
      at.store_with_halo(step.after.room, P{});
      return at.store_with_halo(step.eta, at.load(step.eta));
    }
    P loss = outflow(x, at.along_x(is_inner[0]), at.along_x(is_first[0]));
    if (grid.row != 0)
      loss += outflow(x.turned(), P{} + is_inner[1][at.j], P{} + is_first[1][at.j]);
    const P share = step.share(x, 0);
    const P was = at.load(step.before.room);
    const P room = was + where(share > 0.0, step.time_step * loss / share, P{});
    const P eta = at.load(step.eta);
    const P d = larger(eta + at.load(step.depth), P{});
    const P soaks = where(was > 0.0, smaller(d, step.time_step * fall_speed(at, d)), d);
    const P risen = -smaller(room, soaks);
    // A deep column takes it through the solver, at every height, and a thin one at its surface.
    const P excess = d - larger(4.0 * larger(risen, -risen), grid.template least<double>(x));
    at.store_with_halo(step.after.room, room + risen);
    at.store(step.after.rising, where(excess > 0.0, risen * (1 / step.time_step), P{}));
    at.store_with_halo(step.eta, where(excess > 0.0, eta, eta + risen));
  }

  /// Returns the net outflow in m/s. The cell of a node on a wall is half as wide.
  template <int Axis, class At, class P>
  [[nodiscard]] UNDULA_INLINE P outflow(const Along<Axis, At>& line, P inner, P first) const {
    const P ahead = line(step.flux[Axis], 0);
    const P behind = line(step.flux[Axis], -1);
    return where(inner > 0.0, ahead - behind, 2.0 * where(first > 0.0, ahead, -behind)) *
           grid.template per_width<double>(line);
  }

  /// Returns the speed in m/s at which `d` metres of water sink through the top stone.
  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE P fall_speed(const At& at, P d) const {
    const P push = step.gravity * (1.0 + d / at.load(step.stones.size));
    const P a = at.load(step.stones.linear);
    return 2.0 * push /
           (a + square_root<double>(a * a + 4.0 * at.load(step.stones.quadratic) * push));
  }
};

/// Adds what rises out of the stones to an inlet, evenly over the column. An index is one of its
/// parts at one node.
template <class Real>
struct AddRising {
  static constexpr const char* name = "out of stones";
  NodeList list;
  const double* rising;
  const Real* profile;  ///< Each part of an even one.
  Inlet<Real> inlet;

  UNDULA_INLINE void operator()(int index) const {
    const NodeCursor at(list.layout, list.nodes[index % list.count], 2);
    const int part = inlet.first + index / list.count;
    inlet.add(at, part, static_cast<Real>(at.load(rising)) * profile[part]);
  }
};

/// Takes the false pressure (P2) of that inflow off each node.
template <class Real>
struct HoldRising {
  static constexpr const char* name = "beside stones";
  NodeList list;
  const double* rising;
  const Real* lifts;
  HeldInflow<Real> held;

  UNDULA_INLINE void operator()(int index) const {
    const std::ptrdiff_t node = list.nodes[index].offset;
    held.hold(node, static_cast<Real>(rising[node]), lifts, 1);
  }
};

/// Stores the level that outputs show: the surface or, where that is dry, the water in the stones.
/// Returns the volume that the stones have gained since they were full.
struct ShowWaterTable : NodeKernel<double, Reduction::sum, 1> {
  static constexpr const char* name = "water table";
  Stones stones;
  PoreWater water;
  WetTest wet;
  const double* eta;
  const double* share;
  const double* cell_x;
  const double* cell_y;
  double time_step;
  double* level;
  double* floor;  ///< Gets the depth under which that level counts as dry.

  [[nodiscard]] static int bytes_per_node() { return 8 * sizeof(double); }

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, 1> operator()(const At& at) const {
    using P = Pack<At, double>;
    const P h = at.load(wet.depth);
    const P b = at.load(stones.thickness);
    const P room = at.load(water.room);
    const P surface = at.load(eta);
    const P table = where(room > 0.0, -h - room / at.load(stones.porosity), surface);
    const P area =
        at.along_x(cell_x) * cell_y[at.j] * (share != nullptr ? at.load(share) : P{} + 1.0);
    const P held = area * (time_step * at.load(water.rising) - room);
    at.store_with_halo(level, where(wet.excess(surface, h) > 0.0, surface, table));
    at.store_with_halo(floor, h + b);
    return {held};
  }
};

}  // namespace undula
