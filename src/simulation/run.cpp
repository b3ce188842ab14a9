#include "simulation/run.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "store/checkpoint_file.hpp"
#include "store/remains.hpp"
#include "store/result_writer.hpp"
#include "simulation/checkpoints.hpp"
#include "simulation/flow_outputs.hpp"
#include "simulation/shared_checkpoint.hpp"
#include "simulation/simulation.hpp"
#include "simulation/tally.hpp"

namespace undula {
namespace {

using Clock = ResultWriter::Clock;

/// What a kill can lose.
constexpr std::chrono::seconds flush_interval{2};

void copy_or_zero(const std::vector<double>& values, std::span<double> target) {
  if (values.empty()) std::ranges::fill(target, 0.0);
  std::ranges::copy(values, target.begin());
}

/// Stores the evidence of a breakdown. Trouble in doing so must not hide the breakdown itself,
/// which the first rank reports.
void record_failure(const NumericalError& failure, const Ranks& ranks,
                    const std::function<void()>& record) {
  try {
    record();
  } catch (const EnvironmentError& error) {
    if (!ranks.is_first()) throw;
    throw NumericalError(std::string(failure.what()) + "\nBesides, " + error.what());
  }
}

std::unique_ptr<Simulation> start(const Model& setup, const Device& device,
                                  const Destination& destination) {
  try {
    return std::make_unique<Simulation>(setup, device, setup.output.gauges);
  } catch (const NumericalError& failure) {
    if (!device.ranks->is_first()) throw;
    record_failure(failure, *device.ranks, [&] {
      ResultWriter writer(setup, destination, device_label(device));
      remove_checkpoint(destination);
      writer.write_surface(0, [&](auto eta, auto phi, std::span<double> uplift) {
        const Grid& grid = setup.site->grid;
        for (int j = 0; j < grid.y.n && !uplift.empty(); ++j) {
          for (int i = 0; i < grid.x.n; ++i)
            uplift[grid.index(i, j)] = setup.site->uplift(grid.on_map(i, j), 0);
        }
        copy_or_zero(setup.sea.initial_eta, eta);
        copy_or_zero(setup.sea.initial_phi, phi);
      });
      writer.finish(Status::failed, failure.what());
    });
    throw;
  }
}

/// Only the first rank writes, and not before all are ready to run.
template <class... Position>
std::unique_ptr<ResultSink> open_result(const Model& setup, const Device& device,
                                        const Destination& destination,
                                        const Position&... position) {
  auto sink = std::make_unique<ResultSink>();
  device.ranks->together([] {});
  device.ranks->on_first([&] {
    sink = std::make_unique<ResultWriter>(setup, destination, device_label(device), position...);
  });
  return sink;
}

class Run {
 public:
  Run(const Model& setup, const Device& device, const Destination& destination)
      : setup_(setup),
        ranks_(*device.ranks),
        simulation_(start(setup, device, destination)),
        flow_(setup, *simulation_),
        tally_(*simulation_, setup.numerics.solver),
        writer_(open_result(setup, device, destination)),
        checkpoints_(setup, ranks_, destination, std::nullopt) {
    ranks_.on_first([&] { remove_checkpoint(destination); });
  }

  Run(const Model& setup, const Device& device, const Destination& destination,
      const StateReader& checkpoint)
      : setup_(setup),
        ranks_(*device.ranks),
        simulation_(std::make_unique<Simulation>(setup, device, setup.output.gauges)),
        flow_(setup, *simulation_),
        tally_(*simulation_, setup.numerics.solver),
        writer_(open_result(setup, device, destination, restore(checkpoint))),
        checkpoints_(setup, ranks_, destination, simulation_->steps_done()),
        is_resumed_(true) {}

  RunSummary go(const ProgressCallback& progress) {
    const Clock::time_point started = Clock::now();
    const std::int64_t first_step = simulation_->steps_done();
    Status status = Status::running;
    try {
      status = advance(progress);
      finish(status);
    } catch (const NumericalError& failure) {
      record_failure(failure, ranks_, [&] { finish(Status::failed, failure.what()); });
      throw;
    } catch (const std::exception& error) {
      salvage(error.what());
      throw;
    }
    RunSummary summary = tally_.summary(setup_);
    summary.status = status;
    summary.first_step = first_step;
    summary.wall_seconds = std::chrono::duration<double>(Clock::now() - started).count();
    summary.highest_elevation = writer_->highest_elevation();
    return summary;
  }

 private:
  /// Returns where the result goes on.
  ResultPosition restore(const StateReader& checkpoint) {
    simulation_->restore(checkpoint);
    flow_.restore(checkpoint);
    tally_.restore(checkpoint);
    return saved_position(checkpoint);
  }

