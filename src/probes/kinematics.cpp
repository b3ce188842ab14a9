#include "probes/kinematics.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "kernels/flow/kinematics.hpp"
#include "probes/node_velocity.hpp"
#include "probes/probes.hpp"
#include "probes/sites.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

/// The work of one value, counted in nodes.
constexpr int site_cost = 1000;
constexpr int node_cost = 100;

constexpr std::size_t site_quantities = ReadKinematics<double>::quantities;
constexpr std::size_t node_quantities = ReadLevel<double>::quantities;

constexpr const char* saved_rate = "guesses/kinematics/modes_rate";
constexpr const char* saved_acceleration = "guesses/kinematics/accelerated";

std::size_t level_values(const Layout& layout, const OutputPlan& plan) {
  return node_quantities * static_cast<std::size_t>(region_of(layout, plan.volume).own().count());
}

std::size_t most_site_values(const Grid& grid, const OutputPlan& plan) {
  return site_quantities * std::max(plan.points.size(), plan.columns.size() * grid.nz);
}

/// This solver's guesses are poorer than the stepper's, so a limit that suits those must not stop
/// it. Its errors do not add up from step to step, so they may be larger.
SolverOptions patient(SolverOptions options) {
  if (options.has_leeway) options.tolerance *= 10;
  options.max_iterations = std::max(options.max_iterations, SolverOptions{}.max_iterations);
  return options;
}

/// Turns vectors from the grid's axes to the map's. `x_parts` says where in the row each begins.
void turn_to_map(const MapFrame& frame, Row row, const std::vector<int>& x_parts) {
  if (!frame.is_turned()) return;
  for (const int x : x_parts) {
    for (std::size_t n = 0; n < row[x].size(); ++n) {
      const auto [east, north] = frame.vector_to_map({row[x][n], row[x + 1][n]});
      row[x][n] = east;
      row[x + 1][n] = north;
    }
  }
}

template <class Real>
class KinematicsIn final : public Kinematics {
 public:
  KinematicsIn(Context& context, const OutputPlan* plan)
      : context_(context),
        volume_(region_of(layout_, plan->volume)),
        solver_(executor_, grid_, site_.depth, site_.walls.get(),
                patient(context.model.numerics.solver), Rates::none, Kernels::fastest,
                &context.solver.as<Real>()),
        points_(executor_, site_, plan->points),
        columns_(executor_, site_, plan->columns),
        slopes_(executor_, site_, volume_.own()),
        site_values_(executor_, most_site_values(grid_, *plan), Memory::shared),
        level_values_(executor_, level_values(layout_, *plan)),
        water_{.depth = solver_.depth().data(),
               .wet = context.wet_test<Real>(),
               .rate = {rate_on_surface_.data(),
                        rate_below_.data(),
                        layout_.plane,
                        {series_.data(), grid_.nz - 1}},
               .levels = sigma_.data(),
               .shapes = shapes_.data(),
               .bed_moves = static_cast<bool>(site_.uplift),
               .gravity = site_.gravity,
               .density = site_.density,
               .current = {context.model.sea.current.x, context.model.sea.current.y, 0}} {}

  void solve() override {
    // This comes first, since a step that failed has left other flow in the stepper's fields.
    const Stage state = context_.stepper.solved();
    if (solved_step_ == state.step) return;
    has_guess_ = false;
    set_up_solve(state);
    const Verdict verdict = solver_.solve(rate_below_).verdict;
    if (site_.walls || site_.has_side<Paddle>()) widen_halos(state);
    if (verdict != Verdict::converged) {
      throw NumericalError(fmt::format(
          "at t = {:g} s the solve for accelerations and pressure did not converge. Raise "
          "solver.max_iterations or solver.tolerance, or remove output.kinematics and "
          "output.volume.",
          context_.model.numerics.time_of(state.step)));
    }
    has_guess_ = true;
    solved_step_ = state.step;
  }

  void forget() override { solved_step_.reset(); }

