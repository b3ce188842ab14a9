// Takes out the shortest waves on the grid, once a step.
#pragma once

#include "kernels/surface/free_surface.hpp"
#include "kernels/walls/filter.hpp"
#include "model/model.hpp"
#include "walls/lists.hpp"

namespace undula {

class SurfaceFilter {
 public:
  SurfaceFilter(Executor& executor, const Model& model);

  /// `from` has its whole halo; `to` gets half the order's.
  void apply(SurfaceFields from, SurfaceFields to);

 private:
  Executor& executor_;
  Region region_;
  Filter open_;
  Lists lists_;
  FilterBesideWalls beside_walls_{};
};

}  // namespace undula
