#include "simulation/simulation.hpp"

#include <stdexcept>

#include "grid/split.hpp"
#include "kernels/gather.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

std::vector<Point> positions_of(const std::vector<Gauge>& gauges) {
  std::vector<Point> points;
  points.reserve(gauges.size());
  for (const Gauge& gauge : gauges) points.push_back({gauge.x, gauge.y});
  return points;
}

const Device& matching(const Device& device, const Grid& grid) {
  if (grid.ranks == device.ranks->count() && grid.rank == device.ranks->rank()) return device;
  throw std::logic_error("the grid is not split among the device's ranks");
}

}  // namespace

void split_among_ranks(Grid& grid, const Device& device) {
  grid.ranks = device.ranks->count();
  grid.rank = device.ranks->rank();
}

Simulation::Simulation(const Model& model, const Device& device, const std::vector<Gauge>& gauges)
    : executor_(std::make_unique<Executor>(matching(device, model.site->grid))),
      stepper_(Stepper::make(*executor_, model, positions_of(gauges))),
      grid_(model.site->grid),
      time_step_(model.numerics.time_step) {}

Simulation::~Simulation() = default;

void Simulation::step() {
  stepper_->step();
}

void Simulation::save(StateWriter& writer) const {
  stepper_->save(writer);
}

void Simulation::restore(const StateReader& reader) {
  stepper_->restore(reader);
}

std::int64_t Simulation::steps_done() const {
  return stepper_->steps_done();
}

double Simulation::time() const {
  return static_cast<double>(steps_done()) * time_step_;
}

const Diagnostics& Simulation::diagnostics() const {
  return stepper_->observation().diagnostics;
}

std::span<const double> Simulation::gauges() const {
  return stepper_->observation().gauges;
}

void Simulation::read_surface(std::span<double> eta, std::span<double> phi) const {
  stepper_->state().eta.download(eta);
  stepper_->state().phi.download(phi);
}

void Simulation::read_uplift(std::span<double> uplift) const {
  if (stepper_->uplift() == nullptr) return;
  gather_field(*executor_, Region::whole(layout_of(grid_)), stepper_->uplift(), uplift);
}

bool Simulation::is_accelerated() const {
  return stepper_->is_accelerated();
}

std::size_t Simulation::memory_used() const {
  return executor_->memory_used();
}

}  // namespace undula
