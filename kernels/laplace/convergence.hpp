// The one test that ends a solve. It runs on the device, so that a step needs no host.
//
// With dw an iteration's change in w, a solve ends once either test holds:
//   (M2)  caution max |dw| <= tolerance max |w| + floor
//   (M9)  sum |dw| <= (budget / cells) sum |w|  and  max |dw| <= 20 (budget / cells) max |w|
// (M2) lets the worst node decide for all. What shows in the waves, though, is the mean error
// summed over the cells that they travel. The constants of (M9) were calibrated on flumes and
// basins against a tolerance of 1e-6.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "kernels/kernel.hpp"

namespace undula {

enum class Verdict { converged, going, slow, not_finite, out_of_iterations };

/// The sizes in m/s of an iteration's change in w, and of w itself.
struct Sizes {
  std::array<double, 2> largest;
  std::array<double, 2> sums;  ///< Over all nodes.
};

struct SolverStatus {
  Sizes sizes;                    ///< Those of this iteration.
  std::array<double, 2> earlier;  ///< The largest changes of the two iterations before, in m/s.
  double last_residual;           ///< The latest change in w, relative to w.
  int iteration;
  Verdict verdict;  ///< A failure stays, and cuts later solves short, until the host resets it.
  int iterations;   ///< Iterations of all solves since the last report.
  double residual;  ///< The largest `last_residual` that those solves ended with.
};

/// How far a solve may stay from its tolerance, as long as the waves do not show it: (M9).
struct Leeway {
  /// The worst node may have this many times the share of the mean.
  static constexpr double of_worst_node = 20;
  double budget = 0;  ///< The mean change, over the mean w, times the cells that waves travel.
  double cells = 1;
  double cells_a_step = 0;  ///< Where waves cannot leave, their way grows by this much.
  const std::int64_t* steps_done = nullptr;

  [[nodiscard]] UNDULA_INLINE double share() const {
    const double way = cells_a_step > 0 ? cells_a_step * static_cast<double>(*steps_done) : 0;
    return budget / (way > cells ? way : cells);
  }
};

/// Applies the stopping tests (M2) and (M9), and returns whether to iterate again.
struct KeepIterating {
  static constexpr const char* name = "convergence test";
  SolverStatus* status;
  double tolerance;
  double floor;  ///< Rounding level, in m/s: still water has no w to compare with.
  int max_iterations;
  bool gives_up_when_slow;
  Leeway leeway{};

  UNDULA_INLINE bool operator()() const {
    SolverStatus now = *status;
    const auto [change, w] = now.sizes.largest;
    if (now.verdict == Verdict::converged || now.verdict == Verdict::going) {
      ++now.iteration;
      ++now.iterations;
      now.verdict = judge(now, change, w);
      now.earlier = {change, now.earlier[0]};
      now.last_residual = change / (w + floor / tolerance);
    }
    if (now.verdict == Verdict::converged) {
      now.iteration = 0;
      if (now.last_residual > now.residual) now.residual = now.last_residual;
    }
    now.sizes = {};
    *status = now;
    return now.verdict == Verdict::going;
  }

  UNDULA_INLINE void operator()(int /*index*/) const { (*this)(); }

  [[nodiscard]] UNDULA_INLINE Verdict judge(const SolverStatus& now, double change,
                                            double w) const {
    if (!(change + w <= std::numeric_limits<double>::max())) return Verdict::not_finite;
    // Where plain iterations are too slow, the last change understates the error that is left.
    const double caution = gives_up_when_slow ? 1 : 4;
    if (change * caution <= tolerance * w + floor) return Verdict::converged;
    const double share = leeway.share();
    if (now.sizes.sums[0] <= share * now.sizes.sums[1] &&
        change <= Leeway::of_worst_node * share * w)
      return Verdict::converged;
    if (now.iteration >= max_iterations) return Verdict::out_of_iterations;
    const bool is_slow = now.iteration > 2 && change > 0.5 * now.earlier[1];
    return is_slow && gives_up_when_slow ? Verdict::slow : Verdict::going;
  }
};

/// Returns the weight that a column `d` metres high has in the tests: (M9). Waves end in the surf,
/// so its errors go nowhere. `per_surf` is 0 where all count alike.
template <class Real, class P>
UNDULA_INLINE P weight_in_tests(P d, Real per_surf) {
  if (per_surf == 0) return P{} + Real(1);
  const P share = smaller(larger(d * per_surf, P{} + Real(0.3)), P{} + Real(1));
  return share * share * share;
}

}  // namespace undula
