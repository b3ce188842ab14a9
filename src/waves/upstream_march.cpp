// The waves are marched upstream, in distance, with time periodic.
#include "waves/upstream_march.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <unsupported/Eigen/FFT>

#include "waves/dispersion.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;
using Values = Eigen::ArrayXcd;
using Reals = Eigen::ArrayXd;

/// Converts between the amplitudes of exp(-i omega t) and a series in time.
class Transforms {
 public:
  explicit Transforms(Eigen::Index size) : size_(size) {}

  [[nodiscard]] Eigen::Index size() const { return size_; }

  Values in_time(const Values& spectrum) {
    Values padded = Values::Zero(size_);
    padded.head(spectrum.size()) = spectrum;
    Values series(padded.size());
    fft_.fwd(series.data(), padded.data(), padded.size());
    return series;
  }

  Values in_frequency(const Values& series) {
    Values spectrum(series.size());
    fft_.inv(spectrum.data(), series.data(), series.size());
    return spectrum;
  }

 private:
  Eigen::Index size_;
  Eigen::FFT<double> fft_;
};

/// A wave c's shift in frequency, over k |c|^2, gains a part from the second harmonic, which is k
/// in deep water, and loses one to the set-down and return current, which is 1 / h there.
struct Shifts {
  double harmonic;
  double mean_flow;
};

Shifts shifts_of(const UpstreamMarch& march) {
  const double h = march.depth;
  const double k = wavenumber_of(march.median, h, march.gravity);
  const double speed = group_speed(k, h, march.gravity);
  const double t2 = std::pow(std::tanh(k * h), 2);
  const double forcing = 2 * march.median + k * speed * (1 - t2);
  return {k * (9 - 10 * t2 + 9 * t2 * t2) / (8 * t2 * t2),
          forcing * forcing / (4 * t2 * k * (march.gravity * h - speed * speed))};
}

/// The cubic terms of Zakharov's equation in compact form for deep water. With c = sqrt(omega / 2)
/// times the complex elevation, c_t = -i omega c - i k (|c|^2 k c - c |K| |c|^2), where K is the
/// wavenumber of |c|^2. More terms give a long group the frequency shift of the actual depth.
class CubicTerms {
 public:
  /// `long_waves` are the free waves below the band of `omega`, from the lowest frequency up.
  CubicTerms(const Reals& omega, std::span<const Component> long_waves, const UpstreamMarch& march)
      : march_(march),
        fourier_(static_cast<Eigen::Index>(
            std::bit_ceil(std::max<std::size_t>(2 * omega.size(), long_waves.size())))) {
    const double h = march.depth;
    const double g = march.gravity;
    k_ = omega.unaryExpr([&](double one) { return wavenumber_of(one, h, g); });
    slowness_ = k_.unaryExpr([&](double k) { return 1 / group_speed(k, h, g); });
    set_response(omega[1] - omega[0]);
    set_long_waves(long_waves);
  }

  [[nodiscard]] const Reals& wavenumbers() const { return k_; }

  /// Returns the cubic terms' part of dc/dx, `upstream` metres from the gauge.
  Values operator()(const Values& c, double upstream) {
    const Values wave = fourier_.in_time(c);
    const Values steepness = fourier_.in_time(c * k_);
    const Values power = wave.abs2().cast<Complex>();
    const Values beats = steepness * wave.conjugate() - wave * steepness.conjugate();
    const Values drift = fourier_.in_time(fourier_.in_frequency(power) * of_depth_ -
                                          fourier_.in_frequency(beats) * sign_);
    const Values carried = fourier_.in_time(long_drift_ * (Complex(0, -upstream) * long_k_).exp());
    const Values shift =
        fourier_.in_frequency(power * steepness + (drift + (carried * half_turn_).real()) * wave);
    const Reals kept = (-march_.damping(upstream) * slowness_).exp();
    return Complex(0, -1) * (k_ * slowness_ * kept) * shift.head(c.size());
  }

 private:
  void set_response(double spacing) {
    const Eigen::Index size = fourier_.size();
    const double h = march_.depth;
    const Shifts shifts = shifts_of(march_);
    const double k = wavenumber_of(march_.median, h, march_.gravity);
    const double step = 2 * h * spacing / group_speed(k, h, march_.gravity);
    sign_.resize(size);
    of_depth_.resize(size);
    half_turn_.resize(size);
    for (Eigen::Index n = 0; n < size; ++n) {
      sign_[n] = 2 * n < size ? 1 : -1;
      // Groups that are short beside the depth do not feel the bed.
      const double x = step * static_cast<double>(std::min(n, size - n));
      of_depth_[n] = shifts.harmonic - k - shifts.mean_flow * (n == 0 ? 1 : x / std::expm1(x));
      half_turn_[n] =
          std::polar(1.0, -std::numbers::pi * static_cast<double>(n) / static_cast<double>(size));
    }
  }

  /// Long waves speed the band up by their current, and by the depth that they add.
  void set_long_waves(std::span<const Component> waves) {
    const double h = march_.depth;
    const double g = march_.gravity;
    const double kh = wavenumber_of(march_.median, h, g) * h;
    long_k_.resize(std::ssize(waves));
    long_drift_.resize(std::ssize(waves));
    for (Eigen::Index n = 0; const Component& wave : waves) {
      long_k_[n] = wavenumber_of(wave.omega, h, g);
      const double speed = g * long_k_[n] / wave.omega + march_.median / std::sinh(2 * kh);
      long_drift_[n++] = std::polar(wave.amplitude * speed, wave.phase);
    }
  }

