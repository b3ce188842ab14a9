// Coasts and structures that take up part of a wave, as flows through their faces.
#include <map>

#include "grid/saved_field.hpp"
#include "kernels/walls/transmission.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"
#include "processes/processes.hpp"
#include "processes/wall_flows/paddle_signal.hpp"
#include "processes/wall_flows/wall_filter.hpp"
#include "stepping/own_state.hpp"
#include "walls/lists.hpp"

namespace undula {
namespace {

/// The swash begins in still water of so many `Site::film_depth`s, or a tenth of the waves' height.
constexpr double films_of_swash = 20;

constexpr const char* saved_levels = "state/level_behind_walls";
constexpr const char* saved_filters = "state/filters_behind_walls";

/// Extrapolates to the wall. The node's own value would reflect up to half the phase between it and
/// the wall.
Stencil<1> value_at_wall(const Site& site, const AbsorbingNode& node) {
  Stencil<1> stencil{node.id};
  stencil.add(node.id, 1);
  const auto slopes = slopes_at(*site.walls, node.id).terms;
  // The elevation of land is that of the ground.
  if (std::ranges::any_of(slopes, [&](const auto& term) { return site.depth[term.id] <= 0; }))
    return stencil;
  for (const auto& [id, weights] : slopes) {
    const double weight = node.to_wall.dot({weights[0], weights[1]});
    stencil.add(id, weight);
    stencil.add(node.id, -weight);
  }
  return stencil;
}

/// The rate in m/s at which the filter lowers a node on a paddle. Elsewhere it meets no kink.
/// `shares` holds the `filter_shares` of each axis.
Stencil<1> filtered_at(const Model& model, const std::array<std::vector<double>, 2>& shares,
                       Graph::Id id) {
  constexpr std::array<double, max_halo + 1> twelfth{924, -1584, 990, -440, 132, -24, 2};
  const Site& site = *model.site;
  Stencil<1> stencil{id};
  if (!site.walls->paddle_at(id)) return stencil;
  const Graph& graph = site.walls->graph();
  const auto [i, j] = graph.cell(id);
  for (const Side side : all_sides) {
    if (!site.paddle(side) ||
        distance_from(site.grid, side, node_at(site.grid, i, j)) > site.grid.least_spacing() / 2 ||
        !graph.is_open_around(i, j, max_halo, Graph::Shape::cross))
      continue;
    // The state has been filtered once, and the step's mean is halfway back.
    const double share = ends_x(side) ? shares[0][i] : shares[1][j];
    const double rate = share / (1 - share / 4) / 4096 / model.numerics.time_step;
    for (int n = 0; n <= max_halo; ++n)
      stencil.add(ends_x(side) ? graph.id(i + n, j) : graph.id(i, j + n), rate * twelfth.at(n));
  }
  return stencil;
}

/// Swash meets a plain wall.
bool is_in_swash(const Site& site, Graph::Id id) {
  return site.depth[id] <= (site.has_moving_shore ? films_of_swash * site.film_depth() : 0);
}

/// The weights (W8) of the heights on both sides of a wall in the elevation that it makes at a
/// node.
template <class Real>
Stencil<1> passed_to(const AbsorbingNode& node, const Site& site, WallFilters<Real>& filters) {
  const PeakResponse here = filters.response(node, site.depth[node.id]);
  Stencil<1> across{node.id};
  double share = 0;
  double echo = 0;
  for (const auto& [id, part] : node.across) {
    if (is_in_swash(site, id)) continue;
    const AbsorbingNode& other = *site.walls->absorbing_at(id);
    const PeakResponse there = filters.response(other, site.depth[id]);
    const double ratio = 2 * there.sent / (1 - other.reflection);
    across.add(id, part * ratio * here.reading / there.reading);
    share += part;
    echo += part * (ratio - 1);
  }
  const double own = 2 * here.sent / (1 - node.reflection);
  across.add(node.id, -echo * share * own);
  Stencil<1> stencil{node.id};
  stencil.add(across, 1 / (1 - echo * share * (own - 1)));
  return stencil;
}

/// The elevation that paddles mean to make at some nodes, which they do not absorb.
PaddleSignal expected_at(Context& context, const ColumnBasis& basis,
                         const std::vector<std::array<int, 2>>& nodes) {
  const Site& site = *context.model.site;
  std::vector<Side> sides;
  for (const Side side : all_sides) {
    if (site.paddle(side) && site.paddle(side)->absorbs) sides.push_back(side);
  }
  return {context, basis, PaddleSignal::Kind::elevation, nodes, sides};
}

template <class Real>
class AbsorbingWalls final : public Process {
 public:
  explicit AbsorbingWalls(Context& context) : context_(context) {
    const Site& site = *context.model.site;
    const Places places(*site.walls, context.grid, halo_);
    WallFilters<Real> filters(context.model, solver_.basis());
    const std::array shares{filter_shares(context.model, site.grid.x),
                            filter_shares(context.model, site.grid.y)};
    std::vector<Stencil<1>> at_wall;
    std::vector<Stencil<1>> filtered;
    std::vector<Stencil<1>> passed;
    std::vector<std::array<int, 2>> cells;
    for (const AbsorbingNode& node : site.walls->absorbing()) {
      if (is_in_swash(site, node.id)) continue;
      columns_.push_back(node.id);
      if (!node.across.empty() && shown_.data() == nullptr) shown_ = {executor_, context.layout};
      if (!places.owns(node.id)) continue;
      own_.push_back(columns_.size() - 1);
      filters.add(node, site.depth[node.id]);
      passed.push_back(passed_to(node, site, filters));
      at_wall.push_back(value_at_wall(site, node));
      filtered.push_back(filtered_at(context.model, shares, node.id));
      const auto [i, j] = site.walls->graph().cell(node.id);
      cells.push_back({i, j});
    }
    expected_.emplace(expected_at(context, solver_.basis(), cells));
    state_ = {executor_, planes * own_.size(), context.model.numerics.time_step};
    const Outlets outlets{lists_.nodes(places, at_wall), lists_.weights<double>(places, at_wall),
                          lists_.store(filters.gains())};
    heights_ = lists_.store(std::vector<double>(own_.size()));
    find_ = {.outlets = outlets,
             .depth = solver_.depth().data(),
             .outflow = lists_.store(std::vector<Real>(own_.size()))};
    add_ = {.list = outlets.list,
            .outflow = find_.outflow,
            .profile = lists_.store(filters.parts(false))};
    settle_ = {.outlets = outlets,
               .depth = find_.depth,
               .outflow = find_.outflow,
               .heights = heights_,
               .lifts = lists_.store(filters.parts(true)),
               .filters = lists_.store(filters.filters()),
               .filter_of = lists_.store(filters.filter_of())};
    lag_ = {
        .count = outlets.list.count,
        .filtered = lists_.weights<double>(Places(*site.walls, context.grid, max_halo), filtered),
        .heights = heights_,
        .filters = settle_.filters,
        .filter_of = settle_.filter_of,
        .lag = lists_.store(std::vector<double>(own_.size()))};
    find_.lag = lag_.lag;
    if (shown_.data() == nullptr) return;
    pass_ = {.across = lists_.weights<double>(Places(*site.walls, context.grid, max_halo), passed),
             .heights = shown_.data(),
             .expected = lists_.store(std::vector<double>(own_.size()))};
  }

