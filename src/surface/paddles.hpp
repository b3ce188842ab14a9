// Pistons and flaps, as flows through the walls.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/surface/paddle.hpp"
#include "laplace/solver.hpp"
#include "model/model.hpp"
#include "surface/sampled_sea.hpp"

namespace undula {

template <class Real>
class Paddles {
 public:
  /// `steps_done` is a counter on the device.
  Paddles(Executor& executor, const Model& model, const LaplaceSolver<Real>& solver,
          const std::int64_t* steps_done);

  /// This cannot be recorded.
  void prepare(std::int64_t step);
  void begin_step();
  /// For a solver's `set_sources`: adds the flows 0, 1 or 2 half steps into the step.
  [[nodiscard]] Work sources(int half_steps);
  /// For another solver of the same grid, which finds the potential's rate: adds the flows' rates
  /// at the start of `step`. This cannot be recorded.
  [[nodiscard]] Work accelerations(std::int64_t step, const LaplaceSolver<Real>& solver);

 private:
  struct Wall {
    std::unique_ptr<SampledSea> velocity;
    Buffer<Real> sources;
    AddWallFlow<Real> add;
  };

  Executor& executor_;
  Buffer<Real> stiffness_;
  std::vector<Wall> walls_;
};

}  // namespace undula
