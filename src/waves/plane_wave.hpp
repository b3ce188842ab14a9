// A long-crested wave that is no sum of free linear ones: a solitary wave, or a sea's bound waves.
#pragma once

#include <memory>

#include "waves/sea.hpp"
#include "waves/steady_wave.hpp"

namespace undula {

/// The `count` points first, first + step, and so on.
struct EvenPoints {
  double first = 0;
  double step = 0;
  int count = 1;

  [[nodiscard]] double operator[](int index) const { return first + index * step; }
};

/// A wave that depends on time and on s, the distance in metres from (x0, y0) along `direction`.
/// It is given as seen from any current.
class PlaneWave {
 public:
  virtual ~PlaneWave() = default;

  /// Returns the surface at each time in turn, at every distance, with any ramp applied. Values
  /// depend on the time and the distance alone, whatever else is asked for with them; but the
  /// potential may be off by a smooth function of time that is the same for the same distances.
  [[nodiscard]] virtual std::vector<SurfaceValue> sample(EvenPoints times,
                                                         EvenPoints distances) const = 0;

  double direction = 0;  ///< Radians anticlockwise from +x.
  double x0 = 0;
  double y0 = 0;
  /// No part of the wave that matters has a higher frequency, in rad/s, or wavenumber, in rad/m.
  double highest_omega = 0;
  double highest_wavenumber = 0;
  double drift = 0;  ///< The part of the current that goes along `direction`, in m/s.
};

// Second-order waves are bound to a long-crested sea at the sums and differences of its
// frequencies. The theory is that of Sharma and Dean (1981) and Dalzell (1999).

/// Returns the band in which the theory holds for a sea `height` metres high. Much longer waves
/// hardly disperse, and much shorter ones are carried further than their own length by the rest.
/// The band ends at `most` times the median frequency, or lower.
OmegaRange second_order_range(const Sea& sea, double height, double most = 2.5);

/// Waves that come from still water bring a mean set-down and return current. A periodic box has
/// room for neither, and a sea that lasts gets its current from the zones.
enum class BoundMean { of_a_long_group, none };

/// Binds waves to the components within `range`, which must all go along `heading` radians. The
/// potential of the difference waves is measured from its value at a sample's first distance.
std::shared_ptr<const PlaneWave> bound_waves(Sea sea, double heading, OmegaRange range,
                                             BoundMean mean = BoundMean::of_a_long_group);

/// The fully nonlinear solitary wave. Its crest is at s = 0 at t = 0. The potential is zero far
/// ahead, and lower behind.
class SolitaryWave : public PlaneWave {
 public:
  /// Heights over the depth. No wave is above `highest`; the iteration is sure up to `computable`.
  static constexpr double highest = 0.8332;
  static constexpr double computable = 0.79;

  /// Throws std::domain_error if the wave cannot be found.
  SolitaryWave(double height, double depth, double gravity);

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override;

  /// Returns the surface `ahead` metres in front of the crest.
  [[nodiscard]] SurfaceValue at(double ahead) const;
  [[nodiscard]] double speed() const { return speed_; }
  /// 2 pi / k in metres, for tails that fall as sech^2(k s). About 1% of the height lies beyond it.
  [[nodiscard]] double length() const { return length_; }

  double ramp = 0;

 private:
  double speed_ = 0;
  double length_ = 0;
  // The profile, from just behind the crest forwards, with the potential measured from the crest's.
  std::vector<double> distances_;
  std::vector<SurfaceValue> values_;
};

}  // namespace undula
