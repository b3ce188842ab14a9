// The water that crosses a line.
//
// For pieces that run (dx, dy), with the flux Q at their middles, the discharge to the right is
//   (V9)  sum (Q_x dy - Q_y dx)
#pragma once

#include "kernels/shore/pair_flows.hpp"
#include "kernels/tiles.hpp"
#include "kernels/walls/cursor.hpp"

namespace undula {

/// The part of a line that lies in one node's cell.
struct LinePiece {
  ListedNode node;
  /// The widths in metres that count of the cell's west, east, south and north faces, with signs.
  std::array<double, 4> widths;
  Tiles::Node cell;
};

/// Stores the discharge through each piece, in m^3/s.
template <class Real>
struct CrossPieces {
  static constexpr const char* name = "discharge";
  Layout layout;
  FaceFluxes<Real> fluxes;
  const LinePiece* pieces;
  double* rates;
  Tiles lively;  ///< The fluxes within a step are found only where these are marked.

  UNDULA_INLINE void operator()(int index) const {
    const LinePiece& piece = pieces[index];
    const NodeCursor at(layout, piece.node);
    const Along<0, NodeCursor> x{at, layout.row};
    const Along<1, NodeCursor> y{at, layout.row};
    double rate = piece.widths[0] * fluxes.through(x, -1) + piece.widths[1] * fluxes.through(x, 0);
    if (layout.row != 0)
      rate += piece.widths[2] * fluxes.through(y, -1) + piece.widths[3] * fluxes.through(y, 0);
    rates[index] = rate;
    lively.mark(piece.cell, true);
  }
};

}  // namespace undula
