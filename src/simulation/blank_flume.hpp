// The flumes on which a case's wave makers are tried. They run on one core of the CPU, so that
// every device and rank gets the same waves.
#pragma once

#include "model/model.hpp"

namespace undula {

struct FlumePlan {
  double first = 0;                     ///< The x of its west wall, in metres.
  double last = 0;                      ///< The x at which its absorption zone begins.
  double absorber = 0;                  ///< That zone's width in metres.
  double spacing = 0;                   ///< In metres.
  double step = 0;                      ///< In seconds.
  std::function<double(double)> depth;  ///< In metres at any x.
};

/// A flume with the case's levels and physics, for the waves of one source. They are still to be
/// added, as its first sea.
Model blank_flume(const Model& model, const WaveSource& source, const FlumePlan& plan);

/// Puts a copy of a case's side at a flume's west end. A zone becomes `zone_width` metres wide.
void put_wave_maker(const Boundary& side, double zone_width, Site& flume);

}  // namespace undula
