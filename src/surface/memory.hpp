#pragma once

#include <cstddef>

#include "grid/grid.hpp"
#include "laplace/options.hpp"

namespace undula {

/// Bytes that a simulation takes on its device.
struct MemoryNeed {
  std::size_t always = 0;
  std::size_t fall_back = 0;  ///< On top, if the solver turns to Anderson acceleration.
  std::size_t breaking = 0;   ///< On top, from when a wave first breaks.
};

/// With room for any zones. It allocates nothing of the grid's size. Water hundreds of spacings
/// deep takes more, so without `greatest_depth` this may fall short.
MemoryNeed memory_need(const Grid& grid, const SolverOptions& solver, double greatest_depth = 0);

struct Model;

/// On top of that: the fields that tell where there is water. Lists along the walls are left out.
std::size_t memory_for_walls(const Model& model);

/// On top of that: the fields of a pressure and of a bed that moves.
std::size_t memory_for_forcing(const Model& model);

/// On top of that: the samples and tables of irregular waves in generation zones and at paddles.
std::size_t memory_for_seas(const Model& model);

}  // namespace undula
