// Advances a registry's evolving fields in time.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "stepping/registry.hpp"

namespace undula {

/// A state under which Laplace's equation could not be solved, or which a process rejected. The
/// maps have a value for every column.
struct Breakdown {
  double time;  ///< In seconds.
  SolverStatus solver;
  std::vector<double> depth;  ///< At that time.
  std::vector<double> eta;
  std::vector<double> phi;
};

/// The phrase in `Cost::later` for the memory that a solver may take on top.
inline constexpr const char* on_fall_back = "if the solver falls back on Anderson acceleration";

/// Counts the memory of the stepper's solver, and the guesses that it saves.
void reserve_for_stepper(Registry& registry);

class Stepper {
 public:
  /// Gives the message of the NumericalError for a breakdown, on the first rank.
  using Explain = std::function<std::string(const Breakdown&)>;

  Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// Allocates the registry's fields, makes its processes, and sets the surface at t = 0.
  static std::unique_ptr<Stepper> make(Executor& executor, Registry& registry, Explain explain);

  /// Solves for the flow at t = 0. Call it once, before all below. Throws NumericalError.
  virtual void begin() = 0;

  /// Launches a step. A batch must advance before the step is finished, and nothing else may be
  /// called meanwhile. Both throw NumericalError, and then keep the state from before the step.
  virtual void start_step() = 0;
  virtual void finish_step() = 0;

  /// Takes a value for every column, with zero out of the water, and solves for the flow from no
  /// guess. Throws NumericalError, and then keeps the surface that it had.
  virtual void set_surface(std::span<const double> eta, std::span<const double> phi) = 0;

  /// Changes nothing. After a step that failed there are no guesses to save.
  virtual void save(StateWriter& writer) const = 0;
  /// Only before the first step. With the guesses that were saved, what follows has the same bits.
  virtual void restore(const StateReader& reader) = 0;

  /// The last state that was accepted. Its `step` is the number of steps done.
  [[nodiscard]] virtual Stage present() const = 0;
  /// Gives the present state, with its flow in the solver. This costs nothing unless a step has
  /// failed.
  virtual Stage solved() = 0;
  /// Whether the solver has turned to Anderson acceleration.
  [[nodiscard]] virtual bool is_accelerated() const = 0;
};

}  // namespace undula
