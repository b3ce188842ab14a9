// The last few solutions of Laplace's equation, from which the next is guessed.
//
// A guess is a weighted sum of them. The stages of a time step are neither evenly spaced nor on one
// smooth path, so each stage's weights are learnt: they are those that would best have foretold its
// recent solutions, at a sample of nodes.
//
// One pass at the start of a step reads all that are kept, and turns the four oldest into their
// parts of the step's four guesses. Each guess then lacks only the solves made since.
//
//   (M7)  psi = sum c_j psi_j,  with sum c_j = 1
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/column_basis.hpp"
#include "grid/grid.hpp"
#include "kernels/field.hpp"
#include "laplace/column_passes.hpp"
#include "laplace/options.hpp"
#include "walls/walls.hpp"

namespace undula {

class StateReader;
class StateWriter;

/// Keeps the solutions. Step n makes solves 4 n + 1 to 4 n + 4, and each replaces the oldest kept.
template <class Real>
class History {
 public:
  static constexpr int stages = 4;

  History(Executor& executor, const Grid& grid, std::span<const double> depth, const Walls* walls,
          const SolverOptions& options, const ColumnBasis& basis, const Shoals& shoals);

  static int length(const SolverOptions& options);

  /// Forgets everything, so that solve 4 `step` starts from zero.
  void restart(std::int64_t step);
  /// Returns the field for `solve` to work in, with the guess (M7) in it. This can be recorded.
  Field<Real>& guess(std::int64_t solve);
  /// Returns the field that holds the solution of `solve` until the next guess is made.
  [[nodiscard]] Real* field_of(std::int64_t solve) const;
  /// Launches what `learn` will need once the device has been waited for. Both are called after
  /// each step, with the number of the next.
  void launch_samples(std::int64_t step);
  /// Refits the weights when that is due.
  void learn(std::int64_t step);
  /// The number of steps after which the same solves use the same fields again.
  [[nodiscard]] int cycle() const;

  /// Saves the solutions and weights. `step` is the number of the next step.
  void save(StateWriter& writer, std::int64_t step) const;
  /// Returns false, and changes nothing, unless it finds guesses that were saved in this precision
  /// and number.
  bool restore(const StateReader& reader, std::int64_t step);

 private:
  using Samples = std::vector<double>;

  [[nodiscard]] int length() const { return static_cast<int>(fields_.size()); }
  [[nodiscard]] std::size_t slot_of(std::int64_t solve) const {
    return (solve + length()) % length();
  }
  [[nodiscard]] bool needs_samples(std::int64_t step) const;
  void gather(std::int64_t latest);
  [[nodiscard]] std::vector<Samples> samples() const;
  void store_weights();
  void refit(int turn, std::span<const Samples> solves);
  void set_weights(int turn, const std::vector<double>& latest_first);

  Executor& executor_;
  int halo_;
  Region region_;
  double tolerance_;
  Tiles water_;
  std::vector<Field<Real>> fields_;
  /// Rows of `max_terms` weights. For each stage, one row weighs the solves before the step. Then,
  /// for each stage, one row weighs that part of its guess and the solves made since.
  std::vector<Real> weights_;
  Buffer<Real> device_weights_;
  std::vector<std::size_t> own_samples_;  ///< Indices of the samples that this rank takes.
  Buffer<std::ptrdiff_t> nodes_;          ///< Offsets of those samples in a field.
  Buffer<Real> values_;
  std::vector<double> inverse_depths_;  ///< 1 / depth of each sample, which turns psi into m/s.
  std::vector<Samples> step_before_;
  std::array<std::vector<double>, stages> gram_;
  std::int64_t first_step_ = 0;
};

}  // namespace undula
