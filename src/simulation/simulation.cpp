#include "simulation/simulation.hpp"

#include <stdexcept>

#include "stepping/stepper.hpp"

namespace undula {

Simulation::Simulation(const Model& model, const Device& device, const Features& extra, Start start)
    : executor_(std::make_unique<Executor>(device)), registry_(declare(model, extra)) {
  const Grid& grid = model.site->grid;
  if (grid.ranks != device.ranks->count() || grid.rank != device.ranks->rank()) {
    throw std::logic_error("the grid is not split among the device's ranks");
  }
  stepper_ = Stepper::make(*executor_, *registry_, [&model](const Breakdown& breakdown) {
    return explain(model, breakdown);
  });
  if (start == Start::now) stepper_->begin();
}

Simulation::~Simulation() = default;

void Simulation::step() {
  stepper_->start_step();
  stepper_->finish_step();
}

std::int64_t Simulation::steps_done() const {
  return stepper_->present().step;
}

double Simulation::time() const {
  return registry_->model().numerics.time_of(steps_done());
}

const Diagnostics& Simulation::diagnostics() const {
  return registry_->context().shared<Diagnostics>();
}

std::span<const double> Simulation::gauges() const {
  return registry_->context().shared<GaugeReadings>().eta;
}

std::vector<double> Simulation::eta() const {
  return registry_->evolving()[0].copies.at(stepper_->present().slot).download();
}

std::vector<double> Simulation::phi() const {
  return registry_->evolving()[1].copies.at(stepper_->present().slot).download();
}

bool Simulation::is_accelerated() const {
  return stepper_->is_accelerated();
}

std::size_t Simulation::memory_used() const {
  return executor_->memory_used();
}

}  // namespace undula
