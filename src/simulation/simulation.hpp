// A model in motion: construct, step, observe.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/device.hpp"
#include "reading/read_case.hpp"
#include "probes/diagnostics.hpp"
#include "surface/memory.hpp"

namespace undula {

class Executor;
class StateReader;
class StateWriter;
class Stepper;

/// Call it for a case's grid before it is run on the device.
void split_among_ranks(Grid& grid, const Device& device);

/// When ranks share it, they make every call together.
class Simulation {
 public:
  /// Solves for the flow at t = 0. Throws EnvironmentError or NumericalError.
  Simulation(const Model& model, const Device& device, const std::vector<Gauge>& gauges = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Throws NumericalError, after which the observers below give the last good state.
  void step();

  /// Writes all that is needed to go on from here, and changes nothing.
  void save(StateWriter& writer) const;
  /// Goes on from a state that any device saved of this model: on the same device and build, with
  /// the same bits. Only before the first step. Throws InputError.
  void restore(const StateReader& reader);

  [[nodiscard]] std::int64_t steps_done() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] const Diagnostics& diagnostics() const;
  /// The elevation at each gauge.
  [[nodiscard]] std::span<const double> gauges() const;
  /// On the first rank, each span takes a value for every column.
  void read_surface(std::span<double> eta, std::span<double> phi) const;
  /// The same for a bed that moves. It does nothing if the bed stands.
  void read_uplift(std::span<double> uplift) const;
  /// Whether the solver has turned to Anderson acceleration.
  [[nodiscard]] bool is_accelerated() const;
  /// Bytes held on the device now.
  [[nodiscard]] std::size_t memory_used() const;
  /// For timing kernels, and for outputs that work on the device.
  [[nodiscard]] Executor& executor() { return *executor_; }
  [[nodiscard]] Stepper& stepper() { return *stepper_; }

 private:
  std::unique_ptr<Executor> executor_;
  std::unique_ptr<Stepper> stepper_;
  Grid grid_;
  double time_step_;
};

}  // namespace undula
