#include "simulation/checkpoints.hpp"

#include <fmt/format.h>

#include <exception>
#include <sstream>
#include <system_error>

#include "kernels/ranks.hpp"
#include "store/checkpoint_file.hpp"
#include "store/result_writer.hpp"

namespace undula {
namespace {

/// Takes every plane, since other ranks are sending it, even if there is no file or that has
/// failed.
struct Collector final : StateWriter {
  Collector(const Ranks& ranks, StateWriter* target) : is_first(ranks.is_first()), file(target) {}

  void write(const std::string& name, const ArrayForm& form, const PlaneVisitor& fill) override {
    std::size_t begun = 0;
    std::size_t filled = 0;
    const auto fill_and_count = [&](std::size_t plane, std::span<std::byte> bytes) {
      ++begun;
      fill(plane, bytes);
      ++filled;
    };
    try {
      if (file != nullptr && !failure) file->write(name, form, fill_and_count);
    } catch (const std::exception&) {
      if (filled < begun) throw;  // The failure is not the file's.
      failure = std::current_exception();
    }
    std::vector<std::byte> waste(is_first && filled < form.planes() ? form.plane_bytes() : 0);
    for (; filled < form.planes(); ++filled) fill(filled, waste);
  }

  bool is_first;
  StateWriter* file;
  std::exception_ptr failure;
};

void save_position(StateWriter& writer, const ResultPosition& position) {
  std::string axes;
  for (const auto& [axis, rows] : position.rows) {
    axes += (axes.empty() ? "" : " ") + axis;
    writer.write_number("result/rows/" + axis, rows);
  }
  writer.write_text("result/axes", axes);
  writer.write_text("result/run_id", position.run_id);
  writer.write_number("result/highest_elevation", position.highest_elevation);
}

}  // namespace

void save_run(const Model& model, Ranks& ranks, const Destination& destination,
              ResultWriter* result, const StateSource& state) {
  enum class State { waits, is_under_way, is_through } progress = State::waits;
  const auto collect = [&](StateWriter* file) {
    Collector collector(ranks, file);
    progress = State::is_under_way;
    state(collector);
    progress = State::is_through;
    if (collector.failure) std::rethrow_exception(collector.failure);
  };
  std::exception_ptr failure;
  try {
    if (ranks.is_first()) {
      // The rows reach the disk first, so that no checkpoint counts on any that could be lost.
      const ResultPosition position = result->sync();
      write_checkpoint(destination, [&](StateWriter& file) {
        file.write_text("case", model.resolved_yaml);
        save_position(file, position);
        collect(&file);
      });
    }
  } catch (const EnvironmentError&) {
    if (progress == State::is_under_way) throw;
    failure = std::current_exception();
  }
  if (progress == State::waits) collect(nullptr);
  const Fault fault = ranks.attempt([&] {
    if (failure) std::rethrow_exception(failure);
  });
  if (fault.status != Fault::none) throw CheckpointNotWritten(fault.message);
}

ResultPosition saved_position(const StateReader& checkpoint) {
  ResultPosition position{.run_id = checkpoint.text("result/run_id"),
                          .highest_elevation = checkpoint.number("result/highest_elevation")};
  std::istringstream axes(checkpoint.text("result/axes"));
  for (std::string axis; axes >> axis;) {
    position.rows[axis] = checkpoint.number<std::uint64_t>("result/rows/" + axis);
  }
  return position;
}

EarlierRun find_earlier_run(const Destination& destination) {
  std::error_code ignored;
  if (!fs::exists(destination.path, ignored)) return {};
  const StoredRun stored = read_stored_run(destination);
  ResumedRun run{destination.path.string(), stored.case_yaml, 0, stored.depth};
  const bool has_checkpoint = fs::exists(checkpoint_path(destination), ignored);
  if (stored.status == Status::complete) {
    // Its checkpoint matters only if it is extended.
    run.steps_done = input::steps_of_stored_case(run);
    return {.run = run, .is_complete = true, .has_checkpoint = has_checkpoint};
  }
  // With no rows, a kill came just after --overwrite had replaced the result.
  if (!stored.time_reached || !has_checkpoint) return {.run = run};

  const std::unique_ptr<StateReader> checkpoint = open_checkpoint(destination);
  if (saved_position(*checkpoint).run_id == stored.run_id) {
    run.yaml = checkpoint->text("case");
    run.steps_done = checkpoint->number<std::int64_t>("state/step");
    return {.run = run, .has_checkpoint = true, .stored = stored};
  }
  throw InputError(
      fmt::format("cannot resume {}: {} belongs to another run. Put the right one in its place, or "
                  "start again with --overwrite",
                  run.name, checkpoint_path(destination).string()));
}

void spare_overrun(const EarlierRun& earlier, const Model& model) {
  if (!earlier.run || !earlier.stored.time_reached) return;
  const double reached = *earlier.stored.time_reached;
  const ResumedRun run{
      earlier.run->name, earlier.stored.case_yaml,
      std::llround((reached - model.numerics.start_time) / model.numerics.time_step)};
  if (run.steps_done <= earlier.run->steps_done) return;
  Model timing;
  timing.numerics = model.numerics;
  try {
    input::require_same_run(input::parse_stored_case({run.name, model.resolved_yaml}), run, timing);
  } catch (const InputError&) {
    throw InputError(fmt::format(
        "cannot resume {}: it has already reached t = {:g} s, and would lose some of what it has "
        "stored since its checkpoint. Move time.end, and an output's start or end, only between "
        "later times, or start again with --overwrite",
        run.name, reached));
  }
}

EarlierRun share(const EarlierRun& found, Ranks& ranks) {
  const ResumedRun run = found.run.value_or(ResumedRun{});
  std::array figures{found.run ? 1.0 : 0.0, found.is_complete ? 1.0 : 0.0,
                     found.has_checkpoint ? 1.0 : 0.0, static_cast<double>(run.steps_done),
                     static_cast<double>(run.depth.size())};
  ranks.merge(figures);
  if (figures[0] == 0) return {};
  std::vector<double> depth = run.depth;
  depth.resize(static_cast<std::size_t>(figures[4]));
  ranks.merge(depth);
  return {ResumedRun{ranks.broadcast(run.name), ranks.broadcast(run.yaml),
                     static_cast<std::int64_t>(figures[3]), std::move(depth)},
          figures[1] != 0, figures[2] != 0, found.stored};
}

std::optional<double> time_of_checkpoint(const Destination& destination) {
  try {
    return open_checkpoint(destination)->number("state/time");
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace undula
