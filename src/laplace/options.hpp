#pragma once

namespace undula {

struct SolverOptions {
  /// A solve stops when the largest change in the surface's vertical velocity is below this share
  /// of its largest value.
  double tolerance = 1e-4;
  /// The most iterations of one solve. Needing more is a numerical failure.
  int max_iterations = 200;
  /// Keeps fewer earlier solutions to guess from, at the cost of more iterations.
  bool low_memory = false;
  /// The solves of a time step may stop short of the tolerance, as `Leeway` allows.
  bool has_leeway = false;
};

}  // namespace undula
