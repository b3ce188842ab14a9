// Coasts and structures that take up part of a wave, as flows through their faces.
#include <algorithm>
#include <cmath>

#include "grid/saved_field.hpp"
#include "kernels/walls/outflow.hpp"
#include "model/geometry.hpp"
#include "processes/processes.hpp"
#include "walls/lists.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// The level behind a wall lags by so many periods, which reflects under 2% of the waves.
constexpr double periods_of_lag = 5;

/// The swash begins in still water of so many `Site::film_depth`s, or a tenth of the waves' height.
constexpr double films_of_swash = 20;

constexpr const char* saved_levels = "state/level_behind_walls";

/// The highest of the trains, to which walls are tuned. Without one they suit long waves.
const WaveSource* leading_waves(const Model& model) {
  const auto highest = std::ranges::max_element(
      model.sea.sources, {}, [](const WaveSource& source) { return source.wave.height; });
  const bool is_periodic =
      highest != model.sea.sources.end() && highest->kind != WaveSource::Kind::solitary;
  return is_periodic ? &*highest : nullptr;
}

/// The seconds by which the level behind a wall lags. With no waves it follows only a tide.
double lag_of(const Model& model) {
  const WaveSource* waves = leading_waves(model);
  if (waves != nullptr) return periods_of_lag * waves->wave.period();
  const Site& site = *model.site;
  const double length = std::hypot(site.grid.x.length(), site.grid.y.length());
  return model.sea.tide ? length / std::sqrt(site.gravity * depth_overall(site).mean) : HUGE_VAL;
}

/// The horizontal velocity under a linear wave, for each metre of its elevation.
struct Passage {
  double kh;
  double at_surface;

  Passage(const WaveSource* waves, double depth, double gravity)
      : kh(waves != nullptr ? depth * wavenumber_of(waves->wave.omega, depth, gravity) : 1e-6),
        at_surface(std::sqrt(gravity / depth * kh / std::tanh(kh))) {}

  /// The share of it at a height sigma above the bed: cosh(kh sigma) / cosh(kh), in a form that
  /// cannot overflow.
  [[nodiscard]] double profile(double sigma) const {
    return (std::exp(kh * (sigma - 1)) + std::exp(-kh * (sigma + 1))) / (1 + std::exp(-2 * kh));
  }

  /// The derivative by sigma of sigma times the `profile`.
  [[nodiscard]] double lifted(double sigma) const {
    return profile(sigma) * (1 + kh * sigma * std::tanh(kh * sigma));
  }
};

/// The outflow for each metre of elevation. It is held to what RK4 can follow, which a node with
/// walls on several sides may exceed.
double gain_of(const Model& model, const AbsorbingNode& node, const Passage& passage) {
  const double spacing = model.site->grid.least_spacing();
  const double drained =
      std::min(model.site->depth[node.id] * std::tanh(passage.kh) / passage.kh, 1.5 * spacing);
  const double fastest = 2 / model.numerics.time_step / (1 + node.to_wall.length() / spacing);
  return std::min(node.admittance * passage.at_surface, fastest / drained);
}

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

template <class Real>
std::vector<Real> modal_profiles(const std::vector<Passage>& passages, const ColumnBasis& basis,
                                 double (Passage::*shape)(double) const) {
  std::vector<Real> profiles(passages.size() * (basis.modes() + 1));
  for (std::size_t node = 0; node < passages.size(); ++node) {
    const std::vector<double> parts =
        basis.project([&](double sigma) { return (passages[node].*shape)(sigma); });
    for (std::size_t part = 0; part < parts.size(); ++part) {
      profiles[part * passages.size() + node] = static_cast<Real>(parts[part]);
    }
  }
  return profiles;
}

template <class Real>
class AbsorbingWalls final : public Process {
 public:
  explicit AbsorbingWalls(Context& context)
      : context_(context),
        executor_(context.executor),
        solver_(context.solver.as<Real>()),
        lists_(executor_),
        halo_(halo_of(context.grid)) {
    const Model& model = context.model;
    const Walls& walls = *model.site->walls;
    const WaveSource* waves = leading_waves(model);
    std::vector<Passage> passages;
    std::vector<double> gains;
    std::vector<Stencil<1>> at_wall;
    const Places places(walls, context.grid, halo_);
    const double swash =
        model.site->has_moving_shore ? films_of_swash * model.site->film_depth() : 0;
    for (const AbsorbingNode& node : walls.absorbing()) {
      if (model.site->depth[node.id] <= swash) continue;  // Swash meets a plain wall.
      columns_.push_back(node.id);
      if (!places.owns(node.id)) continue;
      own_.push_back(columns_.size() - 1);
      passages.emplace_back(waves, model.site->depth[node.id], model.site->gravity);
      gains.push_back(gain_of(model, node, passages.back()));
      at_wall.push_back(value_at_wall(*model.site, node));
    }
    for (Buffer<double>& levels : levels_) levels = {executor_, own_.size()};
    const Outlets outlets{lists_.nodes(places, at_wall), lists_.weights<double>(places, at_wall),
                          lists_.store(gains)};
    find_ = {.outlets = outlets,
             .depth = solver_.depth().data(),
             .outflow = lists_.store(std::vector<Real>(gains.size()))};
    add_ = {.list = outlets.list,
            .outflow = find_.outflow,
            .profile =
                lists_.store(modal_profiles<Real>(passages, solver_.basis(), &Passage::profile))};
    lifts_ = lists_.store(modal_profiles<Real>(passages, solver_.basis(), &Passage::lifted));
    share_ = model.numerics.time_step / lag_of(model);
  }

