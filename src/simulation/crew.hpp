// Runs several cases on one device, in the way that suits their size.
#pragma once

#include <functional>
#include <memory>

#include "kernels/device.hpp"

namespace undula {

/// A case on its way. Neither call may throw.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  /// Launches the next step, or returns false if there is none.
  virtual bool start_step() = 0;
  virtual void finish_step() = 0;
};

/// Sets up case number n on a device, or gives null if it is not to run. It may not throw, and
/// several threads call it at once.
using MakeRunner = std::function<std::unique_ptr<Runner>(std::size_t n, const Device&)>;

/// Cases that are stepped at the same time.
struct Crew {
  enum class Kind { one_by_one, side_by_side, batch };

  Kind kind = Kind::one_by_one;
  std::size_t size = 1;
  int threads = 1;  ///< Those of the host that work for it.

  /// `points` is the number of nodes times the levels of the largest case, which has `columns`.
  static Crew for_cases(std::size_t count, double columns, double points, const Device& device,
                        int threads);

  /// Runs `count` cases to their ends. Throws EnvironmentError if the device fails.
  void run(std::size_t count, const Device& device, const MakeRunner& make) const;
};

}  // namespace undula
