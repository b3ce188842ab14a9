// A model in motion: construct, step, observe.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/saved_state.hpp"
#include "kernels/device.hpp"
#include "probes/diagnostics.hpp"
#include "simulation/features.hpp"

namespace undula {

class Executor;
class Stepper;

/// When ranks share it, they make every call together.
class Simulation {
 public:
  enum class Start { now, later };

  /// The model must outlive it. Unless that is left for `later`, it calls `begin`. Throws
  /// EnvironmentError.
  Simulation(const Model& model, const Device& device, const Features& extra = {},
             Start start = Start::now);
  Simulation(Model&&, const Device&, const Features& = {}, Start = Start::now) = delete;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Solves for the flow at t = 0. Throws NumericalError.
  void begin();
  /// Throws NumericalError, after which the observers below give the last good state.
  void step();

  /// Writes all that is needed to go on from here, and changes nothing.
  void save(StateWriter& writer) const;
  /// Goes on from a state that any device saved of this model: on the same device and build, with
  /// the same bits. Only before the first step. Throws InputError.
  void restore(const StateReader& reader);

  [[nodiscard]] std::int64_t steps_done() const;
  /// In seconds.
  [[nodiscard]] double time() const;
  [[nodiscard]] const Diagnostics& diagnostics() const;
  /// The elevation in metres at each of the model's gauges.
  [[nodiscard]] std::span<const double> gauges() const;
  /// The surface's elevation and potential at every column. Only the first rank gets any.
  [[nodiscard]] std::vector<double> eta() const;
  [[nodiscard]] std::vector<double> phi() const;
  /// Whether the solver has turned to Anderson acceleration.
  [[nodiscard]] bool is_accelerated() const;
  /// The bytes that are held on the device now.
  [[nodiscard]] std::size_t memory_used() const;

  [[nodiscard]] Executor& executor() { return *executor_; }
  [[nodiscard]] Registry& registry() { return *registry_; }
  [[nodiscard]] Stepper& stepper() { return *stepper_; }

 private:
  std::unique_ptr<Executor> executor_;
  std::unique_ptr<Registry> registry_;
  std::unique_ptr<Stepper> stepper_;
};

}  // namespace undula
