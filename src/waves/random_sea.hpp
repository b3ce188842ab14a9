// Seas and groups drawn from a spectrum.
#pragma once

#include <cstdint>

#include "waves/sea.hpp"
#include "waves/spectrum.hpp"

namespace undula {

struct SeaOptions {
  double low = 0;     ///< The band, in hertz.
  double high = 0;    ///< Both ends belong to it.
  double repeat = 0;  ///< The components lie on the multiples of 1 / repeat.
  std::uint64_t seed = 1;
  bool random_amplitudes = false;  ///< Rayleigh distributed, with their total energy kept.
  double depth = 0;
  double gravity = 9.81;
};

/// One component to a frequency, with a random phase. Their directions are stratified, so that any
/// narrow band has the spectrum's mean direction and spread.
Sea random_sea(const Spectrum& spectrum, const SeaOptions& options);

/// NewWave: the amplitudes follow the density and sum to `crest`, and every phase is zero.
Sea new_wave(const Spectrum& spectrum, const SeaOptions& options, double crest);

/// The lengths of the periodic axes, and zero for any other.
struct Box {
  double x = 0;
  double y = 0;
};

/// What the components that come to coincide keep between them.
enum class Merge { energy, amplitude, amplitude_and_phase };

/// Moves each component to the nearest free wave that repeats over the box.
void fit_to_box(Sea& sea, Box box, Merge merge);

}  // namespace undula
