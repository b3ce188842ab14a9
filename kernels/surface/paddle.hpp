// A paddle in the solve: (P1) in docs/method.md. A wall is a mirror, so a flow U through it is a
// sheet of sources of strength 2 U on the wall's nodes.
#pragma once

#include "kernels/laplace/inlet.hpp"
#include "kernels/surface/samples.hpp"
#include "kernels/walls/cursor.hpp"

namespace undula {

/// Adds the sources (P1) to an inlet. An index is one of its parts at one node.
template <class Real>
struct AddWallFlow {
  static constexpr const char* name = "paddles";
  Region wall;
  SampledWaves velocity;  ///< The paddle's velocity in m/s, sampled in the place of eta.
  const Real* sources;    ///< Each part of the inflow at each node, for a unit velocity.
  Inlet<Real> inlet;

  UNDULA_INLINE void operator()(int index) const {
    const int columns = wall.i1 - wall.i0;
    const int nodes = columns * (wall.j1 - wall.j0);
    const int i = wall.i0 + index % nodes % columns;
    const int j = wall.j0 + index % nodes / columns;
    const Layout& layout = inlet.level.layout;
    const NodeCursor at(layout,
                        {static_cast<int>(layout.offset(i, j)), layout.is_split ? -1 : i, j}, 2);
    inlet.add(at, inlet.first + index / nodes,
              velocity.eta(i, j) * sources[inlet.first * nodes + index]);
  }
};

/// Takes the false pressure (P2) off the wall. An index is one node.
template <class Real>
struct HoldSourcesInPlace {
  static constexpr const char* name = "paddles' head";
  Region wall;
  SampledWaves velocity;
  const Real* lifts;  ///< As the `sources` above, but of the profile (sigma q)'.
  HeldInflow<Real> held;

  UNDULA_INLINE void operator()(int index) const {
    const int columns = wall.i1 - wall.i0;
    const int nodes = columns * (wall.j1 - wall.j0);
    const int i = wall.i0 + index % columns;
    const int j = wall.j0 + index / columns;
    held.hold(wall.layout.offset(i, j), velocity.eta(i, j), lifts + index, nodes);
  }
};

}  // namespace undula
