// Says where a solve failed, and why it probably did.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kernels/laplace/convergence.hpp"
#include "model/model.hpp"

namespace undula {

/// What is kept of a model to explain its failures.
struct Setting {
  explicit Setting(const Model& model)
      : grid(model.site->grid),
        gravity(model.site->gravity),
        time_step(model.numerics.time_step),
        can_break(model.numerics.breaking),
        walls(model.site->walls),
        current(model.sea.current),
        pressure(model.sea.pressure),
        uplift(model.site->uplift) {}

  Grid grid;
  double gravity;
  double time_step;
  bool can_break;
  std::shared_ptr<const Walls> walls;
  Point current;
  Formula pressure;
  Formula uplift;
};

/// A state under which Laplace's equation could not be solved or, if it was, whose energy is wrong.
struct Failure : Setting {
  double time;
  SolverStatus solver;
  std::vector<double> depth;  ///< At that time.
  std::vector<double> eta;
  std::vector<double> phi;
};

/// Time, place, the likely cause and the key to change.
std::string explain(const Failure& failure);

}  // namespace undula
