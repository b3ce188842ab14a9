// Seas and groups drawn from a spectrum.
#pragma once

#include <cstdint>

#include "waves/sea.hpp"
#include "waves/spectrum.hpp"

namespace undula {

struct SeaOptions {
  double low = 0;     ///< The band's lower end, in hertz.
  double high = 0;    ///< The band's upper end. Both ends belong to it.
  double repeat = 0;  ///< Seconds after which the sea repeats: components lie 1 / repeat apart.
  std::uint64_t seed = 1;
  bool random_amplitudes = false;  ///< Draws Rayleigh amplitudes, and keeps their total energy.
  double depth = 0;
  double gravity = 9.81;
};

/// Draws one component for each frequency, with a random phase. Directions are stratified, so that
/// any narrow band has the spectrum's mean direction and spread.
Sea random_sea(const Spectrum& spectrum, const SeaOptions& options);

/// Makes a NewWave group: amplitudes follow the density and sum to `crest` metres; phases are zero.
Sea new_wave(const Spectrum& spectrum, const SeaOptions& options, double crest);

/// The lengths of the periodic axes in metres, and zero for any other axis.
struct Box {
  double x = 0;
  double y = 0;
};

/// The quantity that is conserved when components come to coincide.
enum class Merge { energy, amplitude, amplitude_and_phase };

/// Moves each component to the nearest free wave that repeats over the box.
void fit_to_box(Sea& sea, Box box, Merge merge);

}  // namespace undula
