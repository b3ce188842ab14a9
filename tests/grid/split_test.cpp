#include "grid/split.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace undula {
namespace {

Grid grid_of(int nx, int ny, int ranks) {
  return {.x = {0, 1, nx}, .y = {0, 1, ny}, .ranks = ranks};
}

/// Counts the columns that no rank owns, or several, or another than `owner_of` says.
int stray_columns(Grid grid) {
  std::vector<int> owners(grid.columns());
  for (grid.rank = 0; grid.rank < grid.ranks; ++grid.rank) {
    const Region part{layout_of(grid)};
    for (int j = part.j0; j < part.j1; ++j) {
      for (int i = part.i0; i < part.i1; ++i) {
        owners[grid.index(i, j)] += owner_of(grid, i, j) == grid.rank ? 1 : 2;
      }
    }
  }
  return static_cast<int>(std::ssize(owners) - std::ranges::count(owners, 1));
}

TEST(Split, GivesEveryColumnToOneRank) {
  for (const int ranks : {1, 2, 3, 4, 6, 7, 12, 64}) {
    for (const int nx : {5, 37, 1031}) {
      for (const int ny : {1, 2, 29}) {
        EXPECT_EQ(stray_columns(grid_of(nx, ny, ranks)), 0) << nx << " x " << ny << " on " << ranks;
      }
    }
  }
}

TEST(Split, KeepsSeamsShort) {
  EXPECT_EQ(ranks_along_axes(grid_of(4096, 4096, 4)), (std::array{2, 2}));
  EXPECT_EQ(ranks_along_axes(grid_of(4096, 64, 8)), (std::array{8, 1}));
  EXPECT_EQ(ranks_along_axes(grid_of(64, 4096, 8)), (std::array{1, 8}));
  EXPECT_EQ(ranks_along_axes(grid_of(9, 1, 8)), (std::array{8, 1}));
}

TEST(Split, GivesNoRankMuchMoreThanItsShare) {
  for (const int ranks : {2, 3, 7, 16, 60, 128}) {
    Grid grid = grid_of(2053, 1031, ranks);
    for (grid.rank = 0; grid.rank < ranks; ++grid.rank) {
      EXPECT_LT(Region{layout_of(grid)}.count(), 1.07 * 2053 * 1031 / ranks);
    }
  }
}

TEST(Split, FollowsTheWater) {
  // Land, which is a fifth of the work, covers the corner beyond a slanting coast.
  const auto work = [](int i, int j) { return 2 * i + j > 1200 ? 0.2 : 1.0; };
  for (const int ranks : {2, 4, 6, 16}) {
    Grid grid = grid_of(1031, 803, ranks);
    grid.split = std::make_shared<const Split>(split_by_work(grid, work));
    EXPECT_EQ(stray_columns(grid), 0);
    std::vector<double> of_rank(ranks);
    for (int j = 0; j < grid.y.n; ++j) {
      for (int i = 0; i < grid.x.n; ++i) of_rank[owner_of(grid, i, j)] += work(i, j);
    }
    // A rank with an equal rectangle of water would have twice the mean.
    EXPECT_LT(std::ranges::max(of_rank), 1.15 * std::reduce(of_rank.begin(), of_rank.end()) / ranks)
        << ranks;
  }
}

}  // namespace
}  // namespace undula
