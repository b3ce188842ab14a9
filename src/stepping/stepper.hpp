// Advances the surface in time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "surface/memory.hpp"
#include "surface/observer.hpp"
#include "surface/solved_flow.hpp"
#include "surface/state.hpp"

namespace undula {

class StateReader;
class StateWriter;

/// Whether Laplace's equation is solved in it.
bool is_single_precision(const Model& model);

/// Hides the precision in which Laplace's equation is solved.
class Stepper {
 public:
  Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// Solves for the flow at t = 0. Throws NumericalError.
  static std::unique_ptr<Stepper> make(Executor& executor, const Model& model,
                                       const std::vector<Point>& gauges);

  /// The most that `save` writes.
  static std::size_t saved_bytes_per_column(const Model& model);

  /// Throws NumericalError, and then keeps the state from before the step.
  virtual void step() = 0;

  /// Takes a value for every column, with zero out of the water, and solves for the flow from no
  /// guess. Throws NumericalError, and then keeps the surface that it had.
  virtual void set_surface(std::span<const double> eta, std::span<const double> phi) = 0;

  /// Changes nothing. After a step that failed there are no guesses to save.
  virtual void save(StateWriter& writer) const = 0;
  /// Only before the first step. With the guesses that were saved, what follows has the same bits.
  virtual void restore(const StateReader& reader) = 0;

  [[nodiscard]] virtual std::int64_t steps_done() const = 0;
  [[nodiscard]] virtual const State& state() const = 0;
  [[nodiscard]] virtual const Observation& observation() const = 0;
  [[nodiscard]] virtual bool is_accelerated() const = 0;
  /// Of the bed under that state, on the device. Null if it stands.
  [[nodiscard]] virtual const double* uplift() const = 0;
  /// Costs nothing, unless a step has failed.
  virtual AnySolvedFlow solved_flow() = 0;
};

}  // namespace undula
