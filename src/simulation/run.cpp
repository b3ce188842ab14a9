#include "simulation/run.hpp"

#include <array>
#include <chrono>
#include <optional>

#include "base/errors.hpp"
#include "simulation/checkpoints.hpp"
#include "simulation/forecast.hpp"
#include "simulation/recorder.hpp"
#include "simulation/result_layout.hpp"
#include "simulation/shared_checkpoint.hpp"
#include "simulation/simulation.hpp"
#include "simulation/tally.hpp"
#include "store/checkpoint_file.hpp"
#include "store/remains.hpp"

namespace undula {
namespace {

using Clock = ResultWriter::Clock;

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

/// If the flow at t = 0 cannot be solved for, the result holds that surface and is marked as
/// failed.
void begin(Simulation& simulation, const Device& device, const Destination& destination) {
  try {
    simulation.begin();
  } catch (const NumericalError& failure) {
    record_failure(failure, *device.ranks, [&] {
      Recorder recorder(simulation);
      recorder.open(destination, device_label(device));
      device.ranks->on_first([&] { remove_checkpoint(destination); });
      recorder.append(simulation.registry().outputs().front());
      recorder.finish(Status::failed, failure.what());
    });
    throw;
  }
}

class Run {
 public:
  /// With a checkpoint it resumes. The result is touched only when all ranks are ready.
  Run(Simulation& simulation, const Device& device, const Destination& destination,
      const StateReader* checkpoint)
      : model_(simulation.registry().model()),
        ranks_(*device.ranks),
        simulation_(simulation),
        recorder_(simulation),
        tally_(simulation, model_.numerics.solver),
        resumed_step_(restore(checkpoint)),
        checkpoints_(model_, ranks_, destination, resumed_step_) {
    if (checkpoint != nullptr) {
      recorder_.open(destination, device_label(device), saved_position(*checkpoint));
    } else {
      recorder_.open(destination, device_label(device));
      ranks_.on_first([&] { remove_checkpoint(destination); });
    }
  }

  RunSummary go(const ProgressCallback& progress) {
    const Clock::time_point started = Clock::now();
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
    RunSummary summary = tally_.summary(model_);
    summary.status = status;
    summary.first_step = resumed_step_.value_or(0);
    summary.wall_seconds = std::chrono::duration<double>(Clock::now() - started).count();
    if (recorder_.writer() != nullptr)
      summary.highest_elevation = recorder_.writer()->highest_elevation();
    return summary;
  }

 private:
  std::optional<std::int64_t> restore(const StateReader* checkpoint) {
    if (checkpoint == nullptr) return std::nullopt;
    simulation_.restore(*checkpoint);
    recorder_.restore(*checkpoint);
    tally_.restore(*checkpoint);
    return simulation_.steps_done();
  }

  Status advance(const ProgressCallback& progress) {
    if (resumed_step_) {
      recorder_.catch_up();
      write_warnings();
    } else {
      write_outputs();
    }
    std::string warning;
    while (true) {
      const Progress now{simulation_.steps_done(), simulation_.time(),
                         simulation_.diagnostics().iterations, warning};
      const bool go_on = !progress || progress(now);
      if (now.step >= model_.numerics.steps) return Status::complete;
      // Signals and clocks differ among ranks.
      std::array wishes{go_on ? 0.0 : 1.0, checkpoints_.is_due(now.step) ? 1.0 : 0.0};
      ranks_.take_largest(wishes);
      if (wishes[0] > 0) return Status::interrupted;
      if (wishes[1] > 0) take_checkpoint();
      simulation_.step();
      warning = tally_.count_step();
      if (!warning.empty()) write_warnings();
      write_outputs();
    }
  }

  void write_outputs() {
    is_writing_ = true;
    recorder_.record();
    is_writing_ = false;
  }

  void write_warnings(const std::vector<std::string>& at_the_end = {}) {
    std::vector<std::string> all = model_.warnings;
    all.insert(all.end(), tally_.warnings().begin(), tally_.warnings().end());
    all.insert(all.end(), at_the_end.begin(), at_the_end.end());
    if (all.size() == model_.warnings.size() || recorder_.writer() == nullptr) return;
    recorder_.writer()->write_warnings(all);
  }

  void take_checkpoint() {
    is_writing_ = true;
    checkpoints_.take(simulation_.steps_done(), recorder_.writer(), [&](StateWriter& writer) {
      simulation_.save(writer);
      recorder_.save(writer);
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
                               name_of(status));
      });
    } catch (const EnvironmentError&) {
      recorder_.finish(Status::failed, failure.empty() ? Fault::current().message : failure);
      throw;
    }
    close(status, failure);
  }

  void close(Status status, const std::string& failure) {
    is_writing_ = true;
    recorder_.record_end();
    write_warnings(tally_.summary(model_).warnings);
    recorder_.finish(status, failure);
  }

  /// The device or the disk may be what failed, so little is asked of them, and nothing of other
  /// ranks.
  void salvage(const std::string& failure) {
    try {
      if (ranks_.is_alone() && (!is_writing_ || recorder_.owes_rows())) take_checkpoint();
    } catch (const std::exception&) {
      // The last checkpoint stands, and the first failure is the one to report.
    }
    recorder_.finish(Status::failed, failure);
  }

  const Model& model_;
  Ranks& ranks_;
  Simulation& simulation_;
  Recorder recorder_;
  Tally tally_;
  std::optional<std::int64_t> resumed_step_;
  Checkpoints checkpoints_;
  bool is_writing_ = false;  ///< An error now may leave a state with only some of its rows.
};

}  // namespace

std::string device_label(const Device& device) {
  return (device.backend == Backend::cuda ? "cuda: " : "cpu: ") + device.name;
}

void store_checked(const Model& model, const Device& device, const Destination& destination) {
  const auto registry = declare(model);
  ResultWriter(destination, header_of(model, device_label(device)), result_groups(*registry))
      .finish(Status::checked);
}

RunSummary run_case(const Model& model, const Device& device, const Destination& destination,
                    const ProgressCallback& progress, const Features& extra) {
  Destination held = destination;
  device.ranks->on_first([&] {
    held = destination.locked();
    require_vacant(held);
    require_space(disk_forecast(model, extra), held);
  });
  Simulation simulation(model, device, extra, Simulation::Start::later);
  begin(simulation, device, held);
  return Run(simulation, device, held, nullptr).go(progress);
}

RunSummary resume_case(const Model& model, const Device& device, const Destination& destination,
                       const ProgressCallback& progress, const Features& extra) {
  Destination held = destination;
  std::unique_ptr<StateReader> checkpoint;
  device.ranks->on_first([&] {
    held = destination.locked();
    require_space(disk_forecast(model, extra), held);
  });
  device.ranks->together([&] { checkpoint = open_checkpoint(held); });
  Simulation simulation(model, device, extra);
  Run run(simulation, device, held, checkpoint.get());
  checkpoint = nullptr;  // Otherwise its space would not be freed when it is replaced.
  return run.go(progress);
}

}  // namespace undula
