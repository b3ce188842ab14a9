#include "processes/zones/matching.hpp"

#include <fmt/format.h>

#include "grid/saved_field.hpp"
#include "kernels/elementary.hpp"
#include "model/incident.hpp"
#include "model/resolution.hpp"
#include "processes/zones/zone_rates.hpp"

namespace undula {
namespace {

/// The memories fade in so many times the time in which a long wave crosses the zone.
constexpr double crossings_remembered = 1000;

int groups_of(const Grid& grid) {
  return (grid.nz - 1 + modes_in_group - 1) / modes_in_group;
}

/// Whether water fills a node's cell and those beside it.
bool is_open_water(const Site& site, int i, int j) {
  return !site.walls || site.walls->graph().is_open_around(i, j, 1, Graph::Shape::cross);
}

/// A line's flow is that of linear waves on a mild slope. It gives way where the waves are high for
/// the depth or the bed is steep, since it must never outrun the true flow.
double share_at(const Site& site, double height, int i, int j) {
  const Grid& grid = site.grid;
  const auto depth = [&](int di, int dj) { return site.depth[column_at(grid, i + di, j + dj)]; };
  const double lowest = depth(0, 0) + site.tide_range.least;
  if (lowest <= 0 || !is_open_water(site, i, j)) return 0;
  const double rise_x =
      std::max(std::abs(depth(1, 0) - depth(0, 0)), std::abs(depth(-1, 0) - depth(0, 0)));
  const double rise_y =
      std::max(std::abs(depth(0, 1) - depth(0, 0)), std::abs(depth(0, -1) - depth(0, 0)));
  const double slope = std::max(rise_x / grid.x.spacing(i), rise_y / grid.y.spacing(j));
  return 1 - std::max({ramp(height / lowest, 0.35, 0.5), ramp(slope, 0.1, 0.2),
                       ramp(std::max(rise_x, rise_y) / lowest, 0.05, 0.1)});
}

/// The waves of a target run into the wall behind it. A plain zone damps their echo at any angle,
/// so the last tenth is left plain.
std::vector<double> matched_shares(const Model& model, Side side) {
  const Axis& across = axis_across(model.site->grid, side);
  const Zone zone = model.site->zone(side);
  std::vector<double> shares(across.n, 1);
  const double plain = std::max(zone.width / 10, across.from_end(is_lower(side), 2));
  for (int from_wall = 0;
       from_wall < zone.nodes(model.site->grid, side) && holds_incident(model, side); ++from_wall) {
    shares[is_lower(side) ? from_wall : across.n - 1 - from_wall] =
        std::min(1.0, across.from_end(is_lower(side), from_wall) / plain);
  }
  return shares;
}

/// The rate in 1/s at which the memories fade, at each node of the crossing axis. Without it, waves
/// that are trapped in a zone grow where the water is deep for its width, and linger in one of few
/// cells. Short ones grow on the eddies that the surf sends in, mostly far inside, where no wave is
/// left to be reflected.
std::vector<double> leaks_of(const Model& model, Side side) {
  const Site& site = *model.site;
  const Axis& across = axis_across(site.grid, side);
  const Zone zone = site.zone(side);
  const double depth = std::max(depth_along(site, side).greatest, site.film_depth());
  const double least = std::sqrt(site.gravity * depth) / zone.width / crossings_remembered;
  const double of_depth =
      0.02 * ramp(depth / zone.width, 0.55, 1.5) +
      0.1 * (1 - ramp(across.cells_within(is_lower(side), zone.width), 8.0, 12.0));
  const double of_eddies =
      site.has_shallows() ? std::pow(ramp(height_of_motion(site, model.sea) / depth, 0.0, 0.3), 2)
                          : 0;
  std::vector<double> leaks = relaxation_rates(model, ends_x(side) ? 0 : 1);
  for (int from_wall = 0; from_wall < zone.nodes(site.grid, side); ++from_wall) {
    const double s = 1 - across.from_end(is_lower(side), from_wall) / zone.width;
    double& leak = leaks[is_lower(side) ? from_wall : across.n - 1 - from_wall];
    leak = least + leak * std::max(of_depth, of_eddies * (0.15 + 0.85 * ramp(s, 0.4, 0.65)));
  }
  return leaks;
}

/// The speed of the water in the crests over their own, by linear theory.
double steepness_of(const Model& model) {
  const WaveSource* waves = model.sea.highest();
  if (waves == nullptr) return 0;
  return model.sea.height() / 2 * waves->wave.wavenumber / std::tanh(waves->wave.kh());
}

/// High waves push steadily on the memories, which would drift until they spoil the matching. A
/// spring of this rate in 1/s holds them, and barely acts on what is much faster.
double spring_of(const Model& model) {
  const double share = std::min(0.95 * (steepness_of(model) - 0.035), 0.13);
  return share > 0 ? share * model.sea.highest()->wave.omega : 0;
}

std::size_t planes_of(const Model& model) {
  return spring_of(model) > 0 ? 3 : 2;
}

/// The memories cancel a flow along the zone that linear waves do not feel. High waves do, and add
/// to it, so no more than this many m/s are cancelled.
double largest_flow(const Model& model, double depth) {
  const WaveSource* waves = model.sea.highest();
  const double share = std::clamp(1.5 * steepness_of(model), 0.04, 0.1);
  return share * (waves != nullptr ? waves->wave.omega / waves->wave.wavenumber
                                   : std::sqrt(model.site->gravity * std::max(depth, 0.0)));
}

/// Two matched zones feed each other's slowest waves, so each gives way within the other.
double share_in_corners(const Site& site, Side side, int place) {
  const Axis& along = axis_along(site.grid, side);
  double share = 1;
  for (const Side end : ends_of(side)) {
    const Zone zone = site.zone(end);
    if (zone.type == Zone::Type::none) continue;
    const int from_wall = is_lower(end) ? place : along.n - 1 - place;
    share *= 1 - ramp(1 - along.from_end(is_lower(end), from_wall) / zone.width, 0.3, 0.6);
  }
  return share;
}

}  // namespace

bool needs_matching(const Model& model) {
  return !model.site->grid.is_flume() && model.sea.current.length() == 0;
}

template <class Real>
Cost Matching<Real>::cost(const Model& model, const Region& zone) {
  const Grid& grid = model.site->grid;
  const std::size_t planes = planes_of(model);
  const std::size_t of_node = (OwnState::copies * planes + 1) * sizeof(double) + 2 * sizeof(float) +
                              3 * sizeof(FourModes<Real>) * groups_of(grid);
  const auto nodes = static_cast<std::size_t>(zone.count());
  return {nodes * of_node, planes * sizeof(double) * nodes / grid.columns() + 1};
}

template <class Real>
Matching<Real>::Matching(Context& context, const ColumnBasis& basis, Side side, const Region& zone,
                         std::array<const double*, 2> rates, const std::vector<double>& shares)
    : context_(context),
      executor_(context.executor),
      side_(side),
      lines_{zone, ends_x(side)},
      own_(zone.own()),
      plane_(static_cast<std::size_t>(zone.count())),
      memories_(executor_, planes_of(context.model) * plane_ + max_lanes,
                context.model.numerics.time_step),
      theta_(executor_, plane_),
      leaks_(axis_table(executor_, leaks_of(context.model, side))) {
  const int axis = ends_x(side) ? 0 : 1;
  advance_ = {.lines = lines_,
              .plane = static_cast<std::ptrdiff_t>(plane_),
              .rates = context.strip_rates.at(axis),
              .other_phi = context.strip_rates.at(1 - axis).phi,
              .rate = rates.at(axis),
              .other_rate = rates.at(1 - axis),
              .gravity = context.model.site->gravity,
              .leak = leaks_.data(),
              .spring = spring_of(context.model),
              .theta = theta_.data()};
  if (!own_.is_empty()) set_lines(basis, shares);
}

template <class Real>
void Matching<Real>::set_lines(const ColumnBasis& basis, const std::vector<double>& shares) {
  const Site& site = *context_.model.site;
  const Region& zone = lines_.zone;
  const double height = height_of_motion(site, context_.model.sea);
  std::vector<float> depth;
  std::vector<float> share;
  for (int j = zone.j0; j < zone.j1; ++j) {
    for (int i = zone.i0; i < zone.i1; ++i) {
      depth.push_back(static_cast<float>(site.depth[site.grid.index(i, j)]));
      const int place = lines_.crosses_x ? j : i;
      share.push_back(static_cast<float>(shares[place] * share_in_corners(site, side_, place) *
                                         share_at(site, height, i, j)));
    }
  }
  const int groups = groups_of(site.grid);
  std::vector<double> stiffness = basis.stiffness;
  stiffness.resize(std::size_t{modes_in_group} * groups, stiffness.back());
  std::vector<FourModes<Real>> weights(groups);
  for (int m = 0; m < basis.modes(); ++m) {
    weights[m / modes_in_group].of.at(m % modes_in_group) =
        static_cast<Real>(basis.mean[m] * basis.mean[m]);
  }
  bed_ = {Buffer(executor_, depth), Buffer(executor_, share)};
  stiffness_ = {executor_, stiffness};
  weights_ = {executor_, weights};
  matched_ = {executor_, matched_shares(context_.model, side_)};

  const int lines = lines_.crosses_x ? own_.i1 - own_.i0 : own_.j1 - own_.j0;
  for (Buffer<FourModes<Real>>& part : systems_) {
    part = {executor_, std::size_t{1} * lines * groups * lines_.faces()};
  }
  const Axis& along = lines_.crosses_x ? site.grid.y : site.grid.x;
  const double spacing = along.least_spacing();
  if (!along.is_even()) {
    std::vector<Real> widths(along.n);
    for (int n = 0; n < along.n; ++n) widths[n] = static_cast<Real>(along.spacing(n) / spacing);
    widths_ = {executor_, widths};
  }
  const double deepest = std::ranges::max(depth) + site.tide_range.greatest;
  // The slowest mode falls to about rounding over this many faces.
  constexpr double folds = sizeof(Real) == 4 ? 12 : 24;
  const int run_in =
      6 + static_cast<int>(folds * std::max(deepest, 0.0) / spacing / std::sqrt(stiffness[0]));
  const LineSystems<Real> systems{lines_,
                                  lines_.crosses_x ? own_.i0 : own_.j0,
                                  groups,
                                  run_in,
                                  systems_[0].data(),
                                  systems_[1].data(),
                                  systems_[2].data(),
                                  widths_.data()};
  // At each order these make a line's waves no faster than the grid's, down to the shortest.
  constexpr std::array compact{0.0, 1.0 / 16, 1.0 / 12, 1.0 / 12};
  factor_ = {systems,           bed_[0].data(), bed_[1].data(),
             stiffness_.data(), spacing,        compact.at(site.grid.order / 2 - 1)};
  sweep_ = {systems, lines, executor_.on_gpu() ? std::max(32, run_in) : lines_.along().n};
  largest_step_ = static_cast<Real>(largest_flow(context_.model, deepest) * spacing);
  const Buffer<ZoneLevel> no_tide(executor_, 1);
  factor_.level = no_tide.data();
  executor_.for_each_index(lines * groups * modes_in_group, factor_, lines_.faces());
  executor_.queue().wait();
}

template <class Real>
void Matching<Real>::remember(const Stage& stage) {
  advance_.stage = memories_.advance(stage);
  if (context_.layout.is_split) executor_.queue().clear(theta_.data(), plane_ * sizeof(double));
  if (!own_.is_empty()) executor_.for_each_node(own_, advance_);
  executor_.merge(theta_.data(), static_cast<int>(plane_));
}

template <class Real>
void Matching<Real>::add_flow(const Stage& stage, const ZoneLevel* level) {
  if (own_.is_empty()) return;
  if (context_.model.sea.tide && stage.is_whole()) {
    factor_.level = level;
    executor_.for_each_index(sweep_.own_lines * sweep_.systems.groups * modes_in_group, factor_,
                             lines_.faces());
  }
  const int count = sweep_.own_lines * ((lines_.along().n - 1) / sweep_.stretch + 1);
  executor_.for_each_index(count, SweepLinesForward<Real>{sweep_, theta_.data(), largest_step_},
                           sweep_.stretch);
  executor_.for_each_index(
      count, SweepLinesBack<Real>{sweep_, weights_.data(), matched_.data(), advance_.rates.eta},
      sweep_.stretch);
}

template <class Real>
std::string Matching<Real>::saved_name() const {
  return fmt::format("state/zone_memories_{}", side_names.at(side_));
}

template <class Real>
ArrayForm Matching<Real>::saved_form() const {
  const auto pitch = static_cast<std::size_t>(lines_.pitch());
  return {{planes_of(context_.model), plane_ / pitch, pitch}};
}

template <class Real>
void Matching<Real>::save(StateWriter& writer, const Stage& state) const {
  std::vector<double> values = memories_.at(state).download();
  executor_.ranks().merge(values);
  writer.write(saved_name(), saved_form(), [&](std::size_t plane, std::span<std::byte> bytes) {
    const std::span<double> room = values_in<double>(bytes);
    std::copy_n(&values[plane * plane_], room.size(), room.begin());
  });
}

/// A run that was stored without memories starts them from nothing. A rank keeps only its own.
template <class Real>
void Matching<Real>::restore(const StateReader& reader, const Stage& state) {
  if (!reader.has(saved_name())) return;
  std::vector<double> values(planes_of(context_.model) * plane_);
  reader.read(saved_name(), saved_form(), [&](std::size_t plane, std::span<std::byte> bytes) {
    const std::span<double> stored = values_in<double>(bytes);
    for (int j = own_.j0; j < own_.j1; ++j) {
      const auto first = static_cast<std::size_t>(
          (j - lines_.zone.j0) * std::ptrdiff_t{lines_.pitch()} + own_.i0 - lines_.zone.i0);
      if (!own_.is_empty())
        std::copy_n(&stored[first], own_.i1 - own_.i0, &values[plane * plane_ + first]);
    }
  });
  memories_.at(state).upload(values);
}

template class Matching<float>;
template class Matching<double>;

}  // namespace undula
