// The section `initial`.
#include <algorithm>

#include "input/arrays.hpp"
#include "input/fields.hpp"
#include "input/input_file.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

void read_initial_field(const Entry& entry, const Model& model, std::vector<double>& values) {
  if (is_array(entry)) return fill_dry_columns(entry, model, values);
  const Grid& grid = model.site->grid;
  const Field field = read_field(entry.or_default(0), grid);
  values = sample(entry, field, grid);
  const auto [least, greatest] = std::ranges::minmax(values);
  check_seams(entry, field, grid, greatest - least);
}

void sum_trains(Draft& model) {
  const Grid& grid = model.site->grid;
  model.sea.initial_eta.resize(grid.columns());
  model.sea.initial_phi.resize(grid.columns());
  for (const WaveTrain& train : model.sea.waves) {
    for (int j = 0; j < grid.y.n; ++j) {
      for (int i = 0; i < grid.x.n; ++i) {
        const SurfaceValue value = train.surface(grid.x.node(i), grid.y.node(j), 0);
        model.sea.initial_eta[grid.index(i, j)] += value.eta;
        model.sea.initial_phi[grid.index(i, j)] += value.phi;
      }
    }
  }
}

void check_above_bed(const Entry& entry, const Model& model) {
  for (std::size_t column = 0; column < model.sea.initial_eta.size(); ++column) {
    if (!model.site->is_wet(column) ||
        model.sea.initial_eta[column] + model.site->depth[column] > 0)
      continue;
    entry.refuse(
        "the surface starts at z = {:.4g} m at {}, which is not above the bed at {:.4g} m. Make "
        "the waves lower or the water deeper{}.",
        model.sea.initial_eta[column], position_of(model.site->grid, column),
        -model.site->depth[column], model.site->has_land() ? ", or raise coast.min_depth" : "");
  }
}

}  // namespace

bool starts_with_waves(const Entry& root) {
  const Entry initial = root["initial"].or_default("still");
  return !initial.is_map() && initial.word() == "waves";
}

void read_initial_state(const Entry& root, Draft& model) {
  const Entry initial = root["initial"];
  if (initial.is_map() && initial["file"].given()) {
    refuse_keys(initial, "eta phi", "cannot stand beside a `file`");
    read_initial_file(initial, model);
    check_above_bed(initial["file"], model);
  } else if (initial.is_map()) {
    refuse_keys(initial, "sha256", "belongs to a `file`");
    read_initial_field(initial["eta"], model, model.sea.initial_eta);
    read_initial_field(initial["phi"], model, model.sea.initial_phi);
    check_above_bed(initial["eta"], model);
  } else if (starts_with_waves(root)) {
    if (train_entries(root).empty()) {
      initial.refuse("starts from the waves, but the case has none. Add a `waves` section.");
    }
    sum_trains(model);
    model.sea.starts_with_seas = true;
    // With land, the solver lowers the waves in the shallows.
    if (!model.site->has_land()) check_above_bed(initial, model);
  }
}

}  // namespace undula::input
