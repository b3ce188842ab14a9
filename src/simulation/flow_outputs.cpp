#include "simulation/flow_outputs.hpp"

#include "flow/kinematics.hpp"
#include "flow/statistics.hpp"
#include "grid/saved_state.hpp"
#include "output/result_sink.hpp"
#include "simulation/simulation.hpp"
#include "surface/stepper.hpp"

namespace undula {
namespace {

bool needs_kinematics(const OutputPlan& plan) {
  return plan.kinematics_times.count() > 0 || plan.volume_times.count() > 0;
}

FlowSites sites_of(const OutputPlan& plan) {
  FlowSites sites{.volume = plan.volume};
  for (const Gauge& point : plan.points) sites.points.push_back({point.x, point.y, point.z});
  for (const Gauge& column : plan.columns) sites.columns.push_back({column.x, column.y});
  return sites;
}

}  // namespace

FlowOutputs::FlowOutputs(const Model& setup, Simulation& simulation)
    : setup_(setup), plan_(setup.output), simulation_(simulation) {
  if (plan_.statistics.count() > 0) {
    statistics_ = std::make_unique<Statistics>(simulation.executor(), setup.site->grid);
  }
  if (needs_kinematics(plan_)) {
    kinematics_ = Kinematics::make(simulation.executor(), setup, sites_of(plan_));
  }
}

FlowOutputs::~FlowOutputs() = default;

MemoryNeed FlowOutputs::memory(const Model& setup) {
  const OutputPlan& plan = setup.output;
  MemoryNeed need;
  if (needs_kinematics(plan)) need = Kinematics::memory(setup, sites_of(plan));
  if (plan.statistics.count() > 0) need.always += Statistics::bytes(setup.site->grid);
  return need;
}

std::size_t FlowOutputs::saved_bytes_per_column(const Model& setup) {
  return (needs_kinematics(setup.output) ? Kinematics::saved_bytes_per_column(setup) : 0) +
         (setup.output.statistics.count() > 0 ? Statistics::saved_bytes_per_column() : 0);
}

void FlowOutputs::observe(ResultSink& writer) {
  const std::int64_t step = simulation_.steps_done();
  if (plan_.statistics.includes(step)) statistics_->gather(simulation_.stepper().solved_flow());
  owes_kinematics_ = plan_.kinematics_times.includes(step) || plan_.volume_times.includes(step);
  catch_up(writer);
}

void FlowOutputs::catch_up(ResultSink& writer) {
  if (!owes_kinematics_) return;
  const std::int64_t step = simulation_.steps_done();
  const bool sites_are_due = plan_.kinematics_times.includes(step);
  const bool volume_is_due = plan_.volume_times.includes(step);
  const double time = simulation_.time();
  kinematics_->solve(simulation_.stepper().solved_flow(), time);
  owes_kinematics_ = false;
  const MapFrame& frame = setup_.site->grid.frame;
  const auto write = [&](FlowGroup group, void (Kinematics::*read)(Kinematics::Row)) {
    writer.write_flow(group, time, [&](Kinematics::Row row) {
      (*kinematics_.*read)(row);
      turn_to_map(frame, row, {0, 3, 6});
    });
  };
  if (sites_are_due && !plan_.points.empty()) write(FlowGroup::points, &Kinematics::read_points);
  if (sites_are_due && !plan_.columns.empty()) write(FlowGroup::columns, &Kinematics::read_columns);
  if (!volume_is_due) return;
  writer.write_volume(time, setup_.site->grid.nz, [&](int level, Kinematics::Row row) {
    kinematics_->read_volume(level, row);
    turn_to_map(frame, row, {1});
  });
}

void FlowOutputs::finish(ResultSink& writer) const {
  if (statistics_) writer.write_statistics(setup_, statistics_->maps());
}

void FlowOutputs::save(StateWriter& writer) const {
  if (statistics_) statistics_->save(writer);
  writer.write_number("result/owes_kinematics", owes_kinematics_);
  // A solve that failed has left no guess.
  if (kinematics_ && !owes_kinematics_) kinematics_->save(writer);
}

void FlowOutputs::restore(const StateReader& reader) {
  if (statistics_) statistics_->restore(reader);
  owes_kinematics_ = reader.number<bool>("result/owes_kinematics");
  if (kinematics_) kinematics_->restore(reader);
}

}  // namespace undula
