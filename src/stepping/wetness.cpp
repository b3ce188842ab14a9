#include "stepping/wetness.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grid/discretisation.hpp"

namespace undula {

Openings fill_wetness(Executor& executor, const Site& site, Field<double>& planes) {
  const Layout layout = layout_of(site.grid);
  // A link's mirror image is not its node's, so the halo is filled here.
  const int halo_y = layout.y.n > 1 ? max_halo : 0;
  const Region cells{layout,
                     0,
                     layout.x.first - max_halo,
                     layout.y.first - halo_y,
                     layout.x.last + max_halo,
                     layout.y.last + halo_y};
  const std::ptrdiff_t first = layout.offset(cells.i0, cells.j0);
  std::vector<double> values(layout.offset(cells.i1, cells.j1 - 1) - first);
  for (int plane = 0; plane < wetness_planes; ++plane) {
    for (int j = cells.j0; j < cells.j1; ++j) {
      for (int i = cells.i0; i < cells.i1; ++i) {
        values[layout.offset(i, j) - first] =
            plane == 0 ? site.walls->share(i, j) : site.walls->opening(i, j, plane - 1);
      }
    }
    executor.queue().copy(planes.data(plane) + first, values.data(),
                          {.bytes = values.size() * sizeof(double)});
  }
  return {planes.data(0), planes.data(1), planes.data(2)};
}

std::vector<double> reach_of_waves(const Model& model) {
  if (!model.site->walls) return {};
  double height = 0;
  double own_depth = std::numeric_limits<double>::infinity();
  for (const WaveSource& source : model.sea.sources) {
    height = std::hypot(height, source.wave.height);
    own_depth = std::min(own_depth, source.wave.depth);
  }
  const double full_depth =
      model.site->walls->has_land() ? std::min(2 * height, 0.9 * own_depth) : 0;
  const Region part{layout_of(model.site->grid)};
  std::vector<double> reach;
  reach.reserve(static_cast<std::size_t>(part.count()));
  for (int j = part.j0; j < part.j1; ++j) {
    for (int i = part.i0; i < part.i1; ++i) {
      const double depth = model.site->depth[model.site->grid.index(i, j)];
      const double share = depth < full_depth ? depth / full_depth : 1;
      reach.push_back(model.site->is_wet(model.site->grid.index(i, j)) ? share : 0);
    }
  }
  return reach;
}

}  // namespace undula
