// Tells the waves in a gauge's record from its noise.
#pragma once

#include <vector>

#include "waves/sea.hpp"
#include "waves/spline.hpp"

namespace undula {

/// The parts of a record's spectrum that stand well above the gauge's noise, which is taken to be
/// the same at all frequencies. All frequencies here are in rad/s.
class WavesInRecord {
 public:
  /// `median` is the frequency below which half of the record's energy lies.
  WavesInRecord(EvenSamples record, double median);

  /// The frequency above which the waves hold `share` of the record's energy; 0 if they hold less.
  [[nodiscard]] double omega_leaving(double share) const;

 private:
  struct Part {
    double omega = 0;
    double share = 0;
  };

  std::vector<Part> parts_;  ///< Ordered from the highest frequency down.
};

}  // namespace undula
