// A solver that works ever harder is the first sign of a breakdown.
#pragma once

#include <limits>
#include <optional>
#include <string>

#include "laplace/options.hpp"

namespace undula {

class IterationWatch {
 public:
  explicit IterationWatch(const SolverOptions& options);

  /// Takes each step's iterations. Gives a warning when they have crept up, and again whenever they
  /// have doubled since.
  std::optional<std::string> note(double time, int iterations);

  /// Visits each figure that a checkpoint keeps, with its name there.
  template <class Self, class Visit>
  static void for_each_figure(Self& self, const Visit& visit) {
    visit("summary/watched_steps", self.steps_);
    visit("summary/recent_iterations", self.recent_);
    visit("summary/least_iterations", self.least_);
    visit("summary/warned_iterations", self.warned_at_);
  }

 private:
  double usual_most_;
  double near_the_limit_;
  int steps_ = 0;
  double recent_ = 0;
  double least_ = std::numeric_limits<double>::infinity();
  double warned_at_ = 0;
};

}  // namespace undula