  const UpstreamMarch& march_;
  Transforms fourier_;  ///< Spans twice the band, which leaves no aliases in it.
  Reals k_;
  Reals slowness_;  ///< 1 / group speed, in s/m.
  Reals sign_;      ///< The sign of each frequency of |c|^2.
  Reals of_depth_;  ///< What the bed adds to the response to each such frequency.
  Reals long_k_;
  Values long_drift_;
  Values half_turn_;  ///< The long waves lie half a bin above the frequencies of an FFT.
};

/// In shallow water a level travels at 3 sqrt(g (h + eta)) - 2 sqrt(g h). That term is weighted so
/// that a regular wave of any frequency gets the second harmonic of Stokes's theory.
class Steepening {
 public:
  Steepening(Eigen::Index size, double step, const UpstreamMarch& march)
      : march_(march), fourier_(size) {
    const double h = march.depth;
    const double spacing = 2 * std::numbers::pi / (step * static_cast<double>(size));
    // A third of the bins leaves no aliases in a square.
    const auto count =
        std::min(size / 3, 1 + static_cast<Eigen::Index>(march.range.high / spacing));
    k_ = slowness_ = weight_ = Reals::Zero(count);
    for (Eigen::Index n = 1; n < count; ++n) {
      const double omega = spacing * static_cast<double>(n);
      const double half = wavenumber_of(omega / 2, h, march.gravity);
      const double t = std::tanh(half * h);
      k_[n] = wavenumber_of(omega, h, march.gravity);
      slowness_[n] = 1 / group_speed(k_[n], h, march.gravity);
      // The weight of very long waves is k, which rounding would spoil.
      weight_[n] =
          t < 1e-3 ? k_[n] : 2 * h * half * (3 - t * t) / (3 * t * t * t) * (k_[n] - 2 * half);
    }
  }

  [[nodiscard]] const Reals& wavenumbers() const { return k_; }
  Values spectrum(const Reals& eta) {
    return fourier_.in_frequency(eta.cast<Complex>()).head(k_.size());
  }
  Reals series(const Values& c) { return 2 * fourier_.in_time(c).real() - c[0].real(); }

  /// Returns steepening's part of dc/dx. `flux` is the integral over eta of the time gained.
  Values operator()(const Values& c, double upstream) {
    const Reals share = (series(c) / march_.depth).max(-0.5);
    const Reals rise = (1 + share).sqrt() - 1;
    const Reals flux = march_.depth * (share - 2.0 / 3 * rise - 4.0 / 9 * (3 * rise).log1p());
    const Reals kept = (-march_.damping(upstream) * slowness_).exp();
    return Complex(0, -1) * (weight_ * kept) * spectrum(flux);
  }

 private:
  const UpstreamMarch& march_;
  Transforms fourier_;
  Reals k_;
  Reals slowness_;  ///< 1 / group speed, in s/m.
  Reals weight_;
};

/// Marches c upstream by RK4, with the linear part exact, and brings it back by linear theory.
template <class Terms>
Values march_upstream(Values c, const Reals& k, Terms& terms, double distance) {
  const int steps = 1 + static_cast<int>(distance * k.maxCoeff() / 2);
  const double dx = -distance / steps;
  const Values half = (Complex(0, dx / 2) * k).exp();
  for (int step = 0; step < steps; ++step) {
    const double upstream = -step * dx;
    const Values middle = half * c;
    const Values first = half * terms(c, upstream);
    const Values second = terms(middle + dx / 2 * first, upstream - dx / 2);
    const Values third = terms(middle + dx / 2 * second, upstream - dx / 2);
    const Values fourth = terms(half * (middle + dx * third), upstream - dx);
    c = half * (middle + dx / 6 * (first + 2 * (second + third))) + dx / 6 * fourth;
  }
  return c * (Complex(0, distance) * k).exp();
}

}  // namespace

void allow_for_third_order(std::vector<Component>& components, const UpstreamMarch& march) {
  const auto first = std::ranges::lower_bound(components, march.range.low, {}, &Component::omega);
  const auto end = std::ranges::upper_bound(components, march.range.high, {}, &Component::omega);
  const Eigen::Index count = end - first;
  if (count < 2 || march.distance <= 0) return;
  Reals omega(count);
  Values c(count);
  for (Eigen::Index n = 0; n < count; ++n) {
    omega[n] = first[n].omega;
    c[n] = std::polar(first[n].amplitude * std::sqrt(omega[n] / 2), first[n].phase);
  }
  CubicTerms cubic(omega, {components.begin(), first}, march);
  c = march_upstream(c, cubic.wavenumbers(), cubic, march.distance);
  if (!c.allFinite()) return;  // Such waves break on the way, and are warned of.
  for (Eigen::Index n = 0; n < count; ++n) {
    first[n].amplitude = std::abs(c[n]) / std::sqrt(omega[n] / 2);
    first[n].phase = std::arg(c[n]);
  }
}

EvenSamples allow_for_steepening(const EvenSamples& record, const UpstreamMarch& march) {
  if (march.distance <= 0) return record;
  // Still water on both sides takes what a crest gains and what the short waves lose.
  const double speed = std::sqrt(march.gravity * march.depth);
  const auto margin = static_cast<Eigen::Index>(march.distance / speed / record.step);
  const Eigen::Index length = std::ssize(record.values);
  const auto size = static_cast<Eigen::Index>(std::bit_ceil<std::size_t>(length + 2 * margin));
  Reals eta = Reals::Zero(size);
  eta.segment(margin, length) = Eigen::Map<const Reals>(record.values.data(), length);

  Steepening terms(size, record.step, march);
  const Values before = terms.spectrum(eta);
  eta += terms.series(march_upstream(before, terms.wavenumbers(), terms, march.distance) - before);
  if (!eta.allFinite()) return record;
  return {record.first - record.step * static_cast<double>(margin),
          record.step,
          {eta.begin(), eta.begin() + length + 2 * margin}};
}

}  // namespace undula
