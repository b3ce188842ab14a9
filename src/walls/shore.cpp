// Where the water ends at a coast that is a wall.
#include <algorithm>
#include <array>
#include <map>

#include "grid/sampling.hpp"
#include "walls/solids.hpp"
#include "walls/walls.hpp"

namespace undula {
namespace {

/// Traces the shore by marching squares, on the nodes and one ring of their images. Water lies
/// beyond those, so that every contour closes.
class Tracer {
 public:
  Tracer(const Grid& grid, std::span<const double> depth, double least_depth,
         const std::function<double(double, double)>& bed)
      : grid_(grid), depth_(depth), least_depth_(least_depth), bed_(bed) {}

  std::vector<Outline> rings() {
    for (int j = -2; j <= grid_.y.n; ++j) {
      for (int i = -2; i <= grid_.x.n; ++i) cross_square(i, j);
    }
    std::vector<Outline> found;
    while (!next_.empty()) {
      Outline& ring = found.emplace_back();
      for (auto step = next_.extract(next_.begin()); step; step = next_.extract(step.mapped())) {
        ring.push_back(crossing(step.key()));
      }
    }
    return found;
  }

 private:
  using Node = std::array<int, 2>;
  /// A node on land, and its neighbour in the water.
  using Edge = std::array<Node, 2>;

  [[nodiscard]] Node source(Node node) const {
    return {image_of(node[0], grid_.x), image_of(node[1], grid_.y)};
  }
  [[nodiscard]] double excess(Node node) const {
    const bool is_beyond =
        node[0] < -1 || node[0] > grid_.x.n || node[1] < -1 || node[1] > grid_.y.n;
    if (is_beyond) return least_depth_;
    const auto [i, j] = source(node);
    return depth_[grid_.index(i, j)] - least_depth_;
  }
  [[nodiscard]] Point position(Node node) const {
    return in_metres(grid_, {1.0 * node[0], 1.0 * node[1]});
  }

  /// Land that touches at corners is joined, so that a slanting spit does not leak.
  void cross_square(int i, int j) {
    const std::array<Node, 4> corners{{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}};
    std::array<bool, 4> is_land{};
    for (int c = 0; c < 4; ++c) is_land.at(c) = excess(corners.at(c)) < 0;
    for (int c = 0; c < 4; ++c) {
      if (!is_land.at(c) || is_land.at((c + 1) % 4)) continue;
      int last_wet = c + 1;
      while (!is_land.at((last_wet + 1) % 4)) ++last_wet;
      next_[{corners.at(c), corners.at((c + 1) % 4)}] = {corners.at((last_wet + 1) % 4),
                                                         corners.at(last_wet % 4)};
    }
  }

  [[nodiscard]] Point crossing(const Edge& edge) const {
    const auto& [land, water] = edge;
    const Point way = position(water) - position(land);
    double share = excess(land) / (excess(land) - excess(water));
    if (bed_ && source(land) == land && source(water) == water) {
      share = 0.5;
      for (int halving = 2; halving < 18; ++halving) {
        const Point at = position(land) + share * way;
        share += std::ldexp(bed_(at.x, at.y) < least_depth_ ? 1 : -1, -halving);
      }
    }
    // The crossing keeps clear of both nodes, so that rounding cannot put either on the other side.
    return position(land) + std::clamp(share, 1e-3, 1 - 1e-3) * way;
  }

  const Grid& grid_;
  std::span<const double> depth_;
  double least_depth_;
  const std::function<double(double, double)>& bed_;
  std::map<Edge, Edge> next_;
};

}  // namespace

std::vector<Outline> trace_shore(const Grid& grid, std::span<const double> depth,
                                 double least_depth,
                                 const std::function<double(double, double)>& bed) {
  if (std::ranges::min(depth) >= least_depth) return {};
  return Tracer(grid, depth, least_depth, bed).rings();
}

std::vector<Outline> shore_with(const Grid& grid, const std::vector<Outline>& shore,
                                const std::vector<Outline>& area, const std::vector<Outline>& own) {
  const auto cut = [&](const std::vector<Outline>& land, ClipperLib::ClipType how) {
    ClipperLib::Clipper clipper;
    clipper.AddPaths(rings_of(grid, land), ClipperLib::ptSubject, true);
    clipper.AddPaths(rings_of(grid, area), ClipperLib::ptClip, true);
    Paths rings;
    clipper.Execute(how, rings, ClipperLib::pftNonZero, ClipperLib::pftEvenOdd);
    return rings;
  };
  ClipperLib::Clipper both;
  both.AddPaths(cut(shore, ClipperLib::ctDifference), ClipperLib::ptSubject, true);
  both.AddPaths(cut(own, ClipperLib::ctIntersection), ClipperLib::ptSubject, true);
  Paths rings;
  both.Execute(ClipperLib::ctUnion, rings, ClipperLib::pftNonZero);
  std::vector<Outline> outlines;
  for (const Path& ring : rings) {
    Outline& outline = outlines.emplace_back();
    for (const IntPoint corner : ring)
      outline.push_back(Point{grid.x.lower, grid.y.lower} + lattice_way(grid, {0, 0}, corner));
  }
  return outlines;
}

}  // namespace undula
