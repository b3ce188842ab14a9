// How a feature takes part in a time step.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "base/saved_state.hpp"
#include "kernels/surface/free_surface.hpp"
#include "laplace/solver.hpp"

namespace undula {

/// Refers to a T<float> or a T<double>, whichever has the precision of the model's solves.
template <template <class> class T>
class InEitherPrecision {
 public:
  template <class Real>
  InEitherPrecision(T<Real>& object) : object_(&object) {}

  template <class Real>
  [[nodiscard]] T<Real>& as() const {
    return *std::get<T<Real>*>(object_);
  }

 private:
  std::variant<T<float>*, T<double>*> object_;
};

/// A state within a step.
struct Stage {
  static constexpr int count = 4;
  /// The shares of a step by which each stage's rate moves RK4's running sum and the next stage.
  static constexpr std::array<double, count> to_sum{1.0 / 6, 1.0 / 3, 1.0 / 3, 0};
  static constexpr std::array<double, count> to_next{0.5, 0.5, 1, 1.0 / 6};

  std::int64_t step;                ///< The number of steps that were done before this one.
  int half_steps;                   ///< The state lies 0, 1 or 2 half steps into it.
  bool is_new_time;                 ///< False if the stage before it had the same time.
  int slot;                         ///< Which of the copies of each evolving field holds the state.
  SurfaceFields surface;            ///< Eta and phi, from that copy.
  std::array<double*, 2> vortical;  ///< The velocity U along x and y, or null where there is none.

  /// Whether a step starts from this state.
  [[nodiscard]] bool is_whole() const { return slot < 2; }
  /// The copy that holds the state from which the step that uses its rates starts.
  [[nodiscard]] int start_slot() const { return is_whole() ? slot : static_cast<int>(step % 2); }
  /// Its number from 0 in the step that uses its rates.
  [[nodiscard]] int number() const {
    return is_whole() ? 0 : 2 * half_steps - (is_new_time ? 1 : 0);
  }
};

/// The surface at the end of a step, and two spare fields. A process may write a new surface into
/// those, and swap the two.
struct StepEnd {
  std::int64_t step;
  SurfaceFields surface;
  SurfaceFields spare;
  std::array<double*, 2> vortical;  ///< As for a `Stage`. It is changed in place.
};

/// A second solve under an accepted state, which finds the potential's rate of change.
template <class Real>
struct RateSolve {
  Stage state;
  LaplaceSolver<Real>& solver;
  std::vector<Source> sources;  ///< The rates of the sources that the step's own solves have.
};

/// The stepper calls each hook on every process, in the order in which they were registered.
///
/// A step is recorded once and then replayed, so the hooks marked "recorded" are not called for
/// every step, and the number that they get is right only modulo two. They must not wait for the
/// device, and must take the time from `Context::steps_done`. A step that fails is taken again from
/// the same state, so nothing that lasts may change before `collect` has passed it.
///
/// All ranks must give the same answers to `wakes` and `collect`. A process that exchanges
/// nothing may be left out on a rank that has none of its nodes.
class Process {
 public:
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  virtual ~Process() = default;

  /// Does on the host what the step needs. It may be called more than once for a step.
  virtual void prepare(std::int64_t /*step*/) {}
  /// Recorded.
  virtual void begin_step(std::int64_t /*step*/) {}
  /// Takes the place of `begin_step` at t = 0, after a restore and before a step is taken again.
  virtual void start_at(std::int64_t step) { begin_step(step); }

  /// Recorded. It may change the solver's bed, and fill the context's terms for the surface.
  virtual void before_solve(const Stage& /*stage*/) {}
  /// Recorded. The solver has the stage's surface, and the weights of its pairs may be set.
  virtual void with_surface(const Stage& /*stage*/) {}
  /// Recorded. Returns what adds sources of water, if any.
  virtual Source sources(const Stage& /*stage*/) { return {}; }
  /// Recorded. The solver has found its rates, which may be changed before the volume is balanced.
  virtual void with_flow(const Stage& /*stage*/) {}
  /// Recorded. The flow under the stage is known. Adds to the rates of evolving fields.
  virtual void add_rates(const Stage& /*stage*/) {}
  /// Recorded. It may correct a stage that has just been formed, before it is solved for.
  virtual void after_stage(const Stage& /*stage*/) {}
  /// Recorded. The surface's whole halo is filled, and half the order's must be left filled.
  virtual void after_step(StepEnd& /*end*/) {}

  /// Whether the process does more in the coming step than while it sleeps. A step is recorded once
  /// for each set of processes that are awake.
  virtual bool wakes() { return false; }

  /// Recorded. Launches measurements of a new state, whose flow is known.
  virtual void measure(const Stage& /*state*/) {}
  /// Follows `measure` after a step, and is not recorded. It suits what is not measured every step.
  virtual void measure_if_due(const Stage& /*state*/) {}
  /// Takes them from the device, once every solve has converged. False rejects the state, and
  /// later processes are then not asked. A state `is_given` if no step has led to it.
  virtual bool collect(const SolverStatus& /*solver*/, bool /*is_given*/) { return true; }
  /// The step that led to this state is final.
  virtual void accept(const Stage& /*state*/) {}

  /// Gives a solve for accelerations the rates of whatever the process gives the step's solves.
  virtual void join_rate_solve(InEitherPrecision<RateSolve> /*solve*/) {}

  // These are for what a process keeps from step to step, other than its registered fields.
  virtual void save(StateWriter& /*writer*/, const Stage& /*state*/) const {}
  virtual void restore(const StateReader& /*reader*/, const Stage& /*state*/) {}
};

}  // namespace undula
