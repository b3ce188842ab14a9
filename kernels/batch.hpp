// Several simulations on one GPU, whose steps are launched as one.
//
// Members are ordinary simulations with their own memory, so no kernel or process knows of batches.
// A launch has a row of blocks for each member. One that reads from the device has its tape played
// alone, which is slow, so a probe starts its sums in `measure_if_due` and reads them after the
// step.
#pragma once

#include <memory>

#include "kernels/queue.hpp"

namespace undula {

/// A member's queue holds its launches back. `Queue::wait` makes them for that member alone, and
/// `advance` makes them for all members, in as many launches as one would take.
class Batch {
 public:
  Batch() = default;
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  virtual ~Batch() = default;

  /// Returns the queue of a new member, which must not outlive the batch. Threads may use different
  /// members at once, each after `enter_thread`.
  virtual std::unique_ptr<Queue> join() = 0;
  virtual void enter_thread() const = 0;

  /// Launches all that the members have held back, and waits. A member that has replayed a
  /// recording must not wait before this. No other thread may use a member meanwhile.
  virtual void advance() = 0;
};

}  // namespace undula
