#include "waves/paddle_order.hpp"

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;

constexpr Complex unit_i(0, 1);
constexpr int mode_count = 24;
/// Water that is deeper than this over the wavenumber counts as that deep, or the series would need
/// more modes.
constexpr double deepest_kh = 6;

/// The profile cosh k (z + h) / cosh k h of the wave that travels, or for n > 0 of a local one.
struct DepthMode {
  DepthMode(int n, double omega, double depth, double gravity) : h(depth) {
    double kh = n * pi;
    for (int pass = 0; pass < 30 && n > 0; ++pass)
      kh = n * pi - std::atan(omega * omega * h / gravity / kh);
    k = n == 0 ? Complex(wavenumber_of(omega, h, gravity)) : Complex(0, kh / h);
    const Complex tanh = omega * omega / gravity / k;
    square = (h * (1.0 - tanh * tanh) + tanh / k) / 2.0;
  }

  /// Its share of the profile a + b z, which reaches down to `lowest` metres.
  [[nodiscard]] Complex share(double a, double b, double lowest) const {
    const auto integral = [&](double z) {
      return (a + b * z) * std::sinh(k * (z + h)) / k - b * std::cosh(k * (z + h)) / (k * k);
    };
    return (integral(0) - integral(std::max(lowest, -h))) / std::cosh(k * h) / square;
  }
  [[nodiscard]] Complex share_of_paddle(std::optional<double> hinge) const {
    return share(1, hinge ? -1 / *hinge : 0, hinge.value_or(-h));
  }

  double h;
  Complex k;
  Complex square;  ///< The integral of its square over the depth.
};

}  // namespace

PaddleOrder::PaddleOrder(std::optional<double> hinge, double omega, double depth, double gravity)
    : hinge_(hinge),
      omega_(omega),
      gravity_(gravity),
      depth_(std::min(depth, deepest_kh / wavenumber_of(omega, depth, gravity))) {
  for (int n = 0; n < mode_count; ++n) {
    const DepthMode mode(n, omega, depth_, gravity);
    waves_.push_back({mode.k, mode.share_of_paddle(hinge) / (unit_i * mode.k)});
  }
  const Complex scale = gravity / (unit_i * omega * waves_[0].potential);
  for (Wave& wave : waves_) wave.potential *= scale;
}

// The series of the slope converges slowly, to the paddle's velocity.
Complex PaddleOrder::velocity_at_wall() const {
  return unit_i * waves_[0].k * waves_[0].potential /
         DepthMode(0, omega_, depth_, gravity_).share_of_paddle(hinge_);
}

Complex PaddleOrder::potential_at_wall() const {
  Complex sum = 0;
  for (const Wave& wave : waves_) sum += wave.potential;
  return sum;
}

double PaddleOrder::mean_level() const {
  const double nu = omega_ * omega_ / gravity_;
  const Wave& own = waves_[0];
  const double here = std::norm(velocity_at_wall()) - nu * nu * std::norm(potential_at_wall());
  const double beyond = (std::norm(own.k) - nu * nu) * std::norm(own.potential);
  return (beyond - here) / (4 * gravity_);
}

PaddleOrder::Harmonic PaddleOrder::second_harmonic() const {
  const double nu = omega_ * omega_ / gravity_;
  const Complex velocity = velocity_at_wall();
  const Complex at_wall = potential_at_wall();
  const Complex elevation = unit_i * omega_ / gravity_ * at_wall;
  const double slope = hinge_ ? -1 / *hinge_ : 0;
  Harmonic found;
  Complex potential = 0;
  for (int m = 0; m < mode_count; ++m) {
    const DepthMode mode(m, 2 * omega_, depth_, gravity_);
    // The flow is spread over the column as it stands.
    const Complex inflow = -elevation * velocity / (2 * depth_) *
                           mode.share(1 + slope * depth_, 2 * slope, hinge_.value_or(-depth_));
    Complex sent = 0;
    Complex forced = 0;
    for (const Wave& a : waves_) {
      for (const Wave& b : waves_) {
        const Complex k = a.k + b.k;
        const Complex forcing = unit_i * omega_ / 2.0 * a.potential * b.potential *
                                (3 * nu * nu - 2.0 * a.k * b.k - b.k * b.k) /
                                (gravity_ * mode.square);
        forced -= forcing / (mode.k * (mode.k + k));
        if (m == 0) sent -= unit_i * k * forcing / (mode.k * mode.k - k * k);
      }
    }
    if (m == 0) found.velocity = (sent - inflow) / mode.share_of_paddle(hinge_);
    potential += inflow / (unit_i * mode.k) + forced;
  }
  found.elevation = 2.0 * unit_i * omega_ / gravity_ * potential -
                    (velocity * velocity + 3 * nu * nu * at_wall * at_wall) / (4 * gravity_);
  return found;
}

}  // namespace undula
