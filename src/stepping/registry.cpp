#include "stepping/registry.hpp"

#include <algorithm>

#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "stepping/stepper.hpp"
#include "stepping/wetness.hpp"

namespace undula {

Registry::Registry(const Model& model)
    : model_(model),
      layout_(layout_of(model.site->grid)),
      is_single_precision_(single_precision_suffices(
          model.site->grid, std::ranges::max(model.site->depth), model.numerics.solver)) {
  evolving_field({"state/eta"});
  evolving_field({"state/phi"});
  if (model.site->walls) wetness_ = &field({.planes = wetness_planes});
}

Field<double>& Registry::field(const FieldRecord& record) {
  Field<double>& field = fields_.emplace_back();
  add_to_allocate(field, record.planes);
  add_to_save({record, [&field](int /*slot*/) -> Field<double>& { return field; }});
  return field;
}

EvolvingField& Registry::evolving_field(const FieldRecord& record) {
  EvolvingField& field = evolving_.emplace_back();
  for (Field<double>& copy : field.copies) add_to_allocate(copy, 1);
  if (evolving_.size() > 2) add_to_allocate(field.rate, 1);
  add_to_save({record, [&field](int slot) -> Field<double>& { return field.copies.at(slot); }});
  return field;
}

void Registry::add_to_allocate(Field<double>& field, int planes) {
  to_allocate_.emplace_back(&field, planes);
  cost_.on_device += Field<double>::bytes(layout_, planes);
}

void Registry::add_to_save(const Declared& field) {
  if (field.record.saved_as == nullptr) return;
  to_save_.push_back(field);
  cost_.saved_per_column += field.record.planes * sizeof(double);
}

void Registry::reserve(const Cost& cost) {
  cost_.on_device += cost.on_device;
  cost_.saved_per_column += cost.saved_per_column;
  for (const auto& [occasion, bytes] : cost.later) {
    const auto same = std::ranges::find(cost_.later, occasion, [](auto& one) { return one.first; });
    if (same == cost_.later.end()) {
      cost_.later.emplace_back(occasion, bytes);
    } else {
      same->second += bytes;
    }
  }
}

Variable Registry::variable_of(const Map& map, const Patch& patch) const {
  const auto read = [this, values = map.values, patch](std::span<double> room) {
    gather_field(context_->executor, region_of(layout_, patch), values(context_->stepper.present()),
                 room);
  };
  return {map.quantity, dimensions_of(patch), field_storage(model_), read};
}

Openings Registry::allocate(Executor& executor) {
  for (const auto& [field, planes] : to_allocate_) *field = {executor, layout_, planes};
  return wetness_ != nullptr ? fill_wetness(executor, *model_.site, *wetness_) : Openings{};
}

void Registry::make_processes(Context& context) {
  context_ = &context;
  for (const auto& make : makers_) context.processes.push_back(make(context));
}

void Registry::save(StateWriter& writer, const Stage& state) const {
  for (const auto& [record, in_slot] : to_save_) {
    save_field(writer, record.saved_as, in_slot(state.slot), layout_);
  }
  for (const auto& process : context_->processes) process->save(writer, state);
}

void Registry::restore(const StateReader& reader, const Stage& state) {
  for (const auto& [record, in_slot] : to_save_) {
    Field<double>& field = in_slot(state.slot);
    if (record.if_absent && !reader.has(record.saved_as)) {
      const std::vector values(model_.site->grid.columns(), *record.if_absent);
      for (int plane = 0; plane < record.planes; ++plane) field.upload(values, plane);
    } else {
      restore_field(reader, record.saved_as, field, layout_);
    }
  }
  for (const auto& process : context_->processes) process->restore(reader, state);
}

}  // namespace undula
