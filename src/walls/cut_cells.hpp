// The pieces of water that walls leave in each node's cell, and the openings between them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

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
  [[nodiscard]] std::vector<Opening> openings(Piece piece) const;
  [[nodiscard]] std::optional<Piece> piece_at(IntPoint point) const;

 private:
  /// A piece's outline and area, in lattice units from the cell's node.
  struct Shape {
    Paths rings;
    double area;
    bool has_node;
  };

  [[nodiscard]] std::size_t index(int i, int j) const;
  [[nodiscard]] LatticeBox own_box(int i, int j) const;
  [[nodiscard]] std::vector<Shape> shapes(int i, int j) const;
  void divide(const Paths& water, int i0, int j0, int i1, int j1);
  void part(const Paths& water, int i, int j);

  Grid grid_;
  std::vector<Kind> kinds_;
  std::map<std::size_t, std::vector<Shape>> parted_;
};

}  // namespace undula
