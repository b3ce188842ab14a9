// The long waves that are bound to a sea, over a part of the grid: (Z9).
#pragma once

#include <deque>

#include "kernels/field.hpp"
#include "stepping/sea_sum.hpp"

namespace undula {

/// They are summed on a coarse lattice of nodes, and interpolated from there.
class LongWaves {
 public:
  /// `bed` may be null. Samples are `interval` s apart.
  LongWaves(Executor& executor, const Grid& grid, const Sea& sea, const IncidentAlong* bed,
            const Region& part, double interval);

  /// About the bytes that they take on the device.
  static std::size_t bytes(const Grid& grid, const Sea& sea, const Region& part);

  /// Adds them to a batch that `SeaSum::evaluate` has filled.
  void add(std::int64_t first, float* samples);

 private:
  Executor& executor_;
  AddLongWaves kernel_;
  std::deque<SeaSum> sums_;  ///< Those of eta and of phi.
  std::array<Field<float>, 2> batches_;
};

}  // namespace undula
