// What a paddle's signal is for each wave that it makes, free or bound.
//
// A wave has the amplitude a, and the wavenumber k at the angle theta to the normal. The free wave
// of its frequency has K, and Biesel's ratio T(K) of wave to stroke. No free wave goes out beside a
// bound one if both flows have the same projection on f_K, where f_k = cosh k (z + h) / cosh k h:
//   (P3)  U = a omega cos(theta) / T(K) (<f_k f_K> / tanh k h) / (<f_K^2> / tanh K h)
//         elevation = a + i U E min(k^2 / K^2, 1),  with the local waves' E of (W6)
// Each pair of a sea takes the effect of (P4) from the regular wave of its mean frequency.
#pragma once

#include <map>

#include "model/model.hpp"
#include "stepping/pair_signal.hpp"
#include "waves/wall_response.hpp"

namespace undula {

/// The signal is the paddle's velocity in m/s, or else the elevation in metres at its face.
class PaddleTransfer {
 public:
  PaddleTransfer(const Model& model, const ColumnBasis& basis, Side side, bool is_velocity,
                 double depth);

  /// For each metre of a wave that has the wavenumber `k` and `omega` rad/s.
  std::complex<double> of_wave(Point k, double omega, const SentWave& free);
  /// Likewise for a second harmonic, to which the local waves add.
  std::complex<double> of_harmonic(Point k, double omega, const SentWave& free);
  /// For a bound wave at the difference of two frequencies.
  std::complex<double> of_long_wave(const BoundWave& bound, const SentWave& free);

 private:
  /// The signal for each metre of a bound wave, were there no local waves.
  std::complex<double> plain(Point k, double omega, double inward, const SentWave& free);
  std::complex<double> local_waves(double omega);
  std::complex<double> harmonic_factor(double omega);
  /// Frequencies within 1% of each other share the series of second order.
  static int bin_of(double omega) { return static_cast<int>(std::lround(100 * std::log(omega))); }

  Side side_;
  bool is_velocity_;
  std::optional<double> hinge_;
  double depth_;
  double gravity_;
  WallResponse wall_;
  std::vector<double> forcing_;
  std::map<double, std::complex<double>> local_waves_;  ///< Their elevation for 1 m/s.
  std::map<int, std::complex<double>> harmonic_factors_;
  std::map<int, double> mean_levels_;
};

}  // namespace undula
