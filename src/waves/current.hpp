// Waves on a uniform current. `drift` is the part of it that goes their way.
#pragma once

#include <memory>
#include <optional>

#include "waves/plane_wave.hpp"

namespace undula {

/// Of the wave that has `omega` at a fixed point. None if the current blocks it.
std::optional<double> wavenumber_on_current(double omega, double drift, double depth,
                                            double gravity);

/// The shortest period, at a fixed point, that gets up a current against it. Infinite if none does.
double blocking_period(double drift, double depth, double gravity);

/// The same wave, as a fixed point sees it.
std::shared_ptr<const PlaneWave> carried(std::shared_ptr<const PlaneWave> wave, double drift);

}  // namespace undula
