#include "stepping/initial_fields.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grid/split.hpp"
#include "model/incident.hpp"
#include "stepping/sea_sum.hpp"
#include "waves/bound_surface.hpp"

namespace undula {
namespace {

/// Picks this rank's values from those of all columns. If there are none, they are zero.
std::vector<double> own_values(const Grid& grid, const std::vector<double>& all) {
  const Region part{layout_of(grid)};
  std::vector<double> own(static_cast<std::size_t>(part.count()));
  auto next = own.begin();
  for (int j = part.j0; j < part.j1 && !all.empty(); ++j) {
    next = std::copy_n(all.data() + grid.index(part.i0, j), part.i1 - part.i0, next);
  }
  return own;
}

/// The seas' bound waves at t = 0 at every column, or nothing if they have none.
std::array<std::vector<double>, 2> bound_surface(const Model& model) {
  const Site& site = *model.site;
  std::array<std::vector<double>, 2> surface;
  const DepthSummary bed = depth_overall(site);
  for (const Sea& sea : IrregularWaves{model.sea.seas}.carried_by(site.grid).seas) {
    // A sea that lasts is only a first guess over an uneven bed, which its bound waves do not mend.
    const bool is_guess = sea.bound.lasts && bed.greatest - bed.least > 0.5 * sea.depth;
    if (!sea.has_bound_waves() || is_guess) continue;
    for (std::vector<double>& map : surface) map.resize(site.grid.columns());
    add_bound_surface(sea, site.grid, surface[0], surface[1]);
  }
  return surface;
}

/// The initial elevation and potential at this rank's columns, but for the seas' free waves.
std::array<std::vector<double>, 2> own_surface(const Model& model) {
  const Grid& grid = model.site->grid;
  const SeaState& sea = model.sea;
  if (!sea.starts_with_seas)
    return {own_values(grid, sea.initial_eta), own_values(grid, sea.initial_phi)};
  std::array surface = bound_surface(model);
  for (std::vector<double>& values : surface) values = own_values(grid, values);
  const Region part{layout_of(grid)};
  std::size_t own = 0;
  for (int j = part.j0; j < part.j1 && sea.initial_trains; ++j) {
    for (int i = part.i0; i < part.i1; ++i, ++own) {
      const SurfaceValue trains = sea.initial_trains(node_at(grid, i, j));
      surface[0][own] += trains.eta;
      surface[1][own] += trains.phi;
    }
  }
  return surface;
}

}  // namespace

Openings fill_wetness(const Site& site, Field<double>& planes) {
  planes.fill(0, max_halo, [&](int i, int j) { return site.walls->share(i, j); });
  for (const int axis : {0, 1}) {
    planes.fill(1 + axis, max_halo, [&](int i, int j) { return site.walls->opening(i, j, axis); });
  }
  return {planes.data(0), planes.data(1), planes.data(2)};
}

std::vector<double> reach_of_waves(const Model& model) {
  const Site& site = *model.site;
  if (!site.walls && !site.has_moving_shore) return {};
  const Region part{layout_of(site.grid)};
  std::vector<double> reach;
  reach.reserve(static_cast<std::size_t>(part.count()));
  for (int j = part.j0; j < part.j1; ++j) {
    for (int i = part.i0; i < part.i1; ++i) {
      const std::size_t column = site.grid.index(i, j);
      reach.push_back(site.is_under_still_water(column) ? reach_in(model, site.depth[column]) : 0);
    }
  }
  return reach;
}

void set_initial_surface(Executor& executor, const Model& model, Field<double>& eta_field,
                         Field<double>& phi_field) {
  auto [eta, phi] = own_surface(model);
  const IrregularWaves waves{model.sea.seas, model.sea.plane_waves};
  if (model.sea.starts_with_seas && !waves.empty()) {
    add_initial_waves(executor, model.site->grid, waves.carried_by(model.site->grid), eta, phi);
  }
  const std::vector<double> reach = reach_of_waves(model);
  const Site& site = *model.site;
  const Region part{layout_of(site.grid)};
  std::size_t own = 0;
  for (int j = part.j0; j < part.j1; ++j) {
    for (int i = part.i0; i < part.i1; ++i, ++own) {
      const std::size_t column = site.grid.index(i, j);
      const bool is_scaled = model.sea.starts_with_seas && !reach.empty();
      const double share = is_scaled ? reach[own] : site.is_wet(column) ? 1 : 0;
      eta[own] *= share;
      phi[own] *= share;
      if (site.has_shallows()) eta[own] = std::max(eta[own], -site.depth[column]);
    }
  }
  eta_field.upload_own(eta);
  phi_field.upload_own(phi);
}

}  // namespace undula
