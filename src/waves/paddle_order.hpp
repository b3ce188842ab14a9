// What the local waves before a paddle do at second order, for a regular wave that goes straight
// out.
//
// Let s(x) = sum c_n exp(i k_n x) be the potential at the surface, and nu = omega^2 / g. The second
// harmonic is forced by Q at the surface, and the mean level at the paddle rises:
//   (P4)  Q = i omega (2 s'^2 + 3 nu^2 s^2 + s s'') / 2
//         level = ((k_0^2 - nu^2) |c_0|^2 - |s'(0)|^2 + nu^2 |s(0)|^2) / (4 g)
#pragma once

#include <complex>
#include <optional>
#include <vector>

namespace undula {

/// Amplitudes vary as exp(-i omega t), and are for a wave of 1 m that has its crest at the paddle
/// at t = 0.
class PaddleOrder {
 public:
  /// `omega` is in rad/s, and `hinge` is a flap's z in metres.
  PaddleOrder(std::optional<double> hinge, double omega, double depth, double gravity);

  /// The metres by which the local waves raise the mean level at the paddle.
  [[nodiscard]] double mean_level() const;

  struct Harmonic {
    std::complex<double> velocity;   ///< The paddle's, in m/s, that leaves no free wave.
    std::complex<double> elevation;  ///< That in metres at a paddle that lacks this velocity.
  };
  /// At twice the frequency.
  [[nodiscard]] Harmonic second_harmonic() const;

 private:
  /// A wave exp(i k x), whose potential at the surface is `potential` m^2/s.
  struct Wave {
    std::complex<double> k;
    std::complex<double> potential;
  };

  /// The potential at the surface before the paddle, and its derivative along x.
  [[nodiscard]] std::complex<double> potential_at_wall() const;
  [[nodiscard]] std::complex<double> velocity_at_wall() const;

  std::optional<double> hinge_;
  double omega_;
  double gravity_;
  double depth_;
  std::vector<Wave> waves_;  ///< The first one travels.
};

}  // namespace undula
