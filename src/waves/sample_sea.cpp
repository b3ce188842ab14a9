#include "waves/sample_sea.hpp"

#include <complex>
#include <ranges>

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"
#include "waves/random_sea.hpp"

namespace undula {
namespace {

/// The complex amplitudes at the multiples of one frequency.
using Harmonics = std::vector<std::complex<double>>;

/// The mean fourth power of the envelope over its mean square, squared. It is 1 for a regular wave
/// and 2 for a Gaussian sea.
double groupiness_of(const Harmonics& waves) {
  double fourth = 0;
  double square = 0;
  for (std::size_t apart = 0; apart < waves.size(); ++apart) {
    std::complex<double> beat = 0;
    for (std::size_t n = apart; n < waves.size(); ++n)
      beat += waves[n] * std::conj(waves[n - apart]);
    fourth += (apart == 0 ? 1 : 2) * std::norm(beat);
    if (apart == 0) square = beat.real();
  }
  return fourth / (square * square);
}

/// That of a long series of these waves.
double expected_groupiness(const std::vector<Component>& waves) {
  double fourth = 0;
  double square = 0;
  for (const Component& wave : waves) {
    square += std::pow(wave.amplitude, 2);
    fourth += std::pow(wave.amplitude, 4);
  }
  return 2 - fourth / (square * square);
}

Harmonics with_phases(const std::vector<double>& squares, std::uint64_t seed) {
  Harmonics waves;
  for (std::size_t n = 0; n < squares.size(); ++n)
    waves.push_back(std::polar(std::sqrt(squares[n]), two_pi * unit_fraction(split_mix(seed, n))));
  return waves;
}

}  // namespace

SampleSea sample_of(std::vector<Component> components, int periods, double depth, double gravity) {
  constexpr std::uint64_t seeds = 24;
  constexpr std::size_t highest = 5;  // Times the median frequency.
  const Sea all{std::move(components)};
  const double lowest = omega_below(all, 0.5) / periods;
  std::vector<double> squares(highest * periods);
  for (const Component& wave : all.components) {
    const auto multiple = static_cast<std::size_t>(std::lround(wave.omega / lowest));
    if (multiple < squares.size()) squares[multiple] += wave.amplitude * wave.amplitude;
  }
  const auto miss = [&, wanted = expected_groupiness(all.components)](std::uint64_t seed) {
    return std::abs(groupiness_of(with_phases(squares, seed)) - wanted);
  };
  const Harmonics waves =
      with_phases(squares, std::ranges::min(std::views::iota(std::uint64_t{0}, seeds), {}, miss));
  SampleSea sample{{.depth = depth, .gravity = gravity}, two_pi / lowest};
  for (std::size_t n = 1; n < waves.size(); ++n) {
    if (squares[n] == 0) continue;
    const double omega = lowest * static_cast<double>(n);
    sample.sea.components.push_back(
        {std::abs(waves[n]), omega, wavenumber_of(omega, depth, gravity), 0, std::arg(waves[n])});
  }
  return sample;
}

}  // namespace undula
