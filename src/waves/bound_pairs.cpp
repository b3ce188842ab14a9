#include "waves/bound_pairs.hpp"

#include <algorithm>
#include <numeric>

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// The share of the pairs' summed squares that is left out. It costs 3% of the bound waves' rms,
/// and spares half of the work.
constexpr double left_out = 1e-3;

/// The number of partners with which each amplitude has a product of `least` or more.
std::vector<int> partners_above(const std::vector<double>& amplitudes, double least) {
  std::vector<int> partners;
  int count = static_cast<int>(amplitudes.size());
  for (const double amplitude : amplitudes) {
    while (count > 0 && amplitude * amplitudes[count - 1] < least) --count;
    partners.push_back(count);
  }
  return partners;
}

/// A sea that lasts is judged by its energy. The waves of a group come into phase, so all count.
std::vector<int> partners_of(const std::vector<double>& amplitudes, bool lasts) {
  if (amplitudes.empty() || !lasts) return partners_above(amplitudes, 0);
  std::vector<double> below{0};
  for (const double amplitude : amplitudes) below.push_back(below.back() + amplitude * amplitude);
  const auto keeps_enough = [&](double least) {
    const std::vector<int> partners = partners_above(amplitudes, least);
    double kept = 0;
    for (std::size_t m = 0; m < partners.size(); ++m)
      kept += amplitudes[m] * amplitudes[m] * below[partners[m]];
    return kept >= (1 - left_out) * below.back() * below.back();
  };
  return partners_above(amplitudes,
                        bisect(0, amplitudes[0] * amplitudes[0], 30, keeps_enough).first);
}

/// Returns x tanh x to 1e-9, from the square of x. Lambert's continued fraction takes a third of
/// the library's time, and a sea has millions of pairs.
double x_tanh_x(double squared) {
  if (squared > 9)
    return std::sqrt(squared) *
           (squared > 144 ? 1 : 1 - 2 / (std::exp(2 * std::sqrt(squared)) + 1));
  const double x = squared;
  return x * (654729075 + x * (91891800 + x * (2837835 + x * (25740 + x * 55)))) /
         (654729075 + x * (310134825 + x * (18918900 + x * (315315 + x * (1485 + x)))));
}

}  // namespace

BoundWave bound_to(FreeWave a, FreeWave b, double depth, double gravity) {
  const double omega = a.omega + b.omega;
  const Point k = a.k + b.k;
  const double over_both = gravity / (a.omega * b.omega);
  const Point ua = over_both * b.omega * a.k;
  const Point ub = over_both * a.omega * b.k;
  const double kinematic = k.dot(ua + ub) / 2;
  const double dynamic =
      (a.omega * a.omega + b.omega * b.omega + a.omega * b.omega - ua.dot(ub)) / 2;
  const double detuning = omega * omega - gravity / depth * x_tanh_x(k.dot(k) * depth * depth);
  const double at_still_water =
      detuning != 0 ? (gravity * kinematic - omega * dynamic) / detuning : 0;
  // The last term is the first order's elevation times its vertical velocity.
  return {omega, k, (dynamic + omega * at_still_water) / gravity, at_still_water + omega / 2,
          at_still_water};
}

BoundWave mean_of(FreeWave wave, double depth, double gravity) {
  const auto scaled = [&](double factor) {
    return FreeWave{angular_frequency(factor * wave.k.length(), depth, gravity), factor * wave.k};
  };
  BoundWave limit = bound_to(scaled(1 + 1e-5), -scaled(1 - 1e-5), depth, gravity);
  for (double* part : {&limit.eta, &limit.phi, &limit.at_still_water}) *part /= 2;
  return limit;
}

BoundPairs::BoundPairs(const Sea& sea)
    : bound_(sea.bound), depth_(sea.depth), gravity_(sea.gravity), waves_(sea.components) {
  std::erase_if(waves_, [&](const Component& wave) { return bound_.range.excludes(wave.omega); });
  std::ranges::stable_sort(waves_, std::greater(), &Component::amplitude);
  std::vector<double> amplitudes(waves_.size());
  std::ranges::transform(waves_, amplitudes.begin(), &Component::amplitude);
  partners_ = partners_of(amplitudes, bound_.lasts);
  std::erase(partners_, 0);
  waves_.resize(partners_.size());
  for (std::size_t n = 0; n < partners_.size(); ++n) {
    const Component wave = waves_[n];
    waves_.push_back({wave.amplitude, -wave.omega, -wave.kx, -wave.ky, -wave.phase});
  }
  for (const Component& wave : waves_) {
    local_omegas_.push_back(sea.local_omega(wave));
    free_.push_back({wave.omega, {wave.kx, wave.ky}});
  }
}

BoundWave BoundPairs::wave_of(WavePair pair) const {
  const bool is_mean = pair.second - pair.first == std::ssize(partners_);
  BoundWave wave = is_mean ? mean_of(free_[pair.first], depth_, gravity_)
                           : bound_to(free_[pair.first], free_[pair.second], depth_, gravity_);
  const double share = bound_.share * (pair.first == pair.second ? 0.5 : 1);
  return {wave.omega,
          wave.k,
          share * wave.eta,
          share * wave.phi,
          share * wave.at_still_water,
          (std::abs(free_[pair.first].omega) + std::abs(free_[pair.second].omega)) / 2,
          is_mean ? share : 2 * share};
}

}  // namespace undula
