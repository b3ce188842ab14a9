// What moves the water at a site: its waves, its current, a pressure and the initial surface.
#pragma once

#include <memory>
#include <vector>

#include "grid/formula.hpp"
#include "grid/point.hpp"
#include "waves/plane_wave.hpp"
#include "waves/sea.hpp"
#include "waves/wave_source.hpp"
#include "waves/wave_train.hpp"

namespace undula {

struct SeaState {
  std::vector<WaveTrain> waves;
  std::vector<Sea> seas;
  std::vector<std::shared_ptr<const PlaneWave>> plane_waves;
  std::vector<WaveSource> sources;  ///< Describes those three, in the order of the case's trains.
  std::vector<double> initial_eta;  ///< In metres at every column, or empty for zero.
  std::vector<double> initial_phi;  ///< In m²/s at every column, or empty for zero.
  bool starts_with_seas = false;    ///< The solver adds `seas` and `plane_waves` to those two.
  /// A uniform current in m/s, along the grid's axes. The bed and every wall run along it, but
  /// those behind zones.
  Point current;
  Formula pressure;  ///< The pressure on the surface, in Pa.
};

}  // namespace undula
