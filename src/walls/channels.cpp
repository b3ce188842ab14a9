// Channels and gaps that are narrower than a cell. See docs/walls.md.
//
// A gap of the width w becomes one link. A mouth's node lies b in front of it, and n is 2 if one of
// its edges runs on as a wall, and else 1. The sum is the resistance of the water that spreads out:
//   (W7)  1 / K = integral of ds / w + sum_mouths (n / pi) ln((0.22 dx + 0.55 b) / (n w / 4))
// In a longer channel each piece takes the node of its cell, and its links have only the integral.
#include <algorithm>
#include <numbers>
#include <set>

#include "grid/sampling.hpp"
#include "grid/split.hpp"
#include "walls/cut_cells.hpp"

namespace undula {
namespace {

using Piece = CutCells::Piece;

Piece in_domain(const Grid& grid, Piece piece) {
  return {image_of(piece.i, grid.x), image_of(piece.j, grid.y), piece.number};
}

/// Pieces that no node is near, and those without a node through which they are reached.
struct Channel {
  std::vector<Piece> inside;
  std::vector<Piece> mouths;

  /// A wedge or a slot has one mouth, which may take up neighbouring cells.
  [[nodiscard]] bool leads_through() const {
    const auto is_apart = [&](Piece other) {
      return std::max(std::abs(other.i - mouths[0].i), std::abs(other.j - mouths[0].j)) > 1;
    };
    return std::ranges::any_of(mouths, is_apart);
  }
};

/// Follows the water from a piece, and takes what it passes out of `remote`.
Channel channel_from(Piece first, const CutCells& cells, std::set<Piece>& remote) {
  Channel channel{{first}};
  std::set<Piece> seen{first};
  remote.erase(first);
  for (std::size_t n = 0; n < channel.inside.size(); ++n) {
    for (const CutCells::Opening& opening : cells.openings(channel.inside[n])) {
      const Piece next = in_domain(cells.grid(), opening.to);
      if (!seen.insert(next).second) continue;
      (remote.erase(next) > 0 ? channel.inside : channel.mouths).push_back(opening.to);
    }
  }
  return channel;
}

}  // namespace

void open_channels(CutCells& cells) {
  std::set<Piece> remote;
  for (const Piece piece : cells.parts()) {
    if (owners_of(cells, piece).empty()) remote.insert(piece);
  }
  while (!remote.empty()) {
    const Channel channel = channel_from(*remote.begin(), cells, remote);
    if (!channel.leads_through()) continue;
    for (const Piece piece : channel.inside) cells.take_node(piece);
    for (const Piece piece : channel.mouths) cells.take_node(piece);
  }
}

std::optional<Conduit> conduit_of(const CutCells& cells, const Gap& gap) {
  // A stronger link would ring faster than the grid's shortest wave.
  constexpr double least_resistance = 0.2;
  const Grid& grid = cells.grid();
  const auto [i, j] = nearest_node(grid, gap.mouths[0].at);
  const double cell = std::sqrt(grid.x.spacing(i) * grid.y.spacing(j));
  Conduit conduit{};
  double resistance = gap.resistance;
  for (const int n : {0, 1}) {
    const Gap::Mouth& mouth = gap.mouths.at(n);
    const auto piece = cells.piece_at(to_lattice(grid, mouth.at + 0.04 * cell * mouth.outward));
    const std::vector<Owner> owners = piece ? owners_of(cells, *piece) : std::vector<Owner>();
    if (owners.empty()) return {};
    const Owner main = std::ranges::max(owners, {}, &Owner::weight);
    conduit.ends.at(n) = {main.i, main.j, 1};
    // Water spreads from a node as it would from a half circle of this radius, and from a slit as
    // from one of a quarter of its width.
    const double from_wall =
        std::abs((Point{grid.x.node(main.i), grid.y.node(main.j)} - mouth.at).dot(mouth.outward));
    const double mirrored = mouth.is_beside_wall ? 2 : 1;
    resistance +=
        mirrored / std::numbers::pi *
        std::log((0.22 * cell + 0.55 * from_wall) / (mirrored * mouth.across.length() / 4));
  }
  const auto& [from, to] = conduit.ends;
  if (std::max(std::abs(from.i - to.i), std::abs(from.j - to.j)) > longest_link) return {};
  conduit.conductance = 1 / std::max(resistance, least_resistance);
  return conduit;
}

}  // namespace undula
