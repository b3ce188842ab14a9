#include "processes/zones/second_order.hpp"

#include "base/numbers.hpp"
#include "grid/split.hpp"
#include "kernels/elementary.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;

/// The sources lie as a Gaussian across the zone, whose middle is so many deviations inside it.
constexpr double reach = 3;

/// That deviation in metres.
double spread_of(const Site& site, Side side) {
  const Axis& across = axis_across(site.grid, side);
  const int nodes = site.zone(side).nodes(site.grid, side);
  return std::max(0.8 * across.spacing(is_lower(side) ? nodes : across.n - 1 - nodes),
                  site.zone(side).width / 80);
}

/// The coordinate of the Gaussian's middle.
double middle_of(const Site& site, Side side) {
  const Axis& across = axis_across(site.grid, side);
  const double from_wall = site.zone(side).width - reach * spread_of(site, side);
  return is_lower(side) ? across.lower + from_wall : across.upper - from_wall;
}

/// A free wave forgets what lies u from a zone's inner edge by exp(-u^4), with u in a unit that
/// depends on the wave. Returns the Fourier transform of the slope of that curve.
Complex zone_memory(double wavenumber) {
  constexpr int per_unit = 20;
  static const auto table = [] {
    std::array<Complex, std::size_t{16} * per_unit> values{};  // It is under 0.1% beyond.
    constexpr double slice = 0.01;
    for (int n = 0; n * slice < 2; ++n) {
      const Complex turn = std::polar(1.0, -(n + 0.5) * slice / per_unit);
      Complex term = std::exp(-std::pow(n * slice, 4)) - std::exp(-std::pow((n + 1) * slice, 4));
      for (Complex& value : values) value += std::exchange(term, term * turn);
    }
    return values;
  }();
  const double place = std::abs(wavenumber) * per_unit;
  if (!(place < static_cast<double>(table.size() - 1))) return 0;
  const auto below = static_cast<std::size_t>(place);
  const Complex value =
      table[below] + (place - static_cast<double>(below)) * (table[below + 1] - table[below]);
  return wavenumber < 0 ? std::conj(value) : value;
}

auto response_of(const Site& site, Side side, double wall_rate) {
  return [=, spread = spread_of(site, side), width = site.zone(side).width, gravity = site.gravity](
             const BoundWave& bound, const SentWave& free) -> std::array<Complex, 2> {
    const double along = ends_x(side) ? bound.k.y : bound.k.x;
    if (!(std::abs(along) < free.k)) return {};
    const double across = std::sqrt(free.k * free.k - along * along);
    const double inward = inward_part(bound.k, side);
    const double decay = wall_rate * width * across / (4 * free.k * free.speed);
    const double unit = width / std::sqrt(std::sqrt(std::max(decay, 1.5)));
    const Complex kept = zone_memory((inward - across) * unit);
    if (kept == 0.0) return {};
    const double forward =
        (bound.eta * across + free.omega / gravity * bound.phi * inward) / free.k;
    const double unsmeared = std::exp(std::pow(spread * across, 2) / 2);
    return {free.speed * forward * unsmeared * kept *
            std::polar(1.0, (inward - across) * reach * spread)};
  };
}

/// The theory holds where the depth is about the sea's own. Along a lateral side the waves' phases
/// go astray as soon as the bed slopes.
PairSignal signal_for(Context& context, Side side, const Sea& sea, double wall_rate,
                      const Region& own) {
  const Site& site = *context.model.site;
  const bool is_lateral = IncidentAlong::of(context.model, side).has_value();
  const double middle = middle_of(site, side);
  const auto line = static_cast<int>(std::lround(axis_across(site.grid, side).place_of(middle)));
  const double shortest = 1.5 / spread_of(site, side);
  PairRequest request{.highest_omega = std::min(angular_frequency(shortest, sea.depth, sea.gravity),
                                                3.5 * omega_below(sea, 0.5)),
                      .response = response_of(site, side, wall_rate)};
  std::vector<Complex> shares;
  for (int place = ends_x(side) ? own.j0 : own.i0; place < (ends_x(side) ? own.j1 : own.i1);
       ++place) {
    const double along = axis_along(site.grid, side).node(place);
    request.places.push_back(ends_x(side) ? Point{middle, along} : Point{along, middle});
    const double depth =
        site.depth[ends_x(side) ? site.grid.index(line, place) : site.grid.index(place, line)];
    const double miss = std::abs(depth / sea.depth - 1);
    shares.emplace_back(1 - (is_lateral ? ramp(miss, 0.02, 0.1) : ramp(miss, 0.3, 0.6)));
  }
  request.factors = [&](const Component& /*wave*/) { return shares; };
  return std::move(pair_signals(context.executor, sea, request).front());
}

}  // namespace

std::vector<Sea> SecondOrderSources::seas_for(const Model& model, Side side) {
  const Site& site = *model.site;
  std::vector<Sea> seas;
  if (!site.zone(side).generates() || site.zone(side).width < 2 * reach * spread_of(site, side))
    return seas;
  const std::vector<Sea> made = model.sea.made_seas();
  for (const WaveSource& source : model.sea.sources) {
    const bool comes_in =
        source.side == side || (source.side && inward_part(source.direction, side) > 0.2);
    if (!source.sea || !comes_in) continue;
    Sea sea = IrregularWaves{{made[*source.sea]}}.carried_by(site.grid).seas[0];
    if (sea.has_bound_waves()) seas.push_back(std::move(sea));
  }
  return seas;
}

Region SecondOrderSources::nodes(const Site& site, Side side) {
  const Axis& across = axis_across(site.grid, side);
  const double width = site.zone(side).width;
  const double cells =
      across.cells_within(is_lower(side), width) -
      across.cells_within(is_lower(side), width - 2 * reach * spread_of(site, side));
  const int lines = static_cast<int>(std::ceil(cells - 1e-9));
  Region strip = strip_along(site.grid, side, site.zone(side).nodes(site.grid, side));
  int& first = ends_x(side) ? strip.i0 : strip.j0;
  int& last = ends_x(side) ? strip.i1 : strip.j1;
  (is_lower(side) ? first : last) =
      std::clamp(is_lower(side) ? last - lines : first + lines, first, last);
  return strip;
}

SecondOrderSources::SecondOrderSources(Context& context, Side side, const Sea& sea,
                                       double wall_rate, const double* wet)
    : executor_(context.executor),
      kernel_{.nodes = nodes(*context.model.site, side).own(),
              .crosses_x = ends_x(side),
              .wet = wet,
              .rise = context.strip_rates.at(ends_x(side) ? 0 : 1).eta},
      strength_(context, signal_for(context, side, sea, wall_rate, kernel_.nodes),
                ends_x(side) ? kernel_.nodes.j0 : kernel_.nodes.i0) {
  const Site& site = *context.model.site;
  const Axis& across = axis_across(site.grid, side);
  const double spread = spread_of(site, side);
  std::vector<double> weights(across.n);
  for (int n = 0; n < across.n; ++n) {
    weights[n] = std::exp(-std::pow((across.node(n) - middle_of(site, side)) / spread, 2) / 2) /
                 (spread * std::sqrt(two_pi));
  }
  weights_ = {executor_, weights};
  kernel_.weights = weights_.data();
}

void SecondOrderSources::add(const Stage& stage, const ZoneLevel* level) {
  kernel_.strength = strength_.waves(stage.half_steps);
  kernel_.level = level;
  executor_.for_each_index(static_cast<int>(kernel_.nodes.count()), kernel_);
}

}  // namespace undula