  /// Reads the quantities of `read_at` at the model's points.
  void read_points(Row row) { read_sites(points_, 1, site_values_, row); }
  /// Reads them and z in the model's columns, level by level from the bed, and then eta.
  void read_columns(Row row) { read_sites(columns_, grid_.nz, site_values_, row); }

  void read_at(const std::vector<Gauge>& points, Row row) override {
    const Buffer<double> values(executor_, site_quantities * points.size(), Memory::shared);
    read_sites(SiteList(executor_, site_, points), 1, values, row);
  }

  /// Reads the potential, u, v, w and pressure on one level of the model's volume, counted from the
  /// bed. Level 0 also brings eta.
  void read_volume(int level, Row row) {
    const Region own = volume_.own();
    const auto count = static_cast<std::ptrdiff_t>(own.count());
    executor_.for_each_index(
        static_cast<int>(count),
        ReadLevel<Real>{
            .water = water_,
            .differences = differences_,
            .spacings = solver_.weights().pairs().spacings,
            .radius = grid_.order / 2,
            .beside_walls = {slopes_.first.data(), slopes_.terms.data(), slopes_.faces.data()},
            .corner = layout_.offset(own.i0, own.j0),
            .nx = own.i1 - own.i0,
            .level = level,
            .count = count,
            .values = level_values_.data()},
        node_cost);
    const std::size_t width = own.i1 - own.i0;
    for (std::size_t q = 0; q < node_quantities - (level == 0 ? 0 : 1); ++q) {
      gather(executor_, volume_, {level_values_.data() + q * count, width, sizeof(double)},
             row[q].data());
    }
    turn_to_map(grid_.frame, row, {1});
  }

  /// All that lasts from one solve to the next is its guess.
  void save(StateWriter& writer, const Stage& /*state*/) const override {
    if (!has_guess_) return;
    writer.write_number(saved_acceleration, solver_.is_accelerated());
    save_field(writer, saved_rate, rate_below_, layout_);
  }

  void restore(const StateReader& reader, const Stage& /*state*/) override {
    if (reader.flag(saved_acceleration)) solver_.accelerate();
    if (reader.form_of(saved_rate) != field_form<Real>(layout_, rate_below_.planes())) return;
    restore_field(reader, saved_rate, rate_below_, layout_);
  }

 private:
  void set_up_solve(const Stage& state) {
    const Region nodes{layout_, halo_of(grid_)};
    executor_.for_each_node(nodes, RateOnSurface<Real>{.flow = context_.flow<Real>(),
                                                       .gravity = water_.gravity,
                                                       .eta = state.surface.eta,
                                                       .rate = rate_on_surface_.data()});
    executor_.exchange<double>(nodes, {rate_on_surface_.data()});
    RateSolve<Real> solve{state, solver_};
    for (const auto& process : context_.processes) process->join_rate_solve(solve);
    solver_.reset();
    solver_.set_sources(std::move(solve.sources));
    solver_.set_surface(state.surface.eta, rate_on_surface_.data());
    water_.eta = state.surface.eta;
    water_.potential = {state.surface.phi, context_.psi<Real>(state.step), layout_.plane,
                        water_.rate.series};
    water_.potential.vortical = {state.vortical[0], state.vortical[1]};
    if (site_.has_shallows()) find_velocity();
  }

  void find_velocity() {
    if (velocity_.data() == nullptr) velocity_ = {executor_, layout_, 2};
    find_node_velocity<Real>(context_, velocity_);
    water_.potential.velocity = {velocity_.data(0), velocity_.data(1)};
  }

  /// Fits beside walls and paddles reach further than the solver's stencils.
  void widen_halos(const Stage& state) {
    const Region nodes{layout_, max_reach};
    executor_.exchange<double>(nodes, {state.surface.eta});
    if (site_.has_shallows())
      executor_.exchange<double>(nodes, {state.vortical[0]}, {state.vortical[1]});
    executor_.exchange<double>(nodes, {state.surface.phi}, {rate_on_surface_.data()});
    executor_.exchange<Real>(nodes, {context_.psi<Real>(state.step), grid_.nz - 1},
                             {rate_below_.data(), grid_.nz - 1});
  }