  void prepare(std::int64_t step) override { expected_->prepare(step); }
  void begin_step(std::int64_t /*step*/) override { expected_->begin_step(); }

  Source sources(const Stage& stage) override {
    find_.expected = expected_->values(stage.half_steps);
    return find_and_add(stage, stage.surface.eta, solver_);
  }

  void with_flow(const Stage& stage) override {
    settle_.held = solver_.held_inflow();
    settle_.stage = state_.advance(stage);
    for_each_listed(executor_, add_.list, settle_);
  }

  void join_rate_solve(InEitherPrecision<RateSolve> any) override {
    // The rate at a wall is interpolated from those at nodes, some of which other ranks own.
    executor_.exchange<Real>({add_.list.layout, halo_}, {solver_.rates().rise});
    RateSolve<Real>& solve = any.as<Real>();
    executor_.exchange<double>({add_.list.layout, max_halo}, {solve.state.surface.eta});
    lag_.eta = solve.state.surface.eta;
    lag_.state = state_.at(solve.state).data();
    executor_.for_each_index(lag_.count, lag_);
    find_.expected = expected_->rates(solve.state.step);
    solve.sources.push_back(find_and_add(solve.state, nullptr, solve.solver));
  }

  /// The levels are saved as a map, which does not depend on how the nodes are listed. The filters
  /// forget within some periods, so they may be lost if that list changes.
  void save(StateWriter& writer, const Stage& state) const override {
    const std::vector<double> own = state_.at(state).download();
    std::vector<double> all(planes * columns_.size());
    for (std::size_t n = 0; n < own.size(); ++n) all[place_of(n)] = own[n];
    executor_.ranks().merge(all);
    writer.write(saved_levels, field_form<double>(add_.list.layout),
                 [&](std::size_t /*plane*/, std::span<std::byte> bytes) {
                   const std::span<double> map = values_in<double>(bytes);
                   if (map.empty()) return;
                   std::ranges::fill(map, 0.0);
                   for (std::size_t n = 0; n < columns_.size(); ++n) map[columns_[n]] = all[n];
                 });
    if (!all.empty()) writer.write_list(saved_filters, all);
  }

