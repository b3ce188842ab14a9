// When a run is saved, and what ties its checkpoint to its case and its result.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "base/saved_state.hpp"
#include "reading/read_case.hpp"
#include "store/destination.hpp"
#include "store/result.hpp"

namespace undula {

class Ranks;
class ResultWriter;

class Checkpoints {
 public:
  /// `saved_step` is that of the checkpoint from which the run was resumed.
  Checkpoints(const Model& model, Ranks& ranks, Destination destination,
              std::optional<std::int64_t> saved_step);

  /// Whether one is due by the case's schedule, or by the wall clock.
  [[nodiscard]] bool is_due(std::int64_t step) const;
  /// Ties what `state` writes to the rows that the result, which only the first rank has, holds
  /// now. Does nothing if the case wants no checkpoint, or the last is of this step. Throws
  /// CheckpointNotWritten, or any other EnvironmentError if a device or a rank fails.
  void take(std::int64_t step, ResultWriter* result,
            const std::function<void(StateWriter&)>& state);

 private:
  using Clock = std::chrono::steady_clock;

  const Model& model_;
  Ranks& ranks_;
  Destination destination_;
  std::optional<std::int64_t> saved_step_;
  Clock::time_point saved_at_ = Clock::now();
};

ResultPosition saved_position(const StateReader& checkpoint);

/// What there is to resume at a destination.
struct EarlierRun {
  std::optional<ResumedRun> run;  ///< What `read_case` needs of it. None if there is no result.
  bool is_complete = false;
  bool has_checkpoint = false;
  StoredRun stored = {};  ///< What a result that has a checkpoint says. On the first rank only.
};

/// Changes nothing. The destination should be locked until the run has been resumed. Throws
/// InputError if it holds something else, or the checkpoint is damaged or of another run.
EarlierRun find_earlier_run(const Destination& destination);

/// Throws InputError if `model` would not store again all that the result has past its checkpoint.
void spare_overrun(const EarlierRun& earlier, const Model& model);

/// Tells the other ranks, which have found nothing, what the first has.
EarlierRun share(const EarlierRun& found, Ranks& ranks);

/// The simulated time of the destination's checkpoint, if it has one that can be read.
std::optional<double> time_of_checkpoint(const Destination& destination);

}  // namespace undula