  Source sources(const Stage& stage) override {
    find_.outlets.level = levels_.at(stage.start_slot()).data();
    return find_and_add(stage.surface.eta, solver_);
  }

  void with_flow(const Stage& /*stage*/) override {
    for_each_listed(
        executor_, add_.list,
        HoldSinksInPlace<Real>{add_.list, add_.outflow, lifts_, solver_.basis().modes(),
                               solver_.solution(), solver_.surface().d, solver_.rates().head});
  }

  void after_step(StepEnd& end) override {
    for_each_listed(executor_, add_.list,
                    FillBehindWalls<Real>{find_.outlets, find_.depth, find_.outflow, share_,
                                          levels_.at((end.step + 1) % 2).data()});
  }

  void join_rate_solve(InEitherPrecision<RateSolve> any) override {
    // The rate at a wall is interpolated from those at nodes, some of which other ranks own.
    executor_.exchange<Real>({add_.list.layout, halo_}, {solver_.rates().rise});
    RateSolve<Real>& solve = any.as<Real>();
    find_.outlets.level = levels_.at(solve.state.slot).data();
    solve.sources.push_back(find_and_add(nullptr, solve.solver));
  }

  /// The levels are saved as a map, which does not depend on how the nodes are listed.
  void save(StateWriter& writer, const Stage& state) const override {
    const std::vector<double> own_levels = levels_.at(state.slot).download();
    std::vector<double> levels(columns_.size());
    for (std::size_t n = 0; n < own_.size(); ++n) levels[own_[n]] = own_levels[n];
    executor_.ranks().merge(levels);
    writer.write(saved_levels, field_form<double>(add_.list.layout),
                 [&](std::size_t /*plane*/, std::span<std::byte> bytes) {
                   const std::span<double> map = values_in<double>(bytes);
                   if (map.empty()) return;
                   std::ranges::fill(map, 0.0);
                   for (std::size_t n = 0; n < levels.size(); ++n) map[columns_[n]] = levels[n];
                 });
  }

  void restore(const StateReader& reader, const Stage& state) override {
    std::vector<double> levels;
    reader.read(saved_levels, field_form<double>(add_.list.layout),
                [&](std::size_t /*plane*/, std::span<std::byte> bytes) {
                  const std::span<double> map = values_in<double>(bytes);
                  for (const std::size_t n : own_) levels.push_back(map[columns_[n]]);
                });
    levels_.at(state.slot).upload(levels);
  }

 private:
  /// Finds the flows under `eta`, or without it their rates. Returns what adds them to `solver`.
  Source find_and_add(const double* eta, const LaplaceSolver<Real>& solver) {
    find_.eta = eta;
    find_.flow = context_.flow<Real>();
    for_each_listed(executor_, add_.list, find_);
    return [this, &solver](Into into) {
      add_.inlet = solver.inlet(into);
      for_each_listed(executor_, add_.list, add_, add_.inlet.parts);
    };
  }

  Context& context_;
  Executor& executor_;
  const LaplaceSolver<Real>& solver_;
  Lists lists_;
  std::vector<std::size_t> columns_;  ///< The columns beside the walls,
  std::vector<std::size_t> own_;      ///< and the places among them of this rank's.
  /// The level in metres behind each of this rank's. Step n goes from number n % 2 to the other.
  std::array<Buffer<double>, 2> levels_;
  int halo_;
  FindOutflow<Real> find_{};
  AddOutflow<Real> add_{};
  const Real* lifts_ = nullptr;
  double share_ = 0;
};

}  // namespace

void add_absorbing_walls(Registry& registry) {
  const auto& walls = registry.model().site->walls;
  if (!walls || walls->absorbing().empty()) return;
  registry.reserve({.saved_per_column = sizeof(double)});
  registry.in_precision([&]<class Real>(Real) { registry.process<AbsorbingWalls<Real>>(); });
}

}  // namespace undula