  Status advance(const ProgressCallback& progress) {
    if (is_resumed_) {
      flow_.catch_up(*writer_);
      write_warnings();
    } else {
      write_outputs();
    }
    std::string warning;
    while (true) {
      const Progress now{simulation_->steps_done(), simulation_->time(),
                         simulation_->diagnostics().iterations, warning};
      const bool go_on = !progress || progress(now);
      if (now.step >= setup_.numerics.steps) return Status::complete;
      // Signals and clocks differ among ranks.
      std::array wishes{go_on ? 0.0 : 1.0, checkpoints_.is_due(now.step) ? 1.0 : 0.0};
      ranks_.take_largest(wishes);
      if (wishes[0] > 0) return Status::interrupted;
      if (wishes[1] > 0) take_checkpoint();
      simulation_->step();
      warning = tally_.count_step();
      if (!warning.empty()) write_warnings();
      write_outputs();
    }
  }

  /// The last state is left to `close`, so that a run that is extended does not keep it.
  [[nodiscard]] bool snapshot_is_scheduled() const {
    const std::int64_t step = simulation_->steps_done();
    return step == 0 || setup_.output.surface.includes(step);
  }

  void write_outputs() {
    const OutputPlan& plan = setup_.output;
    is_writing_ = true;
    writer_->write_diagnostics(simulation_->time(), simulation_->diagnostics());
    if (!plan.gauges.empty() && plan.gauge_times.includes(simulation_->steps_done())) {
      writer_->write_gauges(simulation_->time(), simulation_->gauges());
    }
    if (snapshot_is_scheduled()) write_surface();
    flow_.observe(*writer_);
    writer_->flush_every(flush_interval);
    is_writing_ = false;
  }

  void write_surface() {
    writer_->write_surface(simulation_->time(), [&](auto eta, auto phi, auto uplift) {
      simulation_->read_surface(eta, phi);
      simulation_->read_uplift(uplift);
    });
  }

  void write_warnings(const std::vector<std::string>& at_the_end = {}) {
    std::vector<std::string> all = setup_.warnings;
    all.insert(all.end(), tally_.warnings().begin(), tally_.warnings().end());
    all.insert(all.end(), at_the_end.begin(), at_the_end.end());
    if (all.size() > setup_.warnings.size()) writer_->write_warnings(all);
  }

  void take_checkpoint() {
    is_writing_ = true;
    checkpoints_.take(simulation_->steps_done(), *writer_, [&](StateWriter& writer) {
      simulation_->save(writer);
      flow_.save(writer);
      tally_.save(writer);
    });
    is_writing_ = false;
  }

  /// The result is closed as it should be even if there is no room for the checkpoint.
  void finish(Status status, const std::string& failure = {}) {
    try {
      take_checkpoint();
    } catch (const CheckpointNotWritten& error) {
      close(status, failure);
      ranks_.together([&] {
        throw EnvironmentError(std::string(error.what()) + ". The result is unharmed, and marked " +
                               std::string(name_of(status)));
      });
    } catch (const EnvironmentError&) {
      writer_->finish(Status::failed, failure.empty() ? Fault::current().message : failure);
      throw;
    }
    close(status, failure);
  }

  void close(Status status, const std::string& failure) {
    is_writing_ = true;
    if (!snapshot_is_scheduled()) write_surface();
    flow_.finish(*writer_);
    write_warnings(tally_.summary(setup_).warnings);
    writer_->finish(status, failure);
  }

  /// The device or the disk may be what failed, so little is asked of them, and nothing of other
  /// ranks.
  void salvage(const std::string& failure) {
    try {
      if (ranks_.is_alone() && (!is_writing_ || flow_.owes_kinematics())) take_checkpoint();
    } catch (const std::exception&) {
      // The last checkpoint stands, and the first failure is the one to report.
    }
    writer_->finish(Status::failed, failure);
  }

  const Model& setup_;
  Ranks& ranks_;
  std::unique_ptr<Simulation> simulation_;
  FlowOutputs flow_;
  Tally tally_;
  std::unique_ptr<ResultSink> writer_;
  Checkpoints checkpoints_;
  bool is_resumed_ = false;
  bool is_writing_ = false;  ///< An error now may leave a state with only some of its rows.
};

}  // namespace

std::string device_label(const Device& device) {
  return (device.backend == Backend::cuda ? "cuda: " : "cpu: ") + device.name;
}

RunSummary run_case(const Model& setup, const Device& device, const Destination& destination,
                    const ProgressCallback& progress) {
  Destination held = destination;
  device.ranks->on_first([&] {
    held = destination.locked();
    require_vacant(held);
    require_space(setup, held);
  });
  return Run(setup, device, held).go(progress);
}

RunSummary resume_case(const Model& setup, const Device& device, const Destination& destination,
                       const ProgressCallback& progress) {
  Destination held = destination;
  std::unique_ptr<StateReader> checkpoint;
  device.ranks->on_first([&] {
    held = destination.locked();
    require_space(setup, held);
  });
  device.ranks->together([&] { checkpoint = open_checkpoint(held); });
  Run run(setup, device, held, *checkpoint);
  checkpoint = nullptr;  // Or its space would not be freed when it is replaced.
  return run.go(progress);
}

}  // namespace undula
