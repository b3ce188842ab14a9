// The pieces of water that walls leave in each node's cell, and the openings between them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "walls/graph.hpp"
#include "walls/solids.hpp"

namespace undula {

class CutCells {
 public:
  enum class Kind : std::uint8_t { whole, parted, dry };

  /// A piece of a cell. (i, j) may lie across a periodic end, so differences give true distances.
  struct Piece {
    int i;
    int j;
    int number;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that the compiler writes.
    auto operator<=>(const Piece&) const = default;
  };

  struct Opening {
    Piece to;
    double width;  ///< Width in metres.
  };

  CutCells(const Grid& grid, const Paths& water);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Kind kind(int i, int j) const { return kinds_[index(i, j)]; }
  /// Lists the pieces of the cells that are neither whole nor dry.
  [[nodiscard]] std::vector<Piece> parts() const;

  [[nodiscard]] double area(Piece piece) const;
  /// Whether the node of the piece's cell lies in the piece.
  [[nodiscard]] bool has_node(Piece piece) const;
  /// Gives a piece the node of its cell, though that lies in a solid. Fails if another piece has
  /// it.
  bool take_node(Piece piece);
  [[nodiscard]] bool has_taken_node(Piece piece) const;
  /// The integral of 1 / width over the half of a piece that leads to its neighbour `to`.
  [[nodiscard]] double resistance_towards(Piece piece, Piece to) const;
  [[nodiscard]] std::vector<Opening> openings(Piece piece) const;
  [[nodiscard]] std::optional<Piece> piece_at(IntPoint point) const;

 private:
  /// A piece's outline and area, in lattice units from the cell's node.
  struct Shape {
    Paths rings;
    double area;
    bool has_node;
    bool took_it = false;
  };

  [[nodiscard]] std::size_t index(int i, int j) const;
  [[nodiscard]] std::vector<Shape> shapes(int i, int j) const;
  void divide(const Paths& water, int i0, int j0, int i1, int j1);
  void part(const Paths& water, int i, int j);

  Grid grid_;
  std::vector<Kind> kinds_;
  std::map<std::size_t, std::vector<Shape>> parted_;
};

/// A node's part in a piece's value. Its cell may lie across a periodic end.
struct Owner {
  int i;
  int j;
  double weight;
};

/// Returns the nodes that give a piece its value. A piece with no node near has none, and is dry.
std::vector<Owner> owners_of(const CutCells& cells, CutCells::Piece piece);

/// Gives nodes to the pieces of each channel that joins two waters and is too narrow to hold any.
void open_channels(CutCells& cells);

/// The link that stands for a gap.
struct Conduit {
  std::array<Owner, 2> ends;
  double conductance;
};

/// Nothing if the gap has no node near a mouth, or if its link would be longer than the halo.
std::optional<Conduit> conduit_of(const CutCells& cells, const Gap& gap);

/// Makes a graph that has one unknown at each node in the water. A piece that holds no node takes
/// its value from the nodes beside it, so a thin wall needs no second unknown in a cell, and no
/// sliver shortens the time step.
Graph assemble(const CutCells& cells, const std::vector<Conduit>& conduits);

}  // namespace undula
