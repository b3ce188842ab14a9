// A paddle in the solve. A wall is a mirror, so a flow U through it is a sheet of sources of
// strength 2 U on the wall's nodes.
//
// U is spread over the column as it stands, so the volume that enters is the one that the paddle
// sweeps. This is exact for linear waves, evanescent ones included:
//   (P1)  q = (2 / dx) h U(sigma)
#pragma once

#include "kernels/laplace/inlet.hpp"
#include "kernels/surface/samples.hpp"
#include "kernels/walls/cursor.hpp"

namespace undula {

/// Reads one sampled signal at a list of nodes. An index is one node at one of the `times`.
struct GatherSignal {
  static constexpr const char* name = "paddles' signal";
  std::array<SampledWaves, 3> times;
  const std::array<int, 2>* nodes;  ///< The column and the row to read, or -1 to read nothing.
  int count;
  bool adds;  ///< Whether to add to the signals read before.
  double* values;

  UNDULA_INLINE void operator()(int index) const {
    const auto [i, j] = nodes[index % count];
    const SampledWaves signal = index < count ? times[0] : index < 2 * count ? times[1] : times[2];
    values[index] = (adds ? values[index] : 0) + (i < 0 ? 0 : signal.eta(i, j));
  }
};

/// Adds the sources (P1) to an inlet. An index is one of its parts at one node.
template <class Real>
struct AddWallFlow {
  static constexpr const char* name = "paddles";
  Region wall;
  const double* velocity;  ///< The paddle's velocity at each node, in m/s.
  const Real* sources;     ///< Each part of the inflow at each node, for a unit velocity.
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
              static_cast<Real>(velocity[index % nodes]) * sources[inlet.first * nodes + index]);
  }
};

/// Takes the false pressure (P2) off the wall. An index is one node.
template <class Real>
struct HoldSourcesInPlace {
  static constexpr const char* name = "paddles' head";
  Region wall;
  const double* velocity;
  const Real* lifts;  ///< As the `sources` above, but of the profile (sigma q)'.
  HeldInflow<Real> held;

  UNDULA_INLINE void operator()(int index) const {
    const int columns = wall.i1 - wall.i0;
    const int nodes = columns * (wall.j1 - wall.j0);
    const int i = wall.i0 + index % columns;
    const int j = wall.j0 + index / columns;
    held.hold(wall.layout.offset(i, j), static_cast<Real>(velocity[index]), lifts + index, nodes);
  }
};

}  // namespace undula
