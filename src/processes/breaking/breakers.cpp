#include "processes/breaking/breakers.hpp"

#include <algorithm>
#include <cmath>

#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"

namespace undula {
namespace {

/// The most passes of mixing in a step. Only a surface that has blown up asks for more, and its
/// solve is about to fail.
constexpr double most_passes = 2000;

constexpr const char* saved_length = "state/mixing_length";

Links links_of(const Grid& grid, Openings openings) {
  const double dx = grid.x.even_spacing();
  const double dy = grid.is_flume() ? dx : grid.y.even_spacing();
  return {.openings = openings,
          .row = layout_of(grid).row,
          .spacing = {dx, dy},
          .weight = {1 / (dx * dx), grid.is_flume() ? 0 : 1 / (dy * dy)}};
}

/// Gives 1 at the nodes where waves may start to break. They may not in the outer quarter of a
/// zone, where the surface is steep only because it must meet the wall squarely.
std::vector<double> where_allowed(const Axis& axis, const Zone& lower, const Zone& upper) {
  const auto covers = [&](const Zone& zone, int from_wall) {
    return zone.type != Zone::Type::none && from_wall * axis.even_spacing() < zone.width / 4;
  };
  std::vector<double> allowed(axis.n);
  for (int i = 0; i < axis.n; ++i) {
    allowed[i] = covers(lower, i) || covers(upper, axis.n - 1 - i) ? 0 : 1;
  }
  return allowed;
}

}  // namespace

Breakers::Breakers(Executor& executor, const Model& model, Openings openings)
    : executor_(executor),
      layout_(layout_of(model.site->grid)),
      halo_(halo_of(model.site->grid)),
      time_step_(model.numerics.time_step),
      allowed_x_(axis_table(executor, where_allowed(model.site->grid.x, model.site->zone(west),
                                                    model.site->zone(east)))),
      allowed_y_(axis_table(executor, where_allowed(model.site->grid.y, model.site->zone(south),
                                                    model.site->zone(north)))),
      onset_{.gravity = model.site->gravity,
             .dx = model.site->grid.x.even_spacing(),
             .dy = model.site->grid.is_flume() ? 0 : model.site->grid.y.even_spacing(),
             .allowed_x = allowed_x_.data(),
             .allowed_y = allowed_y_.data()},
      links_(links_of(model.site->grid, openings)) {}

std::size_t Breakers::bytes(const Layout& layout) {
  return Field<double>::bytes(layout, 3) + sizeof(double);
}

void Breakers::allocate() {
  for (Field<double>& length : lengths_) length = {executor_, layout_};
  viscosity_ = {executor_, layout_};
  fastest_ = {executor_, 1};
}

template <class Real>
void Breakers::dissipate(std::int64_t n, const SurfaceFlow<Real>& flow, SurfaceFields state,
                         SurfaceFields scratch) {
  if (fastest_.size() == 0) allocate();
  const Field<double>& length = lengths_.at((n + 1) % 2);
  executor_.for_each_node({layout_, 1}, GrowBreakers<Real>{.flow = flow,
                                                           .onset = onset_,
                                                           .time_step = time_step_,
                                                           .before = lengths_.at(n % 2).data(),
                                                           .after = scratch.eta});
  executor_.exchange<double>({layout_, 1}, {scratch.eta});
  spread(scratch, length);
  executor_.for_each_node({layout_, 1}, EddyViscosity<Real>{.gravity = onset_.gravity,
                                                            .inverse_d = flow.geometry.inverse_d,
                                                            .mixing_length = length.data(),
                                                            .viscosity = viscosity_.data()});
  executor_.exchange<double>({layout_, 1}, {viscosity_.data()});
  rate_ = mixing_rate();
  if (rate_ > 0) mix(state, scratch);
}

/// Spreads the breakers by three nodes, which outruns any front at a step that RK4 can take.
void Breakers::spread(SurfaceFields scratch, const Field<double>& result) {
  const std::array fields{scratch.eta, scratch.phi, scratch.eta, result.data()};
  for (std::size_t pass = 1; pass < fields.size(); ++pass) {
    executor_.for_each_node(
        {layout_, 1},
        SpreadBreakers{.links = links_, .from = fields.at(pass - 1), .to = fields.at(pass)});
    executor_.exchange<double>({layout_, 1}, {fields.at(pass)});
  }
}

double Breakers::mixing_rate() {
  executor_.queue().clear(fastest_.data(), sizeof(double));
  executor_.for_each_node({layout_}, MixingRate{.links = links_, .viscosity = viscosity_.data()},
                          fastest_.data());
  return executor_.ranks().largest(fastest_.download().front());
}

/// A pass moves no node more than halfway to its neighbours' mean, so nothing overshoots.
void Breakers::mix(SurfaceFields state, SurfaceFields scratch) {
  const double time = std::min(time_step_, most_passes / 2 / rate_);
  const int pairs = std::max(1, static_cast<int>(std::ceil(std::min(rate_ * time, most_passes))));
  Mix pass{.links = links_,
           .viscosity = viscosity_.data(),
           .duration = time / (2 * pairs),
           .from = state,
           .to = scratch};
  for (int done = 0; done < 2 * pairs; ++done) {
    executor_.for_each_node({layout_, halo_}, pass);
    executor_.exchange<double>({layout_, halo_}, {pass.to.eta}, {pass.to.phi});
    std::swap(pass.from, pass.to);
  }
}

void Breakers::accept(std::int64_t n) {
  mixing_length_ = rate_ > 0 ? lengths_.at((n + 1) % 2).data() : nullptr;
  if (mixing_length_ != nullptr) return;
  // The next breaker may start on a step of either parity.
  for (Field<double>& length : lengths_) length.clear();
}

void Breakers::save(StateWriter& writer, std::int64_t n) const {
  if (mixing_length_ != nullptr) save_field(writer, saved_length, lengths_.at(n % 2), layout_);
}

void Breakers::restore(const StateReader& reader, std::int64_t n) {
  if (!reader.has(saved_length)) return;
  allocate();
  restore_field(reader, saved_length, lengths_.at(n % 2), layout_);
  mixing_length_ = lengths_.at(n % 2).data();
}

template void Breakers::dissipate(std::int64_t, const SurfaceFlow<float>&, SurfaceFields,
                                  SurfaceFields);
template void Breakers::dissipate(std::int64_t, const SurfaceFlow<double>&, SurfaceFields,
                                  SurfaceFields);

}  // namespace undula
