#include "simulation/run.hpp"

#include "simulation/checkpoints.hpp"
#include "simulation/forecast.hpp"
#include "simulation/tally.hpp"
#include "stepping/stepper.hpp"
#include "store/checkpoint_file.hpp"
#include "store/result_writer.hpp"

namespace undula {
namespace {

/// A kill can lose the rows of this much wall time.
constexpr std::chrono::seconds flush_interval{2};

constexpr const char* saved_debt = "result/owes_kinematics";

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

/// Takes a simulation's outputs when they are due, and hands them to the result's writer. All ranks
/// make every call together. Only the first writes, and the others send it their parts.
class Recorder {
 public:
  /// Makes the result, or with a checkpoint goes on with it.
  Recorder(Simulation& simulation, const Device& device, const Destination& destination,
           const StateReader* checkpoint)
      : simulation_(simulation) {
    std::optional<ResultPosition> position;
    if (checkpoint != nullptr) {
      owes_rows = checkpoint->number<bool>(saved_debt);
      position = saved_position(*checkpoint);
    }
    const Registry& registry = simulation.registry();
    device.ranks->together([] {});  // No file is touched before all ranks are ready to run.
    device.ranks->on_first([&] {
      writer = std::make_unique<ResultWriter>(destination,
                                              header_of(registry.model(), device_label(device)),
                                              result_groups(registry), position);
    });
    if (checkpoint == nullptr) device.ranks->on_first([&] { remove_checkpoint(destination); });
  }

  /// Call it once for each state. Throws NumericalError.
  void record() {
    bool needs_solve = false;
    for (const Output& output : outputs_) {
      if (!is_due(output)) continue;
      if (output.gather) output.gather();
      needs_solve = needs_solve || output.solve;
      if (!output.solve && !output.group.series.empty()) append(output, output.lag);
    }
    owes_rows = needs_solve;
    catch_up();
    if (writer) writer->flush_every(flush_interval);
  }

  /// Solves for the rows that are owed, and writes them. Throws NumericalError.
  void catch_up() {
    if (!owes_rows) return;
    for (const Output& output : outputs_) {
      if (output.solve && is_due(output)) output.solve();
    }
    owes_rows = false;
    for (const Output& output : outputs_) {
      if (output.solve && is_due(output)) append(output);
    }
  }

  /// Writes what belongs to the end of a run, and is not kept if the run is extended.
  void record_end() {
    for (const Output& output : outputs_) {
      if (output.includes_ends && !is_due(output)) append(output);
      for (int ago = output.lag - 1; ago >= 0; --ago) {
        if (output.when.includes(simulation_.steps_done() - ago)) append(output, ago);
      }
      if (output.group.is_final) add_final(output.group);
    }
  }

  /// Writes a row, whether it is due or not.
  void append(const Output& output, int steps_ago = 0) {
    const Group& group = output.group;
    if (output.steps_ago) *output.steps_ago = steps_ago;
    const Numerics& numerics = simulation_.registry().model().numerics;
    if (writer)
      return writer->append(group.name, numerics.time_of(simulation_.steps_done() - steps_ago));
    const std::vector<std::span<double>> no_room(group.series.size());
    for (int level = 0; level < group.levels; ++level) group.read_level(level, no_room);
  }

  /// Closes the result. This asks nothing of other ranks.
  void finish(Status status, const std::string& failure) const {
    if (writer) writer->finish(status, failure);
  }

  std::unique_ptr<ResultWriter> writer;  ///< Only the first rank has one.
  bool owes_rows = false;                ///< An output's solve for the present state has failed.

 private:
  [[nodiscard]] bool is_due(const Output& output) const {
    const std::int64_t step = simulation_.steps_done();
    return output.when.includes(step - output.lag) || (output.includes_ends && step == 0);
  }

  void add_final(const Group& group) const {
    if (writer) return writer->add_final(group.name);
    for (const Variable& variable : group.constants) {
      if (variable.read) variable.read({});
    }
  }

  Simulation& simulation_;
  const std::vector<Output>& outputs_ = simulation_.registry().outputs();
};

class RecordedRun final : public Run {
 public:
  /// With a checkpoint it resumes. The result is touched only when all of that has been read.
  RecordedRun(std::unique_ptr<Simulation> simulation, const Device& device, Destination destination,
              ProgressCallback progress, const StateReader* checkpoint)
      : ranks_(*device.ranks),
        destination_(std::move(destination)),
        owned_(std::move(simulation)),
        progress_(std::move(progress)),
        saved_step_(restore(checkpoint)),
        recorder_(simulation_, device, destination_, checkpoint) {}

  bool start_step() override {
    guarded([&] {
      if (!std::exchange(has_begun_, true)) write_first_outputs();
      status_ = prepare_step();
      if (status_ == Status::running) return simulation_.stepper().start_step();
      finish(status_);
      wall_seconds_ = seconds_since(started_);
    });
    return status_ == Status::running;
  }

  void finish_step() override {
    guarded([&] {
      simulation_.stepper().finish_step();
      warning_ = tally_.count_step();
      if (!warning_.empty()) write_warnings();
      write_outputs();
    });
  }

