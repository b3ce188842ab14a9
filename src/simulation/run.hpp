// A case from its first step to its last, with its results written as it goes.
#pragma once

#include <chrono>

#include "base/records.hpp"
#include "simulation/simulation.hpp"
#include "store/destination.hpp"
#include "store/result.hpp"

namespace undula {

struct Output;

using WallClock = std::chrono::steady_clock;

inline double seconds_since(WallClock::time_point start) {
  return std::chrono::duration<double>(WallClock::now() - start).count();
}

struct Progress {
  std::int64_t step = 0;  ///< Steps done.
  double time = 0;
  int iterations = 0;  ///< The solver's, in the last step.
  /// What that step gave cause to warn of; mostly empty.
  std::string warning;
};

/// Called at the start and after every step. Returns false to stop the run.
using ProgressCallback = std::function<bool(const Progress&)>;

struct RunSummary {
  Status status = Status::running;  ///< Complete or interrupted.
  std::int64_t steps = 0;
  double time = 0;
  std::int64_t first_step = 0;  ///< The step from which the run was resumed.
  double wall_seconds = 0;      ///< From that step until the file is closed.
  std::int64_t iterations = 0;  ///< The solver's, summed over all steps.
  int most_iterations = 0;      ///< The most in one step.
  bool accelerated = false;     ///< The solver turned to Anderson acceleration.
  /// The largest departure of the energy from that at t = 0, as a share of it and with its sign;
  /// none if that is zero, or zones add and remove energy.
  std::optional<double> energy_drift;
  double energy_drift_time = 0;     ///< When it was reached.
  double level_drift = 0;           ///< The change in volume over the domain's area, in m.
  double highest_elevation = 0;     ///< In metres, over the snapshots and the gauges.
  std::int64_t breaking_steps = 0;  ///< The steps in which a breaker took energy.
  double first_breaking_time = 0;
  /// What the finished run shows to be doubtful, besides the warnings on its way.
  std::vector<std::string> warnings;
};

/// The back end and the name, as a result file records them.
std::string device_label(const Device& device);

/// Stores a model that has not been run: all that does not depend on time.
void store_checked(const Model& model, const Device& device, const Destination& destination);

/// A case on its way. All ranks make every call together.
///
/// After a NumericalError the file ends with the last good state and is marked as failed, and that
/// state is the checkpoint. Calls also throw EnvironmentError. A run that has thrown is over.
class Run {
 public:
  Run() = default;
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  virtual ~Run() = default;

  /// Leaves an old result and its checkpoint alone until the simulation has its memory. Throws
  /// InputError if the destination is taken. The model must outlive the run.
  static std::unique_ptr<Run> begin(const Model& model, const Device& device,
                                    const Destination& destination, ProgressCallback progress,
                                    const Features& extra);
  /// Does the same from the destination's checkpoint, for a case that was read against
  /// `find_earlier_run`. The result is touched only once the whole checkpoint has proved sound.
  static std::unique_ptr<Run> resume(const Model& model, const Device& device,
                                     const Destination& destination, ProgressCallback progress,
                                     const Features& extra);

  /// Launches the next step. If there is none, it closes the result and returns false.
  virtual bool start_step() = 0;
  virtual void finish_step() = 0;
  /// It is valid once the result is closed.
  [[nodiscard]] virtual RunSummary summary() const = 0;

  RunSummary to_the_end() {
    while (start_step()) finish_step();
    return summary();
  }
};

inline RunSummary run_case(const Model& model, const Device& device, const Destination& destination,
                           const ProgressCallback& progress = {}, const Features& extra = {}) {
  return Run::begin(model, device, destination, progress, extra)->to_the_end();
}

inline RunSummary resume_case(const Model& model, const Device& device,
                              const Destination& destination, const ProgressCallback& progress = {},
                              const Features& extra = {}) {
  return Run::resume(model, device, destination, progress, extra)->to_the_end();
}

ResultHeader header_of(const Model& model, const std::string& device);

/// An output's group with its numbers of buffers and of rows at the end, but not yet its place.
Group buffered(const Model& model, const Output& output);

/// The groups of a result: a registry's outputs, placed on the map, and then the outlines of the
/// shore and of structures, and the components of seas. The registry must outlive them.
std::vector<Group> result_groups(const Registry& registry);

}  // namespace undula
