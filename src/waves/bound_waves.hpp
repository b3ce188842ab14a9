// The second-order waves bound to a long-crested sea, at the sums and differences of its
// frequencies. The theory is that of Sharma and Dean (1981) and Dalzell (1999).
#pragma once

#include <vector>

#include "waves/plane_wave.hpp"
#include "waves/sea.hpp"

namespace undula {

/// A range of angular frequencies, in rad/s.
struct OmegaRange {
  double low = 0;
  double high = 0;
};

/// The angular frequency, in rad/s, below which `share` of the energy lies.
double omega_below(const Sea& sea, double share);

/// Returns the band in which the theory holds for a sea `height` metres high. Much longer waves
/// hardly disperse, and much shorter ones are carried further than their own length by the rest.
OmegaRange second_order_range(const Sea& sea, double height);

class BoundWaves : public PlaneWave {
 public:
  /// Waves that come from still water bring a mean set-down and return current. A periodic box has
  /// room for neither.
  enum class Mean { of_a_long_group, none };

  /// Binds waves to the components within `range`, which must all go along `heading` radians.
  BoundWaves(Sea sea, double heading, OmegaRange range, Mean mean = Mean::of_a_long_group);

  /// The potential of the difference waves is measured from its value at the first distance.
  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override;

 private:
  /// Samples a window so short that a coarse grid of frequencies can stand for the components.
  [[nodiscard]] std::vector<SurfaceValue> sample_window(EvenPoints times, EvenPoints distances,
                                                        std::vector<double>& long_phi) const;

  Sea sea_;
  OmegaRange range_;
  double slowest_ = 0;  ///< The group speed at the top of the range, in m/s.
  double level_left_out_ = 0;
  double current_left_out_ = 0;
};

}  // namespace undula
