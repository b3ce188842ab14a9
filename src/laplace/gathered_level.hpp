// A small multigrid level of a split grid, copied whole to every rank.
//
// Each rank can then cycle through the coarser levels alone, as one process does, with no messages.
#pragma once

#include <vector>

#include "kernels/field.hpp"
#include "kernels/laplace/multigrid.hpp"

namespace undula {

template <class Real>
class GatheredLevel {
 public:
  GatheredLevel(Executor& executor, const Level<Real>& split);

  /// The whole level, with what the next level reads: inverse_d, and u of the modes that go on.
  [[nodiscard]] const Level<Real>& whole() const { return whole_; }
  void gather();

 private:
  Executor& executor_;
  Level<Real> split_;
  Level<Real> whole_;
  Field<Real> planes_;
  /// Indices of this rank's cells among those of the whole level and its halo.
  std::vector<std::size_t> own_;
  Buffer<CellRun> sent_;
  Buffer<CellRun> received_;
  Buffer<Real> own_values_;
  Buffer<Real> all_values_;
};

}  // namespace undula
