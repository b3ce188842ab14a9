// Land and structures, as the numerics see them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "grid/grid.hpp"
#include "walls/graph.hpp"
#include "walls/obstacles.hpp"

namespace undula {

class CutCells;

/// A node through whose walls water may leave.
struct AbsorbingNode {
  Graph::Id id;
  double exposure;    ///< The length of those walls over the node's area, in 1/m.
  double reflection;  ///< That of one wall that would let as much through as they do together.
  double of_long_waves;
  Point to_wall;
  /// The nodes on the other side of its walls, each with its part in their `transmission` over one
  /// less their reflection.
  std::map<Graph::Id, double> across;
};

/// A short length of a structure or a coast that lets no water through.
struct Mirror {
  Point way;     ///< The vector in metres to it from its node.
  Point normal;  ///< Its length in metres, times its normal.
};

/// A node near a point in the water, with no wall between, and the vector in metres to that node.
struct Anchor {
  Graph::Id id;
  Point way;
};

class Walls {
 public:
  Walls(const Grid& grid, const Obstacles& obstacles);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
  [[nodiscard]] bool has_land() const { return !obstacles_.shore.empty(); }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const std::vector<AbsorbingNode>& absorbing() const { return absorbing_; }
  /// Null if no water leaves through the node's walls.
  [[nodiscard]] const AbsorbingNode* absorbing_at(Graph::Id id) const;
  [[nodiscard]] std::span<const Mirror> mirrors_at(Graph::Id id) const;
  [[nodiscard]] double water_area() const;

  [[nodiscard]] bool is_wet(std::size_t column) const {
    return graph_.is_wet(static_cast<Graph::Id>(column));
  }
  /// Whether a point lies outside all land and structures.
  [[nodiscard]] bool is_water(Point point) const;
  /// Whether one of the obstacles' gaps has its link. Without one it is closed.
  [[nodiscard]] bool links(const Gap& gap) const;
  /// A node's area as a share of that in open water. Cells beyond the ends are mirrored or wrapped.
  [[nodiscard]] double share(int i, int j) const;
  /// The conductance to the next node along x (axis 0) or y, as a share of that in open water.
  [[nodiscard]] double opening(int i, int j, int axis) const;
  /// The least share of water on the way to that node, which is how far long stencils may cross.
  /// Beyond a side that absorbs it is 0.
  [[nodiscard]] double clearance(int i, int j, int axis) const;
  /// Whether a node along an axis lies on a side wall that absorbs, which is no mirror.
  [[nodiscard]] bool is_open_end(int node, int axis) const;
  /// The side of the absorbing paddle on which a node lies, unless it lies on such a wall too.
  [[nodiscard]] std::optional<int> paddle_at(Graph::Id id) const;

  /// The length of a side of the domain that borders a node's water, over the node's area, as a
  /// share of that ratio in open water. Sides count west, east, south, north.
  [[nodiscard]] double exposure(int i, int j, int side) const;

  /// Finds a node near `point`, or none on land or in a structure. A point within a twentieth of a
  /// cell of the water, as a gauge on a wall is, counts as in it.
  [[nodiscard]] std::optional<Anchor> anchor(Point point) const;

 private:
  Grid grid_;
  Obstacles obstacles_;
  std::shared_ptr<const CutCells> cells_;
  Graph graph_;
  std::vector<AbsorbingNode> absorbing_;
  std::map<Graph::Id, std::vector<Mirror>> mirrors_;
};

/// Returns the contour of `least_depth` metres, as rings with the land on their left. It crosses
/// between two nodes where `bed` says, or without that where a line between their depths does.
std::vector<Outline> trace_shore(const Grid& grid, std::span<const double> depth,
                                 double least_depth,
                                 const std::function<double(double x, double y)>& bed = {});

/// Returns the land of `shore` outside an area, and that of `own` inside it.
std::vector<Outline> shore_with(const Grid& grid, const std::vector<Outline>& shore,
                                const std::vector<Outline>& area, const std::vector<Outline>& own);

}  // namespace undula
