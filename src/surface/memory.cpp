#include "surface/memory.hpp"

#include "grid/discretisation.hpp"
#include "kernels/field.hpp"
#include "model/model.hpp"
#include "surface/moving_bed.hpp"
#include "surface/sampled_sea.hpp"

namespace undula {

std::size_t memory_for_walls(const Model& model) {
  return model.site->walls ? Field<double>::bytes(layout_of(model.site->grid), 5) : 0;
}

std::size_t memory_for_forcing(const Model& model) {
  const Layout layout = layout_of(model.site->grid);
  return (model.sea.pressure ? Field<double>::bytes(layout, 1) : 0) +
         (model.site->uplift ? MovingBed<double>::bytes(layout) : 0);
}

std::size_t memory_for_seas(const Model& model) {
  const Grid& grid = model.site->grid;
  const IrregularWaves waves =
      IrregularWaves{model.sea.seas, model.sea.plane_waves}.carried_by(grid);
  std::size_t total = 0;
  for (const int side : {west, east, south, north}) {
    const Zone zone = model.site->zone(side);
    const bool generates = zone.type == Zone::Type::generation && !waves.empty();
    if (!generates && !model.site->paddle(side)) continue;
    const int across = generates ? zone.nodes(side == west || side == east ? grid.x : grid.y) : 1;
    const Region strip = strip_along(grid, side, across).own();
    if (strip.is_empty()) continue;
    total += SampledSea::bytes(waves, strip.i1 - strip.i0, strip.j1 - strip.j0);
  }
  return total;
}

}  // namespace undula
