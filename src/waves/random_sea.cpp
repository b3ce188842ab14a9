#include "waves/random_sea.hpp"

#include <cmath>
#include <complex>
#include <map>
#include <utility>

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"
#include "waves/random.hpp"

namespace undula {
namespace {

/// Each use of the seed has a sequence of its own, counted by the frequency's index.
enum Stream : std::uint8_t { phases, amplitudes, directions };

double drawn(std::uint64_t seed, Stream stream, std::uint64_t index) {
  return unit_fraction(split_mix(split_mix(seed, stream), index));
}

/// Rounding leaves a little of sin(pi), which would keep apart waves that are the same.
double tidy(double part) {
  return std::abs(part) < 1e-12 ? 0 : part;
}

/// Returns components with random phases, and the amplitudes that the spectrum gives.
Sea components_of(const Spectrum& spectrum, const SeaOptions& options) {
  Sea sea{.components = {}, .depth = options.depth, .gravity = options.gravity};
  const double first = std::fmax(1, std::ceil(options.low * options.repeat - 1e-6));
  const auto last = static_cast<std::uint64_t>(options.high * options.repeat + 1e-6);
  for (auto n = static_cast<std::uint64_t>(first); n <= last; ++n) {
    const double frequency = static_cast<double>(n) / options.repeat;
    const double variance = spectrum.density(frequency) / options.repeat;
    if (!(variance > 0)) continue;
    const double share = unit_fraction(split_mix(options.seed, directions) + n * golden_step);
    const double direction = spectrum.direction(frequency, share);
    const double k = wavenumber_of(two_pi * frequency, options.depth, options.gravity);
    sea.components.push_back({.amplitude = std::sqrt(2 * variance),
                              .omega = two_pi * frequency,
                              .kx = k * tidy(std::cos(direction)),
                              .ky = k * tidy(std::sin(direction)),
                              .phase = two_pi * drawn(options.seed, phases, n)});
  }
  return sea;
}

void randomise_amplitudes(Sea& sea, const SeaOptions& options) {
  double before = 0;
  double after = 0;
  for (Component& wave : sea.components) {
    const auto n = static_cast<std::uint64_t>(std::llround(wave.omega / two_pi * options.repeat));
    before += wave.amplitude * wave.amplitude;
    wave.amplitude *= std::sqrt(-std::log(drawn(options.seed, amplitudes, n)));
    after += wave.amplitude * wave.amplitude;
  }
  for (Component& wave : sea.components) wave.amplitude *= std::sqrt(before / after);
}

/// Returns the nearest wavenumber that repeats over `length`. Adding zero turns -0 into 0.
double snapped(double k, double length) {
  return length == 0 ? k : std::round(k * length / two_pi) * two_pi / length + 0.0;
}

/// A wave that mostly crosses the one periodic axis is turned, which keeps its frequency.
bool turn_to_fit(double& along, double& across, double length) {
  if (std::abs(across) < std::abs(along) / 2) return false;
  const double k = std::hypot(along, across);
  along = snapped(along, length);
  if (std::abs(along) >= k) along -= std::copysign(two_pi / length, along);
  across = std::copysign(std::sqrt(k * k - along * along), across);
  return true;
}

Component fitted(Component wave, Box box, const Sea& sea) {
  if (box.x == 0 && turn_to_fit(wave.ky, wave.kx, box.y)) return wave;
  if (box.y == 0 && turn_to_fit(wave.kx, wave.ky, box.x)) return wave;
  double kx = snapped(wave.kx, box.x);
  double ky = snapped(wave.ky, box.y);
  // A wave over twice as long as the box becomes the longest that fits.
  if ((box.x == 0 || kx == 0) && (box.y == 0 || ky == 0)) {
    if (std::abs(wave.kx) >= std::abs(wave.ky)) {
      kx = std::copysign(two_pi / box.x, wave.kx);
    } else {
      ky = std::copysign(two_pi / box.y, wave.ky);
    }
  }
  wave.kx = kx;
  wave.ky = ky;
  wave.omega = angular_frequency(std::hypot(kx, ky), sea.depth, sea.gravity);
  return wave;
}

void add_to(Component& sum, const Component& wave, Merge merge) {
  if (merge == Merge::amplitude_and_phase) {
    const auto both = std::polar(sum.amplitude, sum.phase) + std::polar(wave.amplitude, wave.phase);
    sum.amplitude = std::abs(both);
    sum.phase = std::arg(both);
    return;
  }
  sum.amplitude = merge == Merge::energy ? std::hypot(sum.amplitude, wave.amplitude)
                                         : sum.amplitude + wave.amplitude;
}

}  // namespace

Sea random_sea(const Spectrum& spectrum, const SeaOptions& options) {
  Sea sea = components_of(spectrum, options);
  if (options.random_amplitudes) randomise_amplitudes(sea, options);
  return sea;
}

Sea new_wave(const Spectrum& spectrum, const SeaOptions& options, double crest) {
  Sea sea = components_of(spectrum, options);
  double sum = 0;
  for (const Component& wave : sea.components) sum += wave.amplitude * wave.amplitude;
  for (Component& wave : sea.components) {
    wave.amplitude *= wave.amplitude * crest / sum;
    wave.phase = 0;
  }
  return sea;
}

void fit_to_box(Sea& sea, Box box, Merge merge) {
  if (box.x == 0 && box.y == 0) return;
  std::vector<Component> kept;
  std::map<std::pair<double, double>, std::size_t> places;
  for (const Component& original : sea.components) {
    const Component wave = fitted(original, box, sea);
    const auto [place, is_new] = places.try_emplace({wave.kx, wave.ky}, kept.size());
    if (is_new) {
      kept.push_back(wave);
      continue;
    }
    add_to(kept[place->second], wave, merge);
  }
  sea.components = std::move(kept);
}

}  // namespace undula
