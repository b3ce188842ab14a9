#include "simulation/iteration_watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace undula {
namespace {

/// The steps that a mean remembers. One breaker does not lift it much.
constexpr int memory = 16;

}  // namespace

/// A storm on a coast takes about six iterations a step for each digit of the tolerance. A step's
/// four solves may take 4 `max_iterations`, and the warning comes at half of that.
IterationWatch::IterationWatch(const SolverOptions& options)
    : usual_most_(10 * std::max(4.0, -std::log10(options.tolerance))),
      near_the_limit_(2.0 * options.max_iterations) {}

std::optional<std::string> IterationWatch::note(double time, int iterations) {
  steps_ = std::min(steps_ + 1, memory);
  recent_ += (iterations - recent_) / steps_;
  if (steps_ < memory) return {};
  least_ = std::min(least_, recent_);
  const bool has_crept = recent_ > std::max(2.5 * least_, usual_most_);
  const bool is_near_the_limit = recent_ > std::max(1.25 * least_, near_the_limit_);
  if (!(has_crept || is_near_the_limit) || recent_ < 2 * warned_at_) return {};
  warned_at_ = recent_;
  return fmt::format(
      "the solver's iterations have crept up from {:.0f} to {:.0f} a step by t = {:g} s, and the "
      "run may fail. Likely causes: waves too steep (lower them, or set `breaking: true` if it is "
      "off), a step too long (shorten time.step) or a bed too rough for the grid (refine the grid, "
      "or round the bed).{}",
      least_, recent_, time, is_near_the_limit ? " Or raise solver.max_iterations." : "");
}

}  // namespace undula
