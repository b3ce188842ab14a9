// Irregular waves on a strip of the grid, kept as samples around the present time.
#pragma once

#include <cstdint>

#include "kernels/field.hpp"
#include "stepping/context.hpp"
#include "stepping/long_waves.hpp"

namespace undula {

class SampledSea {
 public:
  /// Covers this rank's part of `strip`, which must not be empty.
  SampledSea(Context& context, const IrregularWaves& waves, const Region& strip);

  /// Covers the places of a line from `first_place` on, as the nodes of one row.
  SampledSea(Context& context, PairSignal signal, int first_place);

  /// The bytes that it takes on the device.
  static std::size_t bytes(const Grid& grid, const IrregularWaves& waves, const Region& strip);

  /// Takes the samples that `step` needs, if they are not there. This cannot be recorded.
  void prepare(std::int64_t step);
  /// Brings the weights up to the step that the counter says is next.
  void begin_step() { executor_.for_each_index(static_cast<int>(moments_.size()), clock_); }
  /// The waves 0, 1 or 2 half steps into that step.
  [[nodiscard]] SampledWaves waves(int half_steps) const;
  /// Their rate of change at the start of `step`. This cannot be recorded.
  [[nodiscard]] SampledWaves rates(std::int64_t step);

 private:
  Executor& executor_;
  Region strip_;
  Buffer<Moment> moments_;
  Buffer<Moment> rate_moment_;
  FindMoments clock_;
  double interval_;
  SeaSum sum_;
  std::deque<LongWaves> long_waves_;
  Field<float> samples_;
  std::int64_t next_batch_ = 0;
  Work await_batch_;  ///< Holds later work back until the latest batch is complete.
};

}  // namespace undula
