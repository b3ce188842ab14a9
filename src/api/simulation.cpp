#include "simulation/simulation.hpp"

#include <mutex>
#include <utility>

#include "api/translation.hpp"
#include "simulation/coupling.hpp"
#include "simulation/iteration_watch.hpp"

namespace undula_v1 {
namespace {

namespace api = undula_api;

undula::Model read_for_stepping(const Case& setup, const undula::Device& device,
                                const Options& options) {
  undula::Model read = undula::read_admitted(api::source_of(setup), device);
  read.output = {};  // Nothing is written, so no output needs memory.
  undula::MemoryBudget(read, device).require();
  if (const auto gpu = undula::gpu_passed_over(options.device, device)) api::warn(options, *gpu);
  for (const std::string& warning : read.warnings) api::warn(options, warning);
  return read;
}

}  // namespace

struct Simulation::State {
  State(const Case& source, Options given)
      : options(std::move(given)),
        device(undula::choose_device(options.device, options.threads)),
        setup(read_for_stepping(source, device, options)),
        simulation(setup, device),
        coupling(setup, simulation),
        watch(setup.numerics.solver) {}

  template <class Action>
  auto in_turn(const Action& action) {
    const std::lock_guard lock(mutex);
    return api::with_public_errors(action);
  }

  const Options options;
  const undula::Device device;
  const undula::Model setup;
  undula::Simulation simulation;
  undula::Coupling coupling;
  undula::IterationWatch watch;
  std::mutex mutex;
};

Simulation::Simulation(const Case& setup, const Options& options)
    : state_(api::with_public_errors([&] { return std::make_unique<State>(setup, options); })) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step(std::int64_t count) {
  if (count < 0) throw InputError("the number of steps cannot be negative");
  undula::Simulation& simulation = state_->simulation;
  for (; count > 0; --count) {
    const std::optional<std::string> warning = state_->in_turn([&] {
      simulation.step();
      return state_->watch.note(simulation.time(), simulation.diagnostics().iterations);
    });
    // Out of turn, so that whoever hears it may look at the simulation.
    if (warning) api::warn(state_->options, *warning);
  }
}

std::int64_t Simulation::steps_done() const {
  return state_->in_turn([&] { return state_->simulation.steps_done(); });
}

double Simulation::time() const {
  return state_->in_turn([&] { return state_->simulation.time(); });
}

double Simulation::time_step() const {
  return state_->setup.numerics.time_step;
}

std::vector<double> Simulation::x() const {
  return api::nodes_of(state_->setup.site->grid.x);
}

std::vector<double> Simulation::y() const {
  return api::nodes_of(state_->setup.site->grid.y);
}

Placement Simulation::placement() const {
  return api::placement_of(state_->setup.site->grid, {.crs_wkt = state_->setup.site->crs_wkt});
}

std::vector<double> Simulation::depth() const {
  return state_->in_turn([&] { return state_->coupling.depth(); });
}

std::vector<double> Simulation::eta() const {
  return state_->in_turn([&] { return state_->coupling.eta(); });
}

std::vector<double> Simulation::phi() const {
  return state_->in_turn([&] { return state_->coupling.phi(); });
}

void Simulation::set_surface(std::vector<double> eta, std::vector<double> phi) {
  state_->in_turn([&] { state_->coupling.set_surface(std::move(eta), std::move(phi)); });
}

Flow Simulation::flow(const std::vector<Position>& points) {
  return state_->in_turn([&] {
    std::vector<undula::Position> places;
    places.reserve(points.size());
    for (const auto& [x, y, z] : points) places.push_back({x, y, z});
    return std::apply([](auto&&... quantities) { return Flow{std::move(quantities)...}; },
                      state_->coupling.flow_at(places));
  });
}

}  // namespace undula_v1
