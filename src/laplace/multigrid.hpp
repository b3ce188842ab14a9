// The levels of the multigrid cycle, and its passes over all but the finest.
//
// Cells merge in pairs and the last may stay alone, so any size coarsens. The screening of (M3)
// stops long waves, so a wide domain needs no global coarse solve, and high modes need no coarse
// level. Ending a level sooner is a little faster, but leaves errors above the tolerance.
//
// On the way up, a rank also computes the few cells beyond its own that the finer level needs, and
// so sends nothing. With walls no level is gathered, and a rank may own none of one.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "grid/grid.hpp"
#include "kernels/field.hpp"
#include "kernels/laplace/coarse_levels.hpp"
#include "laplace/gathered_level.hpp"
#include "laplace/wall_levels.hpp"

namespace undula {

template <class Real>
class Multigrid {
 public:
  /// A mode coarsens until, in `greatest_depth`
  /// metres of water, its stiffness outweighs the horizontal couplings. `walls` may be null.
  Multigrid(Executor& executor, const Grid& grid, const std::vector<double>& stiffness,
            double greatest_depth, const Walls* walls);

  /// The most bytes that the levels take, in any depth.
  static std::size_t bytes(const Grid& grid);

  /// Level `levels()` is empty, so that every level has a coarser one.
  [[nodiscard]] const Level<Real>& level(int index) const { return views_.at(index); }
  [[nodiscard]] int levels() const { return static_cast<int>(storage_.size()); }
  [[nodiscard]] FinestCouplings<Real> finest_couplings() const {
    return {static_cast<Real>(finest_couplings_), local_couplings_.data()};
  }
  /// Each mode's stiffness, on the device.
  [[nodiscard]] const Real* stiffness() const { return stiffness_.data(); }
  /// The finest level's lists, which are empty without walls.
  [[nodiscard]] const WallLevel<Real>& finest_beside_walls() const { return walls_[0]; }

  /// Runs the cycle from the finest level's u down, and up again to the second level's e.
  void cycle_coarse_levels();

 private:
  struct Storage {
    Buffer<Real> weights_x;
    Buffer<Real> weights_y;
    Field<Real> screening;
    Field<Real> u;
    Field<Real> e;
  };

  [[nodiscard]] Region region(int level, int halo) const;
  /// Returns the level above `level`, gathered from all ranks if `level` is the first small one.
  [[nodiscard]] const Level<Real>& finer_than(int level) const;
  void cycle_small_levels();
  void descend_to(int level);
  void ascend_to(int level);
  void ascend_in_open_water(int level);

  Executor& executor_;
  Buffer<Real> stiffness_;
  Lists lists_;
  std::vector<WallLevel<Real>> walls_;
  std::vector<Storage> storage_;
  std::vector<Level<Real>> views_;
  double finest_couplings_;
  Field<Real> local_couplings_;
  /// The first level that every rank holds whole, and that a GPU's teams take over.
  int first_small_ = 1;
  std::optional<GatheredLevel<Real>> above_small_;
  CycleSmallLevels<Real> small_{};
};

}  // namespace undula
