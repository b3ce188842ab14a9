#include "stepping/registry.hpp"

#include <algorithm>

#include "grid/saved_field.hpp"
#include "grid/split.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"
#include "stepping/initial_fields.hpp"
#include "stepping/stepper.hpp"

namespace undula {

namespace {

/// The depth in metres that sets how much a solve's rounding shows. A step in the bed magnifies it.
double rounded_depth(const Model& model) {
  const Site& site = *model.site;
  const double deepest = std::ranges::max(site.depth);
  if (!site.has_shallows()) return deepest;
  // Water that is let go from behind a dam stands far above its level at rest.
  const double raised = model.sea.initial_eta.empty() ? 0 : height_of_motion(site, model.sea);
  return (deepest + raised) * std::max(1.0, steepest_bed(site, raised) / 5);
}

}  // namespace

Registry::Registry(const Model& model)
    : model_(model),
      layout_(layout_of(model.site->grid)),
      is_single_precision_(single_precision_suffices(model.site->grid, rounded_depth(model),
                                                     model.numerics.solver)) {
  evolving_field({"state/eta"});
  evolving_field({"state/phi"});
  if (model.site->has_shallows()) {
    vortical_[0] = &evolving_field({"state/vortical_x", 0});
    if (!model.site->grid.is_flume()) vortical_[1] = &evolving_field({"state/vortical_y", 0});
  }
  if (model.site->walls) wetness_ = &field({.planes = wetness_planes});
}

Field<double>& Registry::field(const FieldRecord& record) {
  Field<double>& field = fields_.emplace_back();
  add_field(record, {&field, 1});
  return field;
}

EvolvingField& Registry::evolving_field(const FieldRecord& record) {
  EvolvingField& field = evolving_.emplace_back();
  add_field(record, field.copies);
  if (evolving_.size() > 2) add_field({}, {&field.rate, 1});
  return field;
}

std::array<double*, 2> Registry::vortical(int slot) const {
  const auto copy = [&](const EvolvingField* field) {
    return field != nullptr ? field->copies.at(slot).data() : nullptr;
  };
  return {copy(vortical_[0]), copy(vortical_[1])};
}

void Registry::add_field(const FieldRecord& record, std::span<Field<double>> copies) {
  declared_.push_back({record, copies});
  cost_.on_device += copies.size() * Field<double>::bytes(layout_, record.planes);
  if (record.saved_as != nullptr) cost_.saved_per_column += record.planes * sizeof(double);
}

void Registry::reserve(const Cost& cost) {
  cost_.on_device += cost.on_device;
  cost_.saved_per_column += cost.saved_per_column;
  for (const auto& [occasion, bytes] : cost.later) cost_.later[occasion] += bytes;
}

/// Between steps, eta's copy for the stages is free.
const double* Registry::blanked(const double* values, const WetTest& wet, const double* eta) const {
  if (wet.depth == nullptr) return values;
  double* spare = evolving_.front().copies.back().data();
  context_->executor.for_each_node({layout_},
                                   BlankDry{.wet = wet, .eta = eta, .from = values, .to = spare});
  return spare;
}

Variable Registry::variable_of(const Map& map, const Patch& patch) const {
  const auto read = [this, map, patch](std::span<double> room) {
    const Region region = region_of(layout_, patch);
    const Region own = region.own();
    const Stage state = context_->stepper.present();
    const double* values = map.values(state);
    const double* first =
        (map.is_of_water ? blanked(values, wet_test(), state.surface.eta) : values) +
        layout_.offset(own.i0, own.j0);
    const std::size_t pitch = std::max(layout_.row, layout_.x.count());
    gather(context_->executor, region, {first, pitch, sizeof(double)}, room.data());
  };
  return {map.quantity, dimensions_of(patch), field_storage(model_), read};
}

Openings Registry::allocate(Executor& executor) {
  for (const auto& [record, copies] : declared_) {
    for (Field<double>& copy : copies) copy = {executor, layout_, record.planes};
  }
  return wetness_ != nullptr ? fill_wetness(*model_.site, *wetness_) : Openings{};
}

void Registry::make_processes(Context& context) {
  context_ = &context;
  for (const auto& make : makers_) context.processes.push_back(make(context));
}

void Registry::save(StateWriter& writer, const Stage& state) const {
  for (const auto& [record, copies] : declared_) {
    if (record.saved_as == nullptr) continue;
    save_field(writer, record.saved_as, copies[state.slot % copies.size()], layout_);
  }
  for (const auto& process : context_->processes) process->save(writer, state);
}

void Registry::restore(const StateReader& reader, const Stage& state) {
  for (const auto& [record, copies] : declared_) {
    if (record.saved_as == nullptr) continue;
    Field<double>& field = copies[state.slot % copies.size()];
    if (record.if_absent && !reader.has(record.saved_as)) {
      const std::vector values(model_.site->grid.columns(), *record.if_absent);
      for (int plane = 0; plane < record.planes; ++plane) field.upload(values, plane);
    } else {
      restore_field(reader, record.saved_as, field, layout_);
    }
  }
  for (const auto& process : context_->processes) process->restore(reader, state);
}

Variable names_of(const std::vector<NamedLine>& lines, const char* dimension) {
  Variable names{{"name", "name"}, {{dimension, lines.size()}}};
  for (const NamedLine& line : lines) names.labels.push_back(line.name);
  return names;
}

Variable depth_variable(const Model& model, const Patch& patch) {
  const auto read = [site = model.site, patch](std::span<double> room) {
    std::ranges::copy(values_on(patch, site->grid, site->depth), room.begin());
  };
  return {{"depth", "still-water depth", "m", "sea_floor_depth_below_mean_sea_level"},
          dimensions_of(patch),
          field_storage(model),
          read};
}

std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Point>& points) {
  std::vector<double> x;
  std::vector<double> y;
  for (const Point point : points) {
    const auto [east, north] = grid.frame.to_map({point.x, point.y});
    x.push_back(east);
    y.push_back(north);
  }
  return {list_of(quantities::x, dimension, x), list_of(quantities::y, dimension, y)};
}

std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Gauge>& places) {
  std::vector<Point> points;
  Variable names{{"name", "name"}, {{dimension, places.size()}}};
  for (const Gauge& place : places) {
    points.push_back({place.x, place.y});
    names.labels.push_back(place.name);
  }
  std::vector<Variable> variables = place_variables(grid, dimension, points);
  variables.push_back(std::move(names));
  return variables;
}

}  // namespace undula
