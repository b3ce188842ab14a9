// Waves on a uniform current. `drift` is the part of the current that goes their way, in m/s.
#pragma once

#include <memory>
#include <optional>

#include "waves/plane_wave.hpp"

namespace undula {

/// The wavenumber in rad/m of the wave with `omega` rad/s at a fixed point; none if it is blocked.
std::optional<double> wavenumber_on_current(double omega, double drift, double depth,
                                            double gravity);

/// The shortest period in s, at a fixed point, that gets up an opposing current; infinite if none.
double blocking_period(double drift, double depth, double gravity);

/// Returns `wave`, which is given as seen from the current, as a fixed point sees it.
std::shared_ptr<const PlaneWave> carried(std::shared_ptr<const PlaneWave> wave, double drift);

}  // namespace undula
