#include "processes/wall_flows/wall_filter.hpp"

#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"

namespace undula {
namespace {

/// Depths and spacings within these shares of each other, and reflections within this much, share a
/// design.
constexpr double depth_step = 0.02;
constexpr double spacing_step = 0.1;
constexpr double reflection_step = 0.005;
/// So do walls that lie within this many cells of the same distance behind their nodes.
constexpr double offset_step = 0.2;

/// A wall is fitted to the band of all the trains. With none, its level follows only a tide.
AbsorberRequest request_for(const Model& model) {
  AbsorberRequest request{.band = {HUGE_VAL, 0}};
  for (const WaveSource& source : model.sea.sources) {
    if (source.kind == WaveSource::Kind::solitary) continue;
    const double peak = source.wave.omega;
    request.peaks.push_back(peak);
    request.band = {std::min(request.band.low, 0.65 * peak),
                    std::max({request.band.high, 2.1 * peak, source.short_omega})};
  }
  const Site& site = *model.site;
  // A paddle's stroke is limited. This one reflects 5% of the waves of ten periods.
  if (site.has_side<Paddle>()) request.periods_to_fill = 16;
  const double length = std::hypot(site.grid.x.length(), site.grid.y.length());
  if (model.sea.tide) request.lag = length / std::sqrt(site.gravity * depth_overall(site).mean);
  return request;
}

WallFilter filter_of_impedance(const Impedance& wall) {
  WallFilter filter{1 / wall.direct, wall.filling};
  for (int n = 0; n < WallFilter::states; ++n) {
    filter.poles.at(n) = {wall.poles.at(n).real(), wall.poles.at(n).imag()};
    filter.residues.at(n) = {wall.residues.at(n).real(), wall.residues.at(n).imag()};
    // A state that is not used must not grow.
    if (wall.poles.at(n) == 0.0) filter.poles.at(n)[0] = wall.poles.back().real();
  }
  return filter;
}

}  // namespace

WaterAtWall water_at_paddle(const Model& model, Side side, double depth) {
  const Axis& across = axis_across(model.site->grid, side);
  const std::vector<double> shares = filter_shares(model, across);
  return {depth, across.spacing_at_end(is_lower(side)), model.site->gravity, model.site->grid.order,
          (is_lower(side) ? shares.front() : shares.back()) / model.numerics.time_step};
}

template <class Real>
WallFilters<Real>::WallFilters(const Model& model, const ColumnBasis& basis)
    : model_(model),
      basis_(basis),
      request_(request_for(model)),
      deepest_(std::ranges::max(model.site->depth)) {}

template <class Real>
int WallFilters<Real>::design_for(const AbsorbingNode& node, double depth) {
  // Differences fall from the grid's order to the second beside a wall, and act as the fourth.
  constexpr int order = 4;
  // They and the filter there take a little of short waves. This is fitted to seas in four depths.
  constexpr double excess = 0.24;
  const Site& site = *model_.site;
  const auto [i, j] = site.walls->graph().cell(node.id);
  const double finest = site.grid.least_spacing();
  const long coarseness =
      std::lround(std::log(site.grid.least_spacing(i, j) / finest) / spacing_step);
  const double spacing = finest * std::exp(static_cast<double>(coarseness) * spacing_step);
  const std::optional<int> side = site.walls->paddle_at(node.id);
  const long paddle = side.value_or(-1);
  // The filter spares a wall that passes waves, since an error there would be met twice.
  const bool is_spared = !node.across.empty();
  const long offset =
      is_spared ? std::lround(std::min(node.to_wall.length() / spacing, 1.0) / offset_step) : -1;
  const std::array key{std::lround(std::log(depth / deepest_) / depth_step),
                       std::lround(node.reflection / reflection_step),
                       std::lround(node.of_long_waves / reflection_step),
                       paddle,
                       coarseness,
                       offset};
  const auto [entry, is_new] = known_.try_emplace(key, static_cast<int>(designs_.size()));
  if (is_new) {
    request_.reflection = static_cast<double>(key[1]) * reflection_step;
    request_.of_long_waves = static_cast<double>(key[2]) * reflection_step;
    const double own = deepest_ * std::exp(static_cast<double>(key[0]) * depth_step);
    const Absorber absorber = design_absorber(
        basis_,
        !side ? WaterAtWall{own, spacing, site.gravity, order, 0, is_spared ? 0 : excess,
                            is_spared ? static_cast<double>(offset) * offset_step : 0}
              : water_at_paddle(model_, static_cast<Side>(*side), own),
        request_);
    designs_.push_back(
        {own,
         absorber.drain,
         {absorber.sent / absorber.impedance.direct, absorber.reading},
         {basis_.project(absorber.profile), basis_.project_lifted(absorber.profile)}});
    filters_.push_back(filter_of_impedance(absorber.impedance));
  }
  return entry->second;
}

template <class Real>
PeakResponse WallFilters<Real>::response(const AbsorbingNode& node, double depth) {
  const int design = design_for(node, depth);
  return designs_[design].response;
}

template <class Real>
void WallFilters<Real>::add(const AbsorbingNode& node, double depth) {
  const int number = filter_of_.emplace_back(design_for(node, depth));
  const auto [i, j] = model_.site->walls->graph().cell(node.id);
  const double spacing = model_.site->grid.least_spacing(i, j);
  // The outflow is held to what RK4 can follow, which a node with walls on several sides may
  // exceed.
  const Design& design = designs_[number];
  const double fastest = 2 / model_.numerics.time_step / (1 + node.to_wall.length() / spacing);
  const double gain = node.exposure * filters_[number].admittance * std::sqrt(design.depth / depth);
  gains_.push_back(std::min(gain, fastest / design.drain));
}

template <class Real>
std::vector<Real> WallFilters<Real>::parts(bool are_lifted) const {
  std::vector<Real> all;
  for (int part = 0; part <= basis_.modes(); ++part) {
    for (const int design : filter_of_)
      all.push_back(static_cast<Real>(designs_[design].parts.at(are_lifted ? 1 : 0)[part]));
  }
  return all;
}

template class WallFilters<float>;
template class WallFilters<double>;

}  // namespace undula
