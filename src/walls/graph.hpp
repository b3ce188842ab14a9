// The water as finite volumes that are linked in pairs, on the grid or on a multigrid level.
//
// With a node's area A, and the conductance K of its link to each other node,
//   (W1)  L f = sum K (other f - own f) / A
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "grid/cells.hpp"
#include "grid/point.hpp"

namespace undula {

/// Only the nodes that differ from open water are stored. The Laplacian at a node, (W1), is the sum
/// over its links of conductance * (other value - own), over its area.
class Graph {
 public:
  /// A node's number, j * nx + i. The lesser parts of parted coarse cells follow, as extras.
  using Id = std::int64_t;
  enum class Kind : std::uint8_t { open, cut, dry };

  struct Link {
    Id to;
    double conductance;  ///< The opening's width over the distance that it bridges.
    Point way;  ///< Vector in metres to the other node, which may lie across a periodic end.
  };

  struct Node {
    double area = 0;  ///< Area of water in m^2.
    Point centre;     ///< Position in metres from the grid's first node.
    std::vector<Link> links;

    /// Adds a link, or adds its conductance to the link that goes the same way if there is one.
    void join(const Link& link);
  };

  struct Cell {
    int i;
    int j;
  };

  /// Makes a graph of open water everywhere.
  Graph(Cells x, Cells y);

  [[nodiscard]] const Cells& x() const { return x_; }
  [[nodiscard]] const Cells& y() const { return y_; }
  [[nodiscard]] Id cells() const { return static_cast<Id>(kinds_.size()); }
  [[nodiscard]] Id extras() const { return static_cast<Id>(extra_cells_.size()); }

  /// Returns the node whose value belongs in cell (i, j), which may lie beyond the ends.
  [[nodiscard]] Id id(int i, int j) const;
  [[nodiscard]] Cell cell(Id id) const;
  [[nodiscard]] Kind kind(Id id) const { return id < cells() ? kinds_[id] : Kind::cut; }
  [[nodiscard]] bool is_wet(Id id) const { return kind(id) != Kind::dry; }
  [[nodiscard]] Node node(Id id) const;
  /// Returns the node that the cell would have in open water.
  [[nodiscard]] Node open_node(Cell cell) const;
  [[nodiscard]] const std::map<Id, Node>& cut_nodes() const { return cut_; }

  /// The most cells that a link spans along an axis.
  [[nodiscard]] int longest_link() const;

  enum class Shape { cross, square };
  /// Whether all nodes within `reach` cells of (i, j) are in open water.
  [[nodiscard]] bool is_open_around(int i, int j, int reach, Shape shape) const;
  /// Lists the cut nodes, and the nodes within `reach` cells of one, wet or dry, in rising order.
  [[nodiscard]] std::vector<Id> near_walls(int reach, Shape shape) const;

  /// Stores `node` as a cut one, unless it is just what open water would have.
  void set(Id id, Node node);
  void set_cut(Id id, Node node);
  void set_dry(Id id) { kinds_[id] = Kind::dry; }
  Id add_extra(Cell cell);

 private:
  Cells x_;
  Cells y_;
  std::vector<Kind> kinds_;
  std::map<Id, Node> cut_;
  std::vector<Cell> extra_cells_;
};

/// Whether two vectors between nodes differ by rounding alone.
bool is_same_way(Point a, Point b);

}  // namespace undula
