// The section `initial`.
#include <algorithm>

#include "input/arrays.hpp"
#include "input/fields.hpp"
#include "input/input_file.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

void read_initial_field(const Entry& entry, const Problem& problem, std::vector<double>& values) {
  if (is_array(entry)) return fill_dry_columns(entry, problem, values);
  const Grid& grid = problem.grid;
  const Field field = read_field(entry.or_default(0), grid);
  values = sample(entry, field, grid);
  const auto [least, greatest] = std::ranges::minmax(values);
  check_seams(entry, field, grid, greatest - least);
}

void sum_trains(Problem& problem) {
  const Grid& grid = problem.grid;
  problem.initial_eta.resize(grid.columns());
  problem.initial_phi.resize(grid.columns());
  for (const WaveTrain& train : problem.waves) {
    for (int j = 0; j < grid.y.n; ++j) {
      for (int i = 0; i < grid.x.n; ++i) {
        const SurfaceValue value = train.surface(grid.x.node(i), grid.y.node(j), 0);
        problem.initial_eta[grid.index(i, j)] += value.eta;
        problem.initial_phi[grid.index(i, j)] += value.phi;
      }
    }
  }
}

void check_above_bed(const Entry& entry, const Problem& problem) {
  for (std::size_t column = 0; column < problem.initial_eta.size(); ++column) {
    if (!problem.is_wet(column) || problem.initial_eta[column] + problem.depth[column] > 0)
      continue;
    entry.refuse(
        "the surface starts at z = {:.4g} m at {}, which is not above the bed at {:.4g} m. Make "
        "the waves lower or the water deeper{}.",
        problem.initial_eta[column], position_of(problem.grid, column), -problem.depth[column],
        problem.has_land() ? ", or raise coast.min_depth" : "");
  }
}

}  // namespace

bool starts_with_waves(const Entry& root) {
  const Entry initial = root["initial"].or_default("still");
  return !initial.is_map() && initial.word() == "waves";
}

void read_initial_state(const Entry& root, Problem& problem) {
  const Entry initial = root["initial"];
  if (initial.is_map() && initial["file"].given()) {
    refuse_keys(initial, "eta phi", "cannot stand beside a `file`");
    read_initial_file(initial, problem);
    check_above_bed(initial["file"], problem);
  } else if (initial.is_map()) {
    refuse_keys(initial, "sha256", "belongs to a `file`");
    read_initial_field(initial["eta"], problem, problem.initial_eta);
    read_initial_field(initial["phi"], problem, problem.initial_phi);
    check_above_bed(initial["eta"], problem);
  } else if (starts_with_waves(root)) {
    if (train_entries(root).empty()) {
      initial.refuse("starts from the waves, but the case has none. Add a `waves` section.");
    }
    sum_trains(problem);
    problem.starts_with_seas = true;
    // With land, the solver lowers the waves in the shallows.
    if (!problem.has_land()) check_above_bed(initial, problem);
  }
}

}  // namespace undula::input
