// Signals of second order at a list of places, summed over a sea's pairs once.
//
// With the ramp R, and the complex elevations c and c' and the factors T and P of a `BoundWave`,
//   (Z9)  eta = R^2 Re sum T c c'    phi = R^2 Im sum P c c'
#pragma once

#include <functional>

#include "kernels/buffer.hpp"
#include "waves/bound_pairs.hpp"

namespace undula {

/// A signal that has a complex amplitude of its own at each place, for each frequency of `sea`.
struct PairSignal {
  Sea sea;
  int places;
  Buffer<float> table;  ///< The amplitudes, laid out as `SumComponents::along_x`.
};

/// The free wave that has a bound wave's frequency at a fixed point.
struct SentWave {
  double omega;  ///< As seen from any current, in rad/s.
  double k;      ///< In rad/m. It is zero if the current blocks the wave.
  double speed;  ///< Its group speed in m/s at a fixed point.
};

struct PairRequest {
  std::vector<Point> places;
  /// Gives the factor on a component's complex amplitude at each place. If it is empty, all are 1.
  std::function<std::vector<std::complex<double>>(const Component&)> factors;
  PairKind kind = PairKind::sum;
  double highest_omega =
      HUGE_VAL;  ///< Bound waves above this, in rad/s at a fixed point, are left out,
  double highest_wavenumber = HUGE_VAL;  ///< as are those above this, in rad/m.
  int signals = 1;
  /// Gives what a bound wave adds to each of one or two signals.
  std::function<std::array<std::complex<double>, 2>(const BoundWave&, const SentWave&)> response;
};

std::vector<PairSignal> pair_signals(Executor& executor, const Sea& sea,
                                     const PairRequest& request);

/// About the most bytes that one such signal takes on the device.
std::size_t pair_signal_bytes(const Sea& sea, std::size_t places);

}  // namespace undula
