// Clamond and Dutykh's method: Petviashvili's iteration on Babenko's equation,
//   F^2 C eta - eta = C eta^2 / 2 + eta C eta,      C = k coth k,
// in the conformal coordinate a, with depth and gravity 1. F is the Froude number. Along the
// surface dx/da = 1 + C eta, and the potential is F (x - a).
#include "waves/solitary_wave.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <stdexcept>
#include <unsupported/Eigen/FFT>

#include "kernels/surface/ramp.hpp"

namespace undula {
namespace {

using std::numbers::pi;
using Samples = std::vector<double>;
using Modes = std::vector<std::complex<double>>;

/// Returns kappa, with tan(kappa) / kappa = F^2. The tails fall as exp(-kappa x).
double decay_rate(double froude_squared) {
  double low = 0;
  double high = pi / 2;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (low + high) / 2;
    (std::tan(middle) < froude_squared * middle ? low : high) = middle;
  }
  return low;
}

/// Solves on one period, so long that the wave is alone in it. The crest is sample 0.
class Babenko {
 public:
  explicit Babenko(double height) : height_(height), eta_(height < 0.6 ? 4096 : 16384) {
    const double kappa = decay_rate(1 + height);
    const auto n = static_cast<double>(eta_.size());
    step_ = 56 / kappa / n;
    for (std::size_t j = 0; j < eta_.size(); ++j) {
      const double a = std::remainder(static_cast<double>(j), n) * step_;
      eta_[j] = height / std::pow(std::cosh(kappa * a / 2), 2);
    }
    for (std::size_t m = 0; m <= eta_.size() / 2; ++m) {
      c_.push_back(m == 0 ? 1 : wavenumber(m) / std::tanh(wavenumber(m)));
    }
    fft_.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    for (int iteration = 0; iterate() > 1e-12 * height + 1e-14; ++iteration) {
      if (iteration == 5000) throw std::domain_error("The solitary wave does not converge.");
    }
  }

  [[nodiscard]] double step() const { return step_; }
  [[nodiscard]] double froude_squared() const { return froude_squared_; }
  [[nodiscard]] const Samples& eta() const { return eta_; }

  /// Returns x - a, from the crest to half a period ahead.
  Samples shift() {
    Modes modes = forward(eta_);
    const double mean = modes[0].real() / static_cast<double>(eta_.size());
    modes[0] = 0;
    for (std::size_t m = 1; m < modes.size(); ++m) {
      modes[m] *= std::complex(0.0, -c_[m] / wavenumber(m));
    }
    Samples shift = backward(modes);
    shift.resize(eta_.size() / 2);
    for (std::size_t j = 0; j < shift.size(); ++j)
      shift[j] += mean * step_ * static_cast<double>(j);
    return shift;
  }

  /// Returns the wavenumber at which the spectrum falls under 1e-5 of its peak.
  double highest_wavenumber() {
    const Modes modes = forward(eta_);
    const auto faint = std::ranges::find_if(
        modes, [&](auto mode) { return std::abs(mode) < 1e-5 * std::abs(modes[0]); });
    return wavenumber(faint - modes.begin());
  }

 private:
  [[nodiscard]] double wavenumber(std::size_t m) const {
    return 2 * pi * static_cast<double>(m) / (step_ * static_cast<double>(eta_.size()));
  }

  Modes forward(const Samples& samples) {
    Modes modes(c_.size());
    fft_.fwd(modes.data(), samples.data(), std::ssize(samples));
    return modes;
  }

  Samples backward(const Modes& modes) {
    Samples samples(eta_.size());
    fft_.inv(samples.data(), modes.data(), std::ssize(samples));
    return samples;
  }

  Samples apply_c(const Samples& samples) {
    Modes modes = forward(samples);
    for (std::size_t m = 0; m < modes.size(); ++m) modes[m] *= c_[m];
    return backward(modes);
  }

  /// The equation at the crest gives the speed, and scaling to the height keeps the iteration from
  /// running off to zero or infinity. Returns the largest change.
  double iterate() {
    const Samples c_eta = apply_c(eta_);
    Samples right = eta_;
    for (double& value : right) value *= value / 2;
    right = apply_c(right);
    for (std::size_t j = 0; j < right.size(); ++j) right[j] += eta_[j] * c_eta[j];
    froude_squared_ = (eta_[0] + right[0]) / c_eta[0];
    Modes modes = forward(right);
    // Real modes keep the wave symmetric.
    for (std::size_t m = 0; m < modes.size(); ++m) {
      modes[m] = modes[m].real() / (froude_squared_ * c_[m] - 1);
    }
    const Samples next = backward(modes);
    double change = 0;
    for (std::size_t j = 0; j < next.size(); ++j) {
      const double value = next[j] * height_ / next[0];
      change = std::max(change, std::abs(value - eta_[j]));
      eta_[j] = value;
    }
    return change;
  }

  double height_;
  Samples eta_;
  Samples c_;
  double step_ = 0;
  double froude_squared_ = 1;
  Eigen::FFT<double> fft_;
};

}  // namespace

SolitaryWave::SolitaryWave(double height, double depth, double gravity) {
  Babenko wave(height / depth);
  if (!(wave.froude_squared() > 1)) throw std::domain_error("The solitary wave is too low.");
  speed_ = std::sqrt(wave.froude_squared() * gravity * depth);
  length_ = 4 * pi * depth / decay_rate(wave.froude_squared());
  highest_wavenumber = wave.highest_wavenumber() / depth;
  highest_omega = speed_ * highest_wavenumber;
  const Samples shift = wave.shift();
  for (int j = -2; j < std::ssize(shift); ++j) {
    const double moved = depth * (j < 0 ? -shift[-j] : shift[j]);
    distances_.push_back(depth * j * wave.step() + moved);
    values_.push_back({.eta = depth * wave.eta()[std::abs(j)], .phi = speed_ * moved});
  }
}

SurfaceValue SolitaryWave::at(double ahead) const {
  const double s = std::abs(ahead);
  const double far_phi = values_.back().phi;
  SurfaceValue value;
  if (s >= distances_.back()) {
    value.phi = far_phi;
  } else {  // Interpolate with the quintic through the six nearest points.
    const auto above = std::upper_bound(distances_.begin() + 3, distances_.end() - 3, s);
    const auto first = above - distances_.begin() - 3;
    for (auto j = first; j < first + 6; ++j) {
      double weight = 1;
      for (auto other = first; other < first + 6; ++other) {
        if (other != j) weight *= (s - distances_[other]) / (distances_[j] - distances_[other]);
      }
      value.eta += weight * values_[j].eta;
      value.phi += weight * values_[j].phi;
    }
  }
  return {.eta = value.eta, .phi = std::copysign(value.phi, ahead) - far_phi};
}

std::vector<SurfaceValue> SolitaryWave::sample(EvenPoints times, EvenPoints distances) const {
  std::vector<SurfaceValue> values;
  values.reserve(static_cast<std::size_t>(times.count) * distances.count);
  for (int n = 0; n < times.count; ++n) {
    const double share = ramp_share(times[n], ramp);
    for (int i = 0; i < distances.count; ++i) {
      const SurfaceValue value = at(distances[i] - speed_ * times[n]);
      values.push_back({.eta = share * value.eta, .phi = share * value.phi});
    }
  }
  return values;
}

}  // namespace undula
