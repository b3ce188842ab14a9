#include "surface/memory.hpp"

#include "grid/discretisation.hpp"
#include "kernels/field.hpp"
#include "surface/moving_bed.hpp"
#include "surface/problem.hpp"
#include "surface/sampled_sea.hpp"

namespace undula {

std::size_t memory_for_walls(const Problem& problem) {
  return problem.walls ? Field<double>::bytes(layout_of(problem.grid), 5) : 0;
}

std::size_t memory_for_forcing(const Problem& problem) {
  const Layout layout = layout_of(problem.grid);
  return (problem.pressure ? Field<double>::bytes(layout, 1) : 0) +
         (problem.uplift ? MovingBed<double>::bytes(layout) : 0);
}

std::size_t memory_for_seas(const Problem& problem) {
  const Grid& grid = problem.grid;
  const IrregularWaves waves = IrregularWaves{problem.seas, problem.plane_waves}.carried_by(grid);
  std::size_t total = 0;
  for (const int side : {west, east, south, north}) {
    const Zone& zone = problem.zones.at(side);
    const bool generates = zone.type == Zone::Type::generation && !waves.empty();
    if (!generates && !problem.paddles.at(side)) continue;
    const int across = generates ? zone.nodes(side == west || side == east ? grid.x : grid.y) : 1;
    const Region strip = strip_along(grid, side, across).own();
    if (strip.is_empty()) continue;
    total += SampledSea::bytes(waves, strip.i1 - strip.i0, strip.j1 - strip.j0);
  }
  return total;
}

}  // namespace undula