  void restore(const StateReader& reader, const Stage& state) override {
    std::vector<double> all(planes * columns_.size());
    if (reader.form_of(saved_filters) == ArrayForm{{all.size()}}) {
      all = reader.list(saved_filters);
    } else {
      reader.read(saved_levels, field_form<double>(add_.list.layout),
                  [&](std::size_t /*plane*/, std::span<std::byte> bytes) {
                    const std::span<double> map = values_in<double>(bytes);
                    for (std::size_t n = 0; n < columns_.size(); ++n) {
                      all[n] = all[all.size() - columns_.size() + n] = map[columns_[n]];
                    }
                  });
    }
    std::vector<double> own(planes * own_.size());
    for (std::size_t n = 0; n < own.size(); ++n) own[n] = all[place_of(n)];
    state_.at(state).upload(own);
  }

 private:
  static constexpr std::size_t planes = WallFilter::numbers + 1;

  /// The place among all ranks' values of one of this rank's.
  [[nodiscard]] std::size_t place_of(std::size_t value) const {
    return value / own_.size() * columns_.size() + own_[value % own_.size()];
  }

  /// Finds the flows under `eta`, or without it their rates. Returns what adds them to `solver`.
  Source find_and_add(const Stage& stage, const double* eta, const LaplaceSolver<Real>& solver) {
    find_.outlets.level = state_.at(stage).data() + WallFilter::numbers * own_.size();
    find_.eta = eta;
    find_.flow = context_.flow<Real>();
    find_.heights = eta != nullptr ? heights_ : nullptr;
    if (shown_.data() != nullptr) pass_waves();
    for_each_listed(executor_, add_.list, find_);
    return [this, &solver](Into into) {
      add_.inlet = solver.inlet(into);
      for_each_listed(executor_, add_.list, add_, add_.inlet.parts);
    };
  }

  void pass_waves() {
    for_each_listed(executor_, add_.list, ShowHeights<Real>{find_, shown_.data()});
    executor_.exchange<double>({add_.list.layout, max_halo}, {shown_.data()});
    pass_.of_paddles = std::exchange(find_.expected, pass_.expected);
    for_each_listed(executor_, add_.list, pass_);
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  const LaplaceSolver<Real>& solver_ = context_.solver.as<Real>();
  Lists lists_{executor_};
  int halo_ = halo_of(context_.grid);
  std::vector<std::size_t> columns_;  ///< The columns beside the walls,
  std::vector<std::size_t> own_;      ///< and the places among them of this rank's.
  OwnState state_;
  std::optional<PaddleSignal> expected_;
  double* heights_ = nullptr;
  FindOutflow<Real> find_{};
  AddOutflow<Real> add_{};
  SettleOutflow<Real> settle_{};
  FindLag lag_{};
  Field<double> shown_;  ///< The heights at the walls, if any of them passes waves.
  PassWaves pass_{};
};

}  // namespace

void add_absorbing_walls(Registry& registry) {
  const auto& walls = registry.model().site->walls;
  if (!walls || walls->absorbing().empty()) return;
  const std::size_t of_node = (WallFilter::numbers + 1) * sizeof(double);
  const std::size_t bytes = of_node * walls->absorbing().size();
  registry.reserve({OwnState::copies * bytes, sizeof(double) + bytes / walls->grid().columns()});
  const auto passes = [](const AbsorbingNode& node) { return !node.across.empty(); };
  if (std::ranges::any_of(walls->absorbing(), passes))
    registry.reserve({Field<double>::bytes(registry.layout(), 1)});
  registry.in_precision([&]<class Real>(Real) { registry.process<AbsorbingWalls<Real>>(); });
}

}  // namespace undula
