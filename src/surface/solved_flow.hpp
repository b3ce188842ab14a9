// What a stepper knows of the water under its present state, for outputs to read.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "kernels/surface/free_surface.hpp"

namespace undula {

template <class Real>
class Paddles;
template <class Real>
class AbsorbingWalls;
template <class Real>
class MovingBed;

/// On the device, and valid until the next step. Halos are filled to half the order.
template <class Real>
struct SolvedFlow {
  SurfaceFields state;
  SurfaceFlow<Real> surface;
  std::array<SurfaceFields, 2> relaxation;  ///< Rates by the zones of each axis, or null.
  Real* psi;
  Paddles<Real>* paddles;
  AbsorbingWalls<Real>* absorbing_walls;
  std::int64_t steps_done;
  const double* mixing_length;  ///< Positive in a breaker; null if there is none.
  MovingBed<Real>* bed;         ///< Null if it stands.
};

/// In the precision in which Laplace's equation is solved.
using AnySolvedFlow = std::variant<SolvedFlow<float>, SolvedFlow<double>>;

}  // namespace undula
