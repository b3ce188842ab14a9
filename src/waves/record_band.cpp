#include "waves/record_band.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "waves/record.hpp"

namespace undula {
namespace {

using std::numbers::pi;

/// Ripples faster than this, in rad/s, are under 7 cm long and capillary. Mains hum is faster too.
constexpr double fastest_wave = 2 * pi * 5;
/// White noise exceeds this many times its median energy in one bin of 2^15.
constexpr double above_noise = 15;

/// A record that is cut off in mid-wave has jumps at its ends, which would pass for short waves.
void taper_ends(EvenSamples& record, double seconds) {
  const std::size_t count = record.values.size();
  const double length = std::min(seconds / record.step, 0.2 * static_cast<double>(count));
  for (std::size_t i = 0; static_cast<double>(i) < length; ++i) {
    const double weight = std::pow(std::sin(pi / 2 * static_cast<double>(i) / length), 2);
    record.values[i] *= weight;
    record.values[count - 1 - i] *= weight;
  }
}

}  // namespace

WavesInRecord::WavesInRecord(EvenSamples record, double median) {
  taper_ends(record, pi / median);
  const std::vector<Component> bins = fourier_components(record, 0);
  std::vector<double> energies;
  double all = 0;
  for (const Component& bin : bins) all += energies.emplace_back(bin.amplitude * bin.amplitude);
  // Waves may fill the lower half of the bins, but not the upper, or they would be aliased.
  const auto upper = energies.begin() + std::ssize(energies) / 2;
  const auto middle = upper + (energies.end() - upper) / 2;
  std::nth_element(upper, middle, energies.end());
  for (const Component& bin : bins) {
    const double energy = bin.amplitude * bin.amplitude;
    if (energy > above_noise * *middle && bin.omega < fastest_wave)
      parts_.push_back({bin.omega, energy / all});
  }
  std::ranges::reverse(parts_);
}

double WavesInRecord::omega_leaving(double share) const {
  for (const Part& part : parts_) {
    share -= part.share;
    if (share < 0) return part.omega;
  }
  return 0;
}

}  // namespace undula
