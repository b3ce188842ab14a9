#include "surface/observer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/discretisation.hpp"
#include "base/saved_state.hpp"

namespace undula {
namespace {

std::vector<double> cell_widths(const Axis& axis) {
  std::vector<double> widths(axis.n);
  for (int i = 0; i < axis.n; ++i) widths[i] = axis.cell_width(i);
  return widths;
}

}  // namespace

void Observation::save(StateWriter& writer) const {
  writer.write_number("state/starts_to_break", starts_to_break);
  writer.write_number("state/iterations", diagnostics.iterations);
  writer.write_number("state/residual", diagnostics.residual);
  writer.write_number("state/energy", diagnostics.energy);
  writer.write_number("state/volume", diagnostics.volume);
  if (diagnostics.lifted != 0) writer.write_number("state/lifted", diagnostics.lifted);
}

void Observation::restore(const StateReader& reader) {
  starts_to_break = reader.number<bool>("state/starts_to_break");
  diagnostics = {.iterations = reader.number<int>("state/iterations"),
                 .residual = reader.number("state/residual"),
                 .energy = reader.number("state/energy"),
                 .volume = reader.number("state/volume"),
                 .lifted = reader.has("state/lifted") ? reader.number("state/lifted") : 0};
}

Observer::Observer(Executor& executor, const Model& model, Openings openings,
                   const BreakerOnset& onset, const std::vector<Point>& gauges)
    : executor_(executor),
      layout_(layout_of(model.site->grid)),
      gravity_(model.site->gravity),
      density_(model.site->density),
      area_(model.site->water_area()),
      least_energy_(density_ * gravity_ * area_ * std::pow(1e-6 * model.site->depth.front(), 2)),
      is_closed_(model.is_closed()),
      has_open_walls_(model.site->has_open_walls()),
      bed_moves_(model.site->uplift),
      share_(openings.share),
      onset_(onset),
      cell_x_(axis_table(executor, cell_widths(model.site->grid.x))),
      cell_y_(axis_table(executor, cell_widths(model.site->grid.y))),
      gauges_(executor, model, gauges),
      report_(executor, 1, Memory::shared) {}

/// The margins are wide: this is to catch a solution that has blown up yet can still be solved for.
bool Observer::is_possible(double kinetic, double potential) {
  // The surface does not show the kinetic energy of a flow through a wall.
  if (has_open_walls_) return true;
  if (!first_energy_) first_energy_ = kinetic + potential;
  const bool has_grown = is_closed_ && kinetic + potential > 1.5 * *first_energy_ + least_energy_;
  return !has_grown && kinetic >= -0.1 * potential - least_energy_;
}

bool Observer::collect(Observation& observation) {
  executor_.queue().wait();
  auto [integrals, of_bed, solver] = *report_.data();
  if (solver.verdict != Verdict::converged) return false;
  executor_.ranks().add_up(integrals);
  if (bed_moves_) {
    executor_.ranks().add_up(of_bed);
    integrals[of_rise] -= of_bed[of_bed_rise];
    integrals[of_phi_rise] -= of_bed[of_potential_bed_rise];
  }
  // The potential's mean is arbitrary, and must not multiply what little volume the scheme loses.
  const double mean_phi = integrals[of_phi] / area_;
  const double kinetic = density_ / 2 * (integrals[of_phi_rise] - mean_phi * integrals[of_rise]);
  const double potential = density_ / 2 * gravity_ * integrals[of_eta_squared];
  if (!is_possible(kinetic, potential)) return false;
  observation.diagnostics = {.iterations = solver.iterations,
                             .residual = solver.residual,
                             .energy = kinetic + potential,
                             .volume = integrals[of_eta],
                             .lifted = bed_moves_ ? of_bed[of_uplift] : 0};
  observation.starts_to_break = integrals[of_onset] > 0;
  gauges_.collect(observation.gauges);
  return true;
}

bool Observer::collect_first(Observation& observation) {
  const std::optional<double> before = std::exchange(first_energy_, std::nullopt);
  if (collect(observation)) return true;
  first_energy_ = before;
  return false;
}

std::vector<double> Observer::read_gauges(double* eta) {
  gauges_.read(eta);
  executor_.queue().wait();
  std::vector<double> values;
  gauges_.collect(values);
  return values;
}

}  // namespace undula
