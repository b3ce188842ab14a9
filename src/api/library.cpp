// The public header's types and functions, in `undula_v1`, on top of the program's, in `undula`.
#include <exception>
#include <iostream>
#include <mutex>
#include <system_error>
#include <undula/undula.hpp>
#include <utility>

#include "base/errors.hpp"
#include "simulation/corrections.hpp"
#include "simulation/coupling.hpp"
#include "simulation/job.hpp"
#include "simulation/simulation.hpp"
#include "simulation/tally.hpp"
#include "store/result.hpp"

namespace undula_v1 {
namespace {

/// Every way into the library leads through here, so that only public exceptions leave it.
template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const undula::InputError& error) {
    throw InputError(error.what());
  } catch (const undula::NumericalError& error) {
    throw NumericalError(error.what());
  } catch (const undula::EnvironmentError& error) {
    throw ResourceError(error.what());
  } catch (const std::bad_alloc&) {
    throw ResourceError(undula::out_of_memory);
  } catch (const std::system_error& error) {  // Such as a thread that could not be started.
    throw ResourceError(error.what());
  }
}

std::vector<double> nodes_of(const undula::Axis& axis) {
  std::vector<double> nodes(axis.n);
  for (int i = 0; i < axis.n; ++i) nodes[i] = axis.node(i);
  return nodes;
}

undula::ArraySource on_grid(const Case::Array& array) {
  if (!array) return {};
  return [&array](const undula::Grid& grid) { return array(nodes_of(grid.x), nodes_of(grid.y)); };
}

Placement placement_of(const undula::Grid& grid, const undula::GridSetting& setting) {
  return {.origin = grid.frame.origin(),
          .rotation = grid.frame.rotation(),
          .crs = setting.crs_wkt,
          .periodic = {grid.x.periodic, grid.y.periodic},
          .water_level = setting.water_level,
          .is_provisional = setting.is_provisional};
}

/// The source refers to the arrays of `setup`, which must outlive it.
undula::CaseSource source_of(const Case& setup) {
  if (setup.file.empty() && setup.text.empty()) {
    throw InputError("the case has neither a file nor a text. Give one");
  }
  undula::Arrays arrays{on_grid(setup.depth), on_grid(setup.eta), on_grid(setup.phi)};
  arrays.finer_depth = on_grid(setup.finer_depth);
  if (setup.place) {
    arrays.place = [&setup](const undula::Grid& grid, const undula::GridSetting& setting) {
      setup.place(placement_of(grid, setting));
    };
  }
  return {.file = setup.file.empty() ? "<case>" : setup.file,
          .text = setup.text.empty() ? std::nullopt : std::optional(setup.text),
          .overrides = setup.overrides,
          .arrays = arrays};
}

void warn(const Options& options, const std::string& warning) {
  if (options.warn) return options.warn(warning);
  std::cerr << "warning: " + warning + '\n';
}

void warn_afterwards(const undula::Job& job, const undula::RunSummary& summary,
                     const Options& options) {
  for (const std::string& warning : summary.warnings) warn(options, warning);
  if (summary.status != undula::Status::interrupted) return;
  const std::string way = job.how_to_resume(undula::Job::Stop::signal);
  warn(options, job.describe_interruption(summary) + (way.empty() ? "" : ". " + way));
}

bool run_job(const undula::Job& job, const Output& output, const Options& options) {
  // The caller's exception waits until the result is closed, which would else be marked as failed.
  std::exception_ptr raised;
  const undula::RunSummary summary = job.run([&](const undula::Progress& now) {
    try {
      if (!now.warning.empty()) warn(options, now.warning);
      return !output.progress || output.progress({now.step, job.setup().numerics.steps, now.time});
    } catch (...) {
      if (!raised) raised = std::current_exception();
      return false;
    }
  });
  try {
    warn_afterwards(job, summary, options);
  } catch (...) {
    if (!raised) throw;
  }
  if (raised) std::rethrow_exception(raised);
  return summary.status == undula::Status::complete;
}

undula::Model read_for_stepping(const Case& setup, const undula::Device& device,
                                const Options& options) {
  undula::Model model = undula::read_admitted(source_of(setup), device);
  model.output = {};  // Nothing is written, so no output needs memory.
  undula::MemoryBudget(model, device).require();
  undula::correct_wave_makers(model);
  if (const auto gpu = undula::gpu_passed_over(options.device, device)) warn(options, *gpu);
  for (const std::string& warning : model.warnings) warn(options, warning);
  return model;
}

}  // namespace

std::string version() {
  return std::string(undula::program_version());
}

bool run(const Case& setup, const Output& output, const Options& options) {
  if (output.file.empty()) throw InputError("the output has no name. Name the result's file");
  return with_public_errors([&] {
    const undula::Job job({.source = source_of(setup),
                           .output = output.file,
                           .device = options.device,
                           .threads = options.threads,
                           .overwrite = output.overwrite,
                           .resume = output.resume,
                           .resume_command = "call run again, with resume and without overwrite"});
    if (job.is_already_done()) return true;
    for (const std::string& warning : job.setup().warnings) warn(options, warning);
    if (const auto news = job.fresh_start()) warn(options, *news);
    return run_job(job, output, options);
  });
}

struct Simulation::State {
  State(const Case& source, Options given)
      : options(std::move(given)),
        device(undula::choose_device(options.device, options.threads)),
        model(read_for_stepping(source, device, options)),
        simulation(model, device),
        coupling(model, simulation),
        watch(model.numerics.solver, model.site->has_shallows()) {}

  template <class Action>
  auto in_turn(const Action& action) {
    const std::lock_guard lock(mutex);
    return with_public_errors(action);
  }

  const Options options;
  const undula::Device device;
  const undula::Model model;
  undula::Simulation simulation;
  undula::Coupling coupling;
  undula::IterationWatch watch;
  std::mutex mutex;
};

Simulation::Simulation(const Case& setup, const Options& options)
    : state_(with_public_errors([&] { return std::make_unique<State>(setup, options); })) {}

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
    if (warning) warn(state_->options, *warning);
  }
}

std::int64_t Simulation::steps_done() const {
  return state_->in_turn([&] { return state_->simulation.steps_done(); });
}

double Simulation::time() const {
  return state_->in_turn([&] { return state_->simulation.time(); });
}

double Simulation::time_step() const {
  return state_->model.numerics.time_step;
}

std::vector<double> Simulation::x() const {
  return nodes_of(state_->model.site->domain().grid.x);
}

std::vector<double> Simulation::y() const {
  return nodes_of(state_->model.site->domain().grid.y);
}

Placement Simulation::placement() const {
  return placement_of(state_->model.site->domain().grid, {.crs_wkt = state_->model.site->crs_wkt});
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