  /// With one level it reads at each site's own height, and otherwise on the grid's levels.
  void read_sites(const SiteList& sites, int levels, const Buffer<double>& values, Row row) {
    const std::size_t own = sites.own.size();
    const int count = static_cast<int>(own) * levels;
    executor_.for_each_index(
        count,
        ReadKinematics<Real>{water_, sites.weights.data(), static_cast<int>(own),
                             levels == 1 ? sites.heights.data() : nullptr, count, values.data()},
        site_cost);
    executor_.queue().wait();
    const std::size_t width = sites.count * levels;
    std::vector<double> all(site_quantities * width);
    for (std::size_t n = 0; n < site_quantities * count; ++n) {
      all[n / own * sites.count + sites.own[n % own]] = values.data()[n];
    }
    executor_.ranks().merge(all);
    for (std::size_t q = 0; q < row.size(); ++q) {
      std::copy_n(all.data() + q * width, row[q].size(), row[q].begin());
    }
    turn_to_map(grid_.frame, row, {0, 3, 6});
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  const Site& site_ = *context_.model.site;
  Grid grid_ = context_.grid;
  Layout layout_ = context_.layout;
  Region volume_;
  LaplaceSolver<Real> solver_;
  Field<double> rate_on_surface_{executor_, layout_};
  Field<Real> rate_below_{executor_, layout_, grid_.nz - 1};  ///< Each solve starts from the last.
  Field<double> velocity_;
  Buffer<double> sigma_{executor_, water_levels(grid_)};
  Buffer<double> series_{executor_, solver_.basis().series};
  Buffer<Tangent> shapes_{executor_, shapes_on_levels(water_levels(grid_), solver_.basis())};
  Differences<double> differences_ = differences_of<double>(grid_);
  SiteList points_;
  SiteList columns_;
  PatchSlopes slopes_;
  Buffer<double> site_values_;
  Buffer<double> level_values_;
  Water<Real> water_;
  std::optional<std::int64_t> solved_step_;
  bool has_guess_ = true;  ///< A solve that failed leaves none.
};

constexpr Quantity u{"u", "velocity along x", "m s-1", "sea_water_x_velocity"};
constexpr Quantity v{"v", "velocity along y", "m s-1", "sea_water_y_velocity"};
constexpr Quantity w{"w", "upward velocity", "m s-1", "upward_sea_water_velocity"};
constexpr Quantity pressure{"pressure", "pressure above the atmosphere's", "Pa",
                            "sea_water_pressure_due_to_sea_water"};
constexpr Quantity potential{"phi", "velocity potential", "m2 s-1"};
constexpr Quantity height{"z", "height above still water", "m", "height_above_mean_sea_level"};
constexpr Quantity sigma{"sigma", "height above the bed as a share of the water column", "1"};

/// In the order of `Kinematics::read_at`.
constexpr std::array flow{u,
                          v,
                          w,
                          Quantity{"dudt", "local acceleration along x", "m s-2"},
                          Quantity{"dvdt", "local acceleration along y", "m s-2"},
                          Quantity{"dwdt", "local upward acceleration", "m s-2"},
                          Quantity{"ax", "material acceleration along x", "m s-2"},
                          Quantity{"ay", "material acceleration along y", "m s-2"},
                          Quantity{"az", "material upward acceleration", "m s-2"},
                          pressure};

Variable located(const Model& model, Quantity quantity, const char* coordinates,
                 const std::vector<Dimension>& dimensions) {
  quantity.coordinates = coordinates;
  return {quantity, dimensions, field_storage(model)};
}

Group points_group(const Model& model) {
  const std::vector<Gauge>& points = model.output.points;
  Group group{"kinematics", place_variables(model.site->grid, "point", points)};
  std::vector<double> heights(points.size());
  std::ranges::transform(points, heights.begin(), &Gauge::z);
  group.constants.push_back(list_of(height, "point", heights));
  for (const Quantity& quantity : flow) {
    group.series.push_back(located(model, quantity, "x y z name", {{"point", points.size()}}));
  }
  return group;
}

Group columns_group(const Model& model) {
  const Grid& grid = model.site->grid;
  Group group{"columns", place_variables(grid, "column", model.output.columns)};
  group.constants.push_back(list_of(sigma, "level", water_levels(grid)));
  const Dimension level{"level", static_cast<std::size_t>(grid.nz)};
  const Dimension column{"column", model.output.columns.size()};
  for (const Quantity& quantity : flow) {
    group.series.push_back(located(model, quantity, "x y z sigma name", {level, column}));
  }
  group.series.push_back(located(model, height, nullptr, {level, column}));
  group.series.push_back(located(model, quantities::eta, "x y name", {column}));
  return group;
}

Group volume_group(const Registry& registry) {
  const Model& model = registry.model();
  const Patch& patch = model.output.volume;
  const Variable levels = list_of(sigma, sigma.name, water_levels(model.site->grid));
  Group group{"volume", {levels, depth_variable(model, patch)}};
  const std::vector<Dimension> plan = dimensions_of(patch);
  for (const Quantity& quantity : {potential, u, v, w, pressure}) {
    group.series.push_back(
        {quantity, {levels.dimensions[0], plan[0], plan[1]}, field_storage(model)});
  }
  group.series.push_back({quantities::eta, plan, field_storage(model)});
  for (const auto& map : registry.maps()) group.series.push_back(registry.variable_of(map, patch));
  group.levels = model.site->grid.nz;
  return group;
}

template <class Real>
void add_kinematics_in(Registry& registry) {
  const Model& model = registry.model();
  const Grid& grid = model.site->grid;
  const OutputPlan& plan = model.output;
  const Layout& layout = registry.layout();
  const int levels = grid.nz - 1;
  const std::size_t lists =
      sizeof(double) * (most_site_values(grid, plan) + level_values(layout, plan)) +
      sizeof(SiteWeights) * (plan.points.size() + plan.columns.size());
  registry.reserve({LaplaceSolver<Real>::bytes(grid, Rates::none) +
                        Field<double>::bytes(layout, model.site->has_shallows() ? 3 : 1) +
                        Field<Real>::bytes(layout, levels) + lists,
                    levels * sizeof(Real),
                    {{on_fall_back, Anderson<Real>::bytes(layout, levels)}}});
  const auto probe = registry.process<KinematicsIn<Real>>(&plan);
  const auto add = [&](Output output, auto read) {
    output.group.read = read;
    output.solve = [probe] { probe->solve(); };
    registry.output(output);
  };
  if (!plan.points.empty()) {
    add({points_group(model), plan.kinematics_times},
        [probe](int /*level*/, Row row) { probe->read_points(row); });
  }
  if (!plan.columns.empty()) {
    add({columns_group(model), plan.kinematics_times},
        [probe](int /*level*/, Row row) { probe->read_columns(row); });
  }
  if (plan.volume.columns() > 0) {
    add({volume_group(registry), plan.volume_times, plan.volume},
        [probe](int level, Row row) { probe->read_volume(level, row); });
  }
}

}  // namespace

std::unique_ptr<Kinematics> Kinematics::make(Registry& registry) {
  const OutputPlan none;
  return registry.in_precision([&]<class Real>(Real) -> std::unique_ptr<Kinematics> {
    return std::make_unique<KinematicsIn<Real>>(registry.context(), &none);
  });
}

void add_kinematics(Registry& registry) {
  if (!needs_kinematics(registry.model().output)) return;
  registry.in_precision([&]<class Real>(Real) { add_kinematics_in<Real>(registry); });
}

}  // namespace undula
