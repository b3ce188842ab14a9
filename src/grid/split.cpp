#include "grid/split.hpp"

#include <cstdint>
#include <numeric>

#include "base/numbers.hpp"

namespace undula {
namespace {

/// Parts begin at whole CPU vectors along x, unless they are too narrow for that to be even.
int grain_along_x(const Grid& grid, int parts) {
  return grid.x.n / parts >= 16 * max_lanes ? max_lanes : max_gpu_lanes;
}

std::vector<int> even_cuts(int nodes, int parts, int grain) {
  const std::int64_t grains = round_up(nodes, grain) / grain;
  std::vector<int> cuts;
  for (int part = 0; part <= parts; ++part) {
    const std::int64_t before = round_up(grains * part, parts) / parts;
    cuts.push_back(static_cast<int>(std::min<std::int64_t>(nodes, before * grain)));
  }
  return cuts;
}

/// Returns the work of a part's halo, in nodes. A halo's row lies in one piece of memory, and its
/// column in many.
double halo_work(double width, double height) {
  return 6 * width + 8 * height;
}

/// Returns the best of the splits that `make` gives, with their work, for each shape.
template <class Make>
Split best_split(const Grid& grid, const Make& make) {
  std::pair<Split, double> best{{}, HUGE_VAL};
  for (int along_x = grid.is_flume() ? grid.ranks : 1; along_x <= grid.ranks; ++along_x) {
    if (grid.ranks % along_x != 0) continue;
    const std::pair<Split, double> own =
        make(Split{even_cuts(grid.x.n, along_x, grain_along_x(grid, along_x)),
                   even_cuts(grid.y.n, grid.ranks / along_x, 1)});
    if (own.second < best.second) best = own;
  }
  return best.first;
}

Split split_of(const Grid& grid) {
  if (grid.split) return *grid.split;
  return best_split(grid, [](const Split& even) {
    const double width = even[0][1];
    const double height = even[1][1];
    return std::pair(even, width * height + halo_work(width, height));
  });
}

/// The work in any rectangle of whole blocks of nodes.
class WorkTable {
 public:
  WorkTable(const Grid& grid, const std::function<double(int, int)>& work)
      : nodes_{grid.x.n, grid.y.n},
        block_{static_cast<int>(round_up(grid.x.n / most_blocks + 1, grain_along_x(grid, 2))),
               grid.y.n / most_blocks + 1},
        row_(blocks_to(0, grid.x.n) + 1),
        sums_(row_ * (blocks_to(1, grid.y.n) + 1)) {
    for (int j = 0; j < grid.y.n; ++j) {
      for (int i = 0; i < grid.x.n; ++i)
        sums_[(j / block_[1] + 1) * row_ + i / block_[0] + 1] += work(i, j);
    }
    for (std::size_t at = 1; at < sums_.size(); ++at)
      sums_[at] += at % row_ > 0 ? sums_[at - 1] : 0;
    for (std::size_t at = row_; at < sums_.size(); ++at) sums_[at] += sums_[at - row_];
  }

  /// Moves the cuts of one axis to where the busiest part has the least work, and returns that.
  double balance(Split& split, int axis) const {
    const std::vector<int>& across = split.at(1 - axis);
    std::vector<int>& cuts = split.at(axis);
    const auto is_too_little = [&](double most) {
      for (std::size_t part = 1; part < cuts.size(); ++part) {
        int& end = cuts[part] = cuts[part - 1];
        const auto next = [&] { return std::min(nodes_.at(axis), end + block_.at(axis)); };
        while (end < next() && busiest(axis, cuts[part - 1], next(), across) <= most) end = next();
      }
      return cuts.back() < nodes_.at(axis);
    };
    const double most =
        bisect(0, 2 * busiest(axis, 0, nodes_.at(axis), across), 30, is_too_little).second;
    is_too_little(most);
    return most;
  }

 private:
  static constexpr int most_blocks = 512;

  [[nodiscard]] std::size_t blocks_to(int axis, int node) const {
    return (node + block_.at(axis) - 1) / block_.at(axis);
  }

  [[nodiscard]] double busiest(int axis, int from, int to, const std::vector<int>& across) const {
    const auto sum_to = [&](int along, int beside) {
      if (axis == 1) std::swap(along, beside);
      return sums_[blocks_to(1, beside) * row_ + blocks_to(0, along)];
    };
    double most = 0;
    for (std::size_t part = 1; part < across.size(); ++part) {
      const int low = across[part - 1];
      const int high = across[part];
      const double halo =
          axis == 0 ? halo_work(to - from, high - low) : halo_work(high - low, to - from);
      most = std::max(most, sum_to(to, high) - sum_to(from, high) - sum_to(to, low) +
                                sum_to(from, low) + (nodes_[1] > 1 ? halo : 0));
    }
    return most;
  }

  std::array<int, 2> nodes_;
  std::array<int, 2> block_;
  std::size_t row_;
  std::vector<double> sums_;  ///< Each is of all blocks before it along both axes.
};

}  // namespace

Split split_by_work(const Grid& grid, const std::function<double(int, int)>& work) {
  const WorkTable table(grid, work);
  return best_split(grid, [&](Split split) {
    double most = 0;
    for (const int axis : {0, 1, 0, 1, 0}) most = table.balance(split, axis);
    return std::pair(split, most);
  });
}

std::array<int, 2> ranks_along_axes(const Grid& grid) {
  const auto [x, y] = split_of(grid);
  return {static_cast<int>(x.size()) - 1, static_cast<int>(y.size()) - 1};
}

std::array<int, 2> largest_part(const Grid& grid) {
  const auto widest = [](std::vector<int> cuts) {
    std::adjacent_difference(cuts.begin(), cuts.end(), cuts.begin());
    return std::ranges::max(cuts);
  };
  const auto [x, y] = split_of(grid);
  return {widest(x), widest(y)};
}

Layout layout_of(const Grid& grid) {
  if (grid.ranks == 1) return {{grid.x.n, grid.x.periodic}, {grid.y.n, grid.y.periodic}};
  const auto [x, y] = split_of(grid);
  const std::size_t column = grid.rank % (x.size() - 1);
  const std::size_t row = grid.rank / (x.size() - 1);
  return {{grid.x.n, grid.x.periodic, x[column], x[column + 1]},
          {grid.y.n, grid.y.periodic, y[row], y[row + 1]},
          true};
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
  const auto [x, y] = split_of(grid);
  const auto part_of = [](const std::vector<int>& cuts, int node) {
    return static_cast<int>(std::ranges::upper_bound(cuts, node) - cuts.begin()) - 1;
  };
  return part_of(y, j) * (static_cast<int>(x.size()) - 1) + part_of(x, i);
}

}  // namespace undula
