#include "grid/split.hpp"

#include <cstdint>
#include <limits>

namespace undula {
namespace {

/// An axis cut into `parts`, which begin at multiples of `grain` nodes.
struct Cuts {
  Axis axis;
  int parts;
  int grain = 1;

  /// Cuts x at whole CPU vectors, unless the parts are too narrow for that to be even.
  static Cuts along_x(const Grid& grid, int parts) {
    return {grid.x, parts, grid.x.n / parts >= 16 * max_lanes ? max_lanes : max_gpu_lanes};
  }

  [[nodiscard]] std::int64_t grains() const { return round_up(axis.n, grain) / grain; }
  [[nodiscard]] int start(int part) const {
    const std::int64_t before = round_up(grains() * part, parts) / parts;
    return static_cast<int>(std::min<std::int64_t>(axis.n, before * grain));
  }
  [[nodiscard]] int part_of(int node) const {
    return static_cast<int>(std::int64_t{node / grain} * parts / grains());
  }
  [[nodiscard]] Extent extent(int part) const {
    return {axis.n, axis.periodic, start(part), start(part + 1)};
  }
};

/// Returns the work of the largest part and its halo, in nodes. A halo's row lies in one piece of
/// memory, and its column in many.
double cost_of(const Cuts& x, const Cuts& y) {
  constexpr double of_a_row = 6;
  constexpr double of_a_column = 8;
  const double width = x.start(1);
  const double height = y.start(1);
  return width * height + of_a_row * width + of_a_column * height;
}

}  // namespace

std::array<int, 2> ranks_along_axes(const Grid& grid) {
  if (grid.is_flume()) return {grid.ranks, 1};
  std::array best{1, 1};
  double least = std::numeric_limits<double>::infinity();
  for (int along_x = 1; along_x <= grid.ranks; ++along_x) {
    if (grid.ranks % along_x != 0) continue;
    const double cost = cost_of(Cuts::along_x(grid, along_x), {grid.y, grid.ranks / along_x});
    if (cost >= least) continue;
    least = cost;
    best = {along_x, grid.ranks / along_x};
  }
  return best;
}

Layout layout_of(const Grid& grid) {
  const auto [along_x, along_y] = ranks_along_axes(grid);
  return {Cuts::along_x(grid, along_x).extent(grid.rank % along_x),
          Cuts{grid.y, along_y}.extent(grid.rank / along_x), grid.ranks > 1};
}

Region strip_along(const Grid& grid, int side, int nodes) {
  Region strip = Region::whole(layout_of(grid));
  int& first = side / 2 == 0 ? strip.i0 : strip.j0;
  int& last = side / 2 == 0 ? strip.i1 : strip.j1;
  if (side % 2 == 0) {
    last = nodes;
  } else {
    first = last - nodes;
  }
  return strip;
}

int owner_of(const Grid& grid, int i, int j) {
  const auto [along_x, along_y] = ranks_along_axes(grid);
  return Cuts{grid.y, along_y}.part_of(j) * along_x + Cuts::along_x(grid, along_x).part_of(i);
}

}  // namespace undula
