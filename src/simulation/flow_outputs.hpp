// The outputs that need more than the surface of one state: kinematics, the volume and statistics.
#pragma once

#include <memory>

#include "model/model.hpp"
#include "surface/memory.hpp"

namespace undula {

class Kinematics;
class ResultSink;
class Simulation;
class StateReader;
class StateWriter;
class Statistics;

/// Those that the case does not ask for take no memory and no time.
class FlowOutputs {
 public:
  FlowOutputs(const Model& setup, Simulation& simulation);
  FlowOutputs(const FlowOutputs&) = delete;
  FlowOutputs& operator=(const FlowOutputs&) = delete;
  ~FlowOutputs();

  /// On the device, besides the simulation's own.
  static MemoryNeed memory(const Model& setup);
  static std::size_t saved_bytes_per_column(const Model& setup);

  /// Call once for each state. Throws NumericalError.
  void observe(ResultSink& writer);
  /// Whether the solve for the present state's kinematics failed, so that their rows are missing.
  [[nodiscard]] bool owes_kinematics() const { return owes_kinematics_; }
  /// Solves again and writes those rows, if any are missing. Throws NumericalError.
  void catch_up(ResultSink& writer);
  /// Writes the statistics of the states so far.
  void finish(ResultSink& writer) const;

  void save(StateWriter& writer) const;
  void restore(const StateReader& reader);

 private:
  const Model& setup_;
  const OutputPlan& plan_;
  Simulation& simulation_;
  std::unique_ptr<Statistics> statistics_;
  std::unique_ptr<Kinematics> kinematics_;
  bool owes_kinematics_ = false;
};

}  // namespace undula
