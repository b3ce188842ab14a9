#include "waves/record.hpp"

#include <algorithm>
#include <bit>
#include <complex>
#include <unsupported/Eigen/FFT>

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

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

/// The least number from `count` up that is 4, 5, 6 or 8 times a power of two, for a fast FFT.
std::size_t fast_size(std::size_t count) {
  const std::size_t unit = std::max<std::size_t>(std::bit_ceil(count) / 8, 2);
  for (const std::size_t factor : {4, 5, 6}) {
    if (factor * unit >= count) return factor * unit;
  }
  return 8 * unit;
}

/// Seconds after the record for which its slowest waves are still within reach, with a margin.
double time_to_clear(const EvenSamples& record, const RecordRequest& request) {
  const double shortest = wavenumber_of(request.range.high, request.depth, request.gravity);
  return request.reach / group_speed(shortest, request.depth, request.gravity) +
         0.05 * (record.last() - record.first);
}

}  // namespace

std::vector<Component> fourier_components(const EvenSamples& record, double silence) {
  const std::size_t size =
      fast_size(record.values.size() + static_cast<std::size_t>(std::ceil(silence / record.step)));
  // Frequencies half a bin up leave none at zero, where no wave could carry the record's mean.
  std::vector<std::complex<double>> padded(size);
  for (std::size_t i = 0; i < record.values.size(); ++i) {
    padded[i] = record.values[i] * std::polar(1.0, -pi * i / size);
  }
  std::vector<std::complex<double>> bins;
  Eigen::FFT<double>().fwd(bins, padded);
  std::vector<Component> components;
  for (std::size_t n = 0; n < size / 2; ++n) {
    const double omega = 2 * pi * (n + 0.5) / (size * record.step);
    components.push_back(
        {.amplitude = 2 * std::abs(bins[n]) / size,
         .omega = omega,
         .phase = std::remainder(omega * record.first - std::arg(bins[n]), 2 * pi)});
  }
  return components;
}

OmegaLeaving waves_above_noise(EvenSamples record, double median) {
  taper_ends(record, pi / median);
  std::vector<Component> waves = fourier_components(record, 0);
  std::vector<double> energies;
  double all = 0;
  for (const Component& bin : waves) all += energies.emplace_back(bin.amplitude * bin.amplitude);
  // Waves may fill the lower half of the bins, but not the upper, or they would be aliased.
  const auto upper = energies.begin() + std::ssize(energies) / 2;
  const auto middle = upper + (energies.end() - upper) / 2;
  std::nth_element(upper, middle, energies.end());
  std::ranges::reverse(waves);
  return [=, noise = above_noise * *middle](double share) {
    for (const Component& wave : waves) {
      const double energy = wave.amplitude * wave.amplitude;
      if (energy > noise && wave.omega < fastest_wave) share -= energy / all;
      if (share < 0) return wave.omega;
    }
    return 0.0;
  };
}

EvenSamples within_band(const EvenSamples& record, OmegaRange band) {
  std::vector<double> padded = record.values;
  padded.resize(fast_size(2 * padded.size()));
  const double spacing = 2 * pi / (record.step * static_cast<double>(padded.size()));
  Eigen::FFT<double> fft({}, Eigen::FFT<double>::HalfSpectrum);
  std::vector<std::complex<double>> bins;
  fft.fwd(bins, padded);
  for (std::size_t n = 0; n < bins.size(); ++n) {
    if (band.excludes(spacing * static_cast<double>(n))) bins[n] = 0;
  }
  fft.inv(padded, bins);
  padded.resize(record.values.size());
  return {record.first, record.step, padded};
}

double silence_for(const EvenSamples& record, const RecordRequest& request) {
  // Between t = 0 and the end, no repeat of the record may come within reach of the gauge.
  return 2 * time_to_clear(record, request) + std::max(record.first, 0.0);
}

Sea record_sea(const EvenSamples& record, const RecordRequest& request) {
  Sea sea{.components = fourier_components(record, silence_for(record, request)),
          .depth = request.depth,
          .gravity = request.gravity,
          .end = record.last() + time_to_clear(record, request)};
  sea.filled = (record.last() - record.first) * sea.components.at(0).omega / pi;
  std::erase_if(sea.components,
                [&](const Component& wave) { return request.range.excludes(wave.omega); });
  // The weakest components are dropped. Together they hold 0.3% of the rms elevation.
  const double least = quantile_of(sea, ShareBy::energy, 1e-5, &Component::amplitude);
  std::erase_if(sea.components, [&](const Component& wave) { return wave.amplitude < least; });
  for (Component& wave : sea.components) {
    const double k = wavenumber_of(wave.omega, sea.depth, sea.gravity);
    wave.kx = k * std::cos(request.direction);
    wave.ky = k * std::sin(request.direction);
  }
  return sea;
}

EvenSamples free_part(const EvenSamples& record, RecordRequest request, OmegaRange bound) {
  request.reach = 0;
  const EvenPoints times{record.first, record.step, static_cast<int>(record.values.size())};
  EvenSamples free = record;
  // Each pass gains an order in the steepness.
  for (int pass = 0; pass < 4; ++pass) {
    const auto waves = bound_waves(record_sea(free, request), request.direction, bound);
    const std::vector<SurfaceValue> values = waves->sample(times, {});
    for (int i = 0; i < times.count; ++i) free.values[i] = record.values[i] - values[i].eta;
  }
  return free;
}

}  // namespace undula
