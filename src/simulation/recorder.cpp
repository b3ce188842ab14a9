#include "simulation/recorder.hpp"

#include "simulation/result_layout.hpp"
#include "stepping/registry.hpp"

namespace undula {
namespace {

/// A kill can lose the rows of this much wall time.
constexpr std::chrono::seconds flush_interval{2};

constexpr const char* saved_debt = "result/owes_kinematics";

}  // namespace

void Recorder::open(const Destination& destination, const std::string& device,
                    const std::optional<ResultPosition>& position) {
  const Registry& registry = simulation_.registry();
  Ranks& ranks = simulation_.executor().ranks();
  ranks.together([] {});  // No file is touched before all ranks are ready to run.
  ranks.on_first([&] {
    writer_ = std::make_unique<ResultWriter>(destination, header_of(registry.model(), device),
                                             result_groups(registry), position);
  });
}

bool Recorder::is_due(const Output& output) const {
  const std::int64_t step = simulation_.steps_done();
  return output.when.includes(step) || (output.includes_ends && step == 0);
}

void Recorder::record() {
  bool needs_solve = false;
  for (const Output& output : simulation_.registry().outputs()) {
    if (!is_due(output)) continue;
    if (output.gather) output.gather();
    needs_solve = needs_solve || output.solve;
    if (!output.solve && !output.group.series.empty()) append(output);
  }
  owes_rows_ = needs_solve;
  catch_up();
  if (writer_) writer_->flush_every(flush_interval);
}

void Recorder::catch_up() {
  if (!owes_rows_) return;
  const std::vector<Output>& outputs = simulation_.registry().outputs();
  for (const Output& output : outputs) {
    if (output.solve && is_due(output)) output.solve();
  }
  owes_rows_ = false;
  for (const Output& output : outputs) {
    if (output.solve && is_due(output)) append(output);
  }
}

void Recorder::record_end() {
  for (const Output& output : simulation_.registry().outputs()) {
    if (output.includes_ends && !is_due(output)) append(output);
    if (!output.group.is_final) continue;
    if (writer_) {
      writer_->add_final(output.group.name);
    } else {
      for (const Variable& variable : output.group.constants) {
        if (variable.read) variable.read({});
      }
    }
  }
}

void Recorder::append(const Output& output) {
  const Group& group = output.group;
  if (writer_) return writer_->append(group.name, simulation_.time());
  const std::vector<std::span<double>> no_room(group.series.size());
  for (int level = 0; level < group.levels; ++level) group.read_level(level, no_room);
}

void Recorder::finish(Status status, const std::string& failure) {
  if (writer_) writer_->finish(status, failure);
}

void Recorder::save(StateWriter& writer) const {
  writer.write_number(saved_debt, owes_rows_);
}

void Recorder::restore(const StateReader& reader) {
  owes_rows_ = reader.number<bool>(saved_debt);
}

}  // namespace undula
