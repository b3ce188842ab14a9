// Takes a simulation's outputs when they are due, and hands them to the result's writer.
#pragma once

#include <memory>
#include <optional>

#include "simulation/simulation.hpp"
#include "stepping/output.hpp"
#include "store/result_writer.hpp"

namespace undula {

/// All ranks make every call together. Only the first writes, and the others send it their parts.
class Recorder {
 public:
  explicit Recorder(Simulation& simulation) : simulation_(simulation) {}

  /// Makes the result, or with a `position` goes on with it.
  void open(const Destination& destination, const std::string& device,
            const std::optional<ResultPosition>& position = {});
  /// Null on all ranks but the first.
  [[nodiscard]] ResultWriter* writer() const { return writer_.get(); }

  /// Call it once for each state. Throws NumericalError.
  void record();
  /// Whether an output's solve for the present state has failed, so that rows are missing.
  [[nodiscard]] bool owes_rows() const { return owes_rows_; }
  /// Solves again and writes those rows, if any are missing. Throws NumericalError.
  void catch_up();
  /// Writes what belongs to the end of a run, and is not kept if the run is extended.
  void record_end();
  /// Writes a row of the output, whether it is due or not.
  void append(const Output& output);
  /// Closes the result. This asks nothing of other ranks.
  void finish(Status status, const std::string& failure);

  void save(StateWriter& writer) const;
  void restore(const StateReader& reader);

 private:
  [[nodiscard]] bool is_due(const Output& output) const;

  Simulation& simulation_;
  std::unique_ptr<ResultWriter> writer_;
  bool owes_rows_ = false;
};

}  // namespace undula
