// The section `initial`.
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// Refuses a field with no value at a column in the water, and zeroes it at the others.
void fill_dry_columns(const Key& key, const Site& site, std::vector<double>& values) {
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (!std::isnan(values[column])) continue;
    values[column] = 0;
    if (!site.is_wet(column)) continue;
    key.refuse("is NaN or masked at {}, which is in the water. Give it a value there.",
               position_of(site.grid, column));
  }
}

void set_field(Function& key, const Site& site, std::vector<double>& values) {
  if (key.is_array()) return fill_dry_columns(key, site, values);
  const Field field = along_grid(expression_of(key, site.grid), site.grid);
  values = sample(key, field, site.grid);
  const auto [least, greatest] = std::ranges::minmax(values);
  check_seams(key, field, site.grid, greatest - least);
}

void start_with_waves(const Grid& grid, SeaState& sea) {
  sea.starts_with_seas = true;
  sea.initial_eta.resize(grid.columns());
  sea.initial_phi.resize(grid.columns());
  for (const WaveTrain& train : sea.waves) {
    for_each_node(grid, [&](int i, int j) {
      const SurfaceValue value = train.surface(grid.x.node(i), grid.y.node(j), 0);
      sea.initial_eta[grid.index(i, j)] += value.eta;
      sea.initial_phi[grid.index(i, j)] += value.phi;
    });
  }
}

void check_above_bed(const Key& key, const Site& site, const std::vector<double>& eta) {
  for (std::size_t column = 0; column < eta.size(); ++column) {
    if (!site.is_wet(column) || eta[column] + site.depth[column] > 0) continue;
    key.refuse(
        "the surface starts at z = {:.4g} m at {}, which is not above the bed at {:.4g} m. Make "
        "the waves lower or the water deeper{}.",
        eta[column], position_of(site.grid, column), -site.depth[column],
        site.has_land() ? ", or raise coast.min_depth" : "");
  }
}

}  // namespace

void set_initial_state(Spec& spec, const Site& site, SeaState& sea) {
  InitialSpec& keys = spec.initial;
  if (keys.file.given()) {
    refuse_keys(keys, "eta phi", "cannot stand beside a `file`");
    auto [eta, phi] = read_initial_file(keys.file, site.grid);
    fill_dry_columns(keys.file, site, sea.initial_eta = std::move(eta));
    fill_dry_columns(keys.file, site, sea.initial_phi = std::move(phi));
    check_above_bed(keys.file, site, sea.initial_eta);
  } else if (keys.is_map()) {
    set_field(keys.eta, site, sea.initial_eta);
    set_field(keys.phi, site, sea.initial_phi);
    check_above_bed(keys.eta, site, sea.initial_eta);
  } else if (keys.word() == "waves") {
    if (spec.waves.items().empty()) {
      keys.refuse("starts from the waves, but the case has none. Add a `waves` section.");
    }
    start_with_waves(site.grid, sea);
    // With land, the solver lowers the waves in the shallows.
    if (!site.has_land()) check_above_bed(keys, site, sea.initial_eta);
  }
}

}  // namespace undula::input
