// What a paddle's signal is for each wave that it makes, free or bound: (P3) in docs/method.md.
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
