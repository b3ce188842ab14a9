// Undoes what long-crested waves do to each other between the zone that makes them and a gauge.
#pragma once

#include <functional>
#include <vector>

#include "waves/bound_waves.hpp"
#include "waves/sea.hpp"
#include "waves/spline.hpp"

namespace undula {

/// The stretch of level bed over which waves are marched from a gauge back to where they are made.
struct UpstreamMarch {
  double distance = 0;  ///< Length along the waves, in metres.
  double depth = 0;
  double gravity = 9.81;
  double median = 0;  ///< The angular frequency, in rad/s, about which the waves are grouped.
  OmegaRange range;   ///< Components outside it travel as linear waves.
  /// A zone undoes what happens within it. This gives its rate, integrated from the gauge to a
  /// distance upstream, in m/s.
  std::function<double(double)> damping;
};

/// High waves outrun linear theory, and carry short ones along. This changes `components`, as
/// `fourier_components` gives them, into the linear waves that must be made `march.distance`
/// upstream for the real ones to arrive as the components were.
void allow_for_third_order(std::vector<Component>& components, const UpstreamMarch& march);

/// Makes that allowance for a record of waves so long that their crests run forward instead.
EvenSamples allow_for_steepening(const EvenSamples& record, const UpstreamMarch& march);

}  // namespace undula
