#include "stepping/initial_surface.hpp"

#include <algorithm>
#include <cmath>

#include "grid/discretisation.hpp"
#include "stepping/sea_sum.hpp"
#include "stepping/wetness.hpp"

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

}  // namespace

void set_initial_surface(Executor& executor, const Model& model, Field<double>& eta_field,
                         Field<double>& phi_field) {
  std::vector<double> eta = own_values(model.site->grid, model.sea.initial_eta);
  std::vector<double> phi = own_values(model.site->grid, model.sea.initial_phi);
  const IrregularWaves waves{model.sea.seas, model.sea.plane_waves};
  if (model.sea.starts_with_seas && !waves.empty()) {
    add_initial_waves(executor, model.site->grid, waves.carried_by(model.site->grid), eta, phi);
  }
  const std::vector<double> reach = reach_of_waves(model);
  for (auto [values, field] : {std::pair(&eta, &eta_field), {&phi, &phi_field}}) {
    for (std::size_t column = 0; column < reach.size(); ++column) {
      (*values)[column] *= model.sea.starts_with_seas ? reach[column] : std::ceil(reach[column]);
    }
    field->upload_own(*values);
  }
}

}  // namespace undula