  [[nodiscard]] RunSummary summary() const override {
    RunSummary summary = tally_.summary();
    summary.status = status_;
    summary.first_step = first_step_;
    summary.wall_seconds = wall_seconds_;
    if (recorder_.writer) summary.highest_elevation = recorder_.writer->highest_elevation();
    return summary;
  }

 private:
  /// Closes the result if `work` throws.
  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (const NumericalError& failure) {
      record_failure(failure, ranks_, [&] { finish(Status::failed, failure.what()); });
      throw;
    } catch (const std::exception& error) {
      salvage(error.what());
      throw;
    }
  }

  std::optional<std::int64_t> restore(const StateReader* checkpoint) {
    if (checkpoint == nullptr) return std::nullopt;
    simulation_.stepper().restore(*checkpoint);
    tally_.restore(*checkpoint);
    return simulation_.steps_done();
  }

  void write_first_outputs() {
    if (!saved_step_) return write_outputs();
    recorder_.catch_up();
    write_warnings();
  }

  /// Reports the progress, and takes a checkpoint if one is due. Returns whether the run goes on.
  Status prepare_step() {
    const CheckpointPlan& plan = model_.output.checkpoints;
    const Progress now{simulation_.steps_done(), simulation_.time(),
                       simulation_.diagnostics().iterations, warning_};
    const bool go_on = !progress_ || progress_(now);
    if (now.step >= model_.numerics.steps) return Status::complete;
    const bool is_due =
        plan.steps.includes(now.step) || seconds_since(saved_at_) >= plan.wall_seconds;
    // Signals and clocks differ among ranks.
    std::array wishes{go_on ? 0.0 : 1.0, is_due ? 1.0 : 0.0};
    ranks_.take_largest(wishes);
    if (wishes[0] > 0) return Status::interrupted;
    if (wishes[1] > 0) take_checkpoint();
    return Status::running;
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
    if (recorder_.writer && all != model_.warnings) recorder_.writer->write_warnings(all);
  }

  void take_checkpoint() {
    if (!model_.output.checkpoints.enabled || saved_step_ == simulation_.steps_done()) return;
    is_writing_ = true;
    save_run(model_, ranks_, destination_, recorder_.writer.get(), [&](StateWriter& writer) {
      simulation_.stepper().save(writer);
      writer.write_number(saved_debt, recorder_.owes_rows);
      tally_.save(writer);
    });
    is_writing_ = false;
    saved_step_ = simulation_.steps_done();
    saved_at_ = WallClock::now();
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
    write_warnings(tally_.summary().warnings);
    recorder_.finish(status, failure);
  }

  /// The device or the disk may be what failed, so little is asked of them, and nothing of other
  /// ranks.
  void salvage(const std::string& failure) {
    try {
      if (ranks_.is_alone() && (!is_writing_ || recorder_.owes_rows)) take_checkpoint();
    } catch (const std::exception&) {
      // The last checkpoint stands, and the first failure is the one to report.
    }
    recorder_.finish(Status::failed, failure);
  }

  Ranks& ranks_;
  Destination destination_;
  std::unique_ptr<Simulation> owned_;
  Simulation& simulation_ = *owned_;
  const Model& model_ = simulation_.registry().model();
  ProgressCallback progress_;
  Tally tally_{simulation_, model_};
  std::optional<std::int64_t> saved_step_;  ///< The step of the last checkpoint.
  Recorder recorder_;
  std::int64_t first_step_ = simulation_.steps_done();
  WallClock::time_point started_ = WallClock::now();
  WallClock::time_point saved_at_ = started_;
  double wall_seconds_ = 0;
  Status status_ = Status::running;
  std::string warning_;  ///< What the last step gave cause to warn of.
  bool has_begun_ = false;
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

std::unique_ptr<Run> Run::begin(const Model& model, const Device& device,
                                const Destination& destination, ProgressCallback progress,
                                const Features& extra) {
  Destination held = destination;
  device.ranks->on_first([&] {
    held = destination.locked();
    require_vacant(held);
    require_space(disk_forecast(model, extra), held);
  });
  auto simulation = std::make_unique<Simulation>(model, device, extra, Simulation::Start::later);
  try {
    simulation->stepper().begin();
  } catch (const NumericalError& failure) {
    // The result then holds just the surface that could not be solved for.
    record_failure(failure, *device.ranks, [&] {
      Recorder recorder(*simulation, device, held, nullptr);
      recorder.append(simulation->registry().outputs().front());
      recorder.finish(Status::failed, failure.what());
    });
    throw;
  }
  return std::make_unique<RecordedRun>(std::move(simulation), device, held, std::move(progress),
                                       nullptr);
}

std::unique_ptr<Run> Run::resume(const Model& model, const Device& device,
                                 const Destination& destination, ProgressCallback progress,
                                 const Features& extra) {
  Destination held = destination;
  std::unique_ptr<StateReader> checkpoint;
  device.ranks->on_first([&] {
    held = destination.locked();
    require_space(disk_forecast(model, extra), held);
  });
  device.ranks->together([&] { checkpoint = open_checkpoint(held); });
  return std::make_unique<RecordedRun>(std::make_unique<Simulation>(model, device, extra), device,
                                       held, std::move(progress), checkpoint.get());
}

}  // namespace undula
