// Coasts and structures that take up part of a wave, as flows through their faces.
#pragma once

#include "kernels/walls/outflow.hpp"
#include "laplace/solver.hpp"
#include "model/model.hpp"
#include "walls/lists.hpp"

namespace undula {

class StateReader;
class StateWriter;

template <class Real>
class AbsorbingWalls {
 public:
  AbsorbingWalls(Executor& executor, const Model& model, const LaplaceSolver<Real>& solver);

  /// Finds the flows under `eta`, which the solver has been given. Returns what adds them to it.
  [[nodiscard]] Work sources(const double* eta);
  /// For another solver of the same grid, which finds the potential's rate: adds the flows' rates.
  [[nodiscard]] Work accelerations(const LaplaceSolver<Real>& solver);
  /// Call once for each step that is accepted.
  void end_step(const double* eta);

  void save(StateWriter& writer) const;
  void restore(const StateReader& reader);

 private:
  Work find_and_add(const double* eta, const LaplaceSolver<Real>& solver);

  Executor& executor_;
  const LaplaceSolver<Real>& solver_;
  Lists lists_;
  std::vector<std::size_t> columns_;  ///< Those beside the walls,
  std::vector<std::size_t> own_;      ///< and the places among them of this rank's.
  Buffer<double> levels_;             ///< Of the water behind those.
  int halo_;
  FindOutflow<Real> find_{};
  AddOutflow<Real> add_{};
  FollowMeanLevel follow_{};
};

}  // namespace undula
