// Waves that break, and lose energy to a pressure on their fronts. See docs/breaking.md.
#include "grid/saved_field.hpp"
#include "kernels/surf/breakers.hpp"
#include "kernels/surf/pressure.hpp"
#include "processes/breaking/rollers.hpp"

namespace undula {
namespace {

constexpr const char* saved_alert = "state/starts_to_break";
constexpr const char* saved_damping = "state/damping";

/// Gives 1 at the nodes where waves may start to break. They may not in the outer quarter of a
/// zone, where the surface is steep only because it must meet the wall squarely.
template <class Real>
std::vector<Real> where_allowed(const Axis& axis, const Zone& lower, const Zone& upper) {
  const auto covers = [&](const Zone& zone, double from_wall) {
    return zone.type != Zone::Type::none && from_wall < zone.width / 4;
  };
  std::vector<Real> allowed(axis.n);
  for (int i = 0; i < axis.n; ++i) {
    allowed[i] = covers(lower, axis.way(0, i)) || covers(upper, axis.way(i, axis.n - 1)) ? 0 : 1;
  }
  return allowed;
}

Grid evened(Grid grid) {
  grid.x.grading = grid.y.grading = nullptr;
  return grid;
}

/// Until a wave is steep it takes neither time nor memory.
template <class Real>
class Breaking final : public Process {
 public:
  Breaking(Context& context, VorticalFields vortical) : context_(context), vortical_(vortical) {}

  /// The planes of `FrontShape` come first.
  enum Plane { pressure_plane = FrontShape<Real>::planes, planes };

  static std::size_t bytes(const Layout& layout) {
    return Field<Real>::bytes(layout, planes) + 2 * Field<Real>::bytes(layout, 1);
  }

  bool wakes() override {
    is_awake_ = surf_.has_steep_waves || surf_.is_breaking || (rollers_ && rollers_->are_rolling());
    if (is_awake_) allocate();
    return is_awake_;
  }

  void add_rates(const Stage& stage) override {
    if (!is_awake_) return;
    if (stage.is_whole()) mark(stage.step);
    const Region nodes{layout_, 1};
    const ShoreState<Real>& shore = context_.shared<ShoreState<Real>>();
    executor_.for_each_node(
        nodes, PressOnFronts<Real>{.convergence = convergence(),
                                   .damping = dampings_.at((stage.step + 1) % 2).data(),
                                   .per_inertia = solver_.weights().pairs().per_inertia,
                                   .rates = solver_.rates(),
                                   .pressure = planes_.data(pressure_plane),
                                   .lively = context_.lively});
    if (vortical_[0] == nullptr) return;
    executor_.exchange<Real>(nodes, {planes_.data(pressure_plane)});
    executor_.for_each_node(
        {layout_}, KeepMomentum<Real>{.grid = grid_,
                                      .pressure = planes_.data(pressure_plane),
                                      .d = solver_.surface().d,
                                      .conductance = {shore.conductance[0], shore.conductance[1]},
                                      .rates = rates_of(vortical_),
                                      .lively = context_.lively});
  }

  void after_step(StepEnd& end) override {
    if (is_awake_ && rollers_) rollers_->after_step(end, planes_.data(pressure_plane));
  }

  bool collect(const SolverStatus& /*solver*/, bool is_given) override {
    if (!is_awake_ || is_given) return true;
    has_found_ = executor_.ranks().largest(*sum_.data()) > 0;
    if (rollers_) rollers_->collect();
    return true;
  }

  void accept(const Stage& state) override {
    if (is_awake_ && rollers_) rollers_->accept(state);
    const bool was_breaking = std::exchange(surf_.is_breaking, is_awake_ && has_found_);
    show(state);
    // The next breaker may start on a step of either parity.
    if (was_breaking && !surf_.is_breaking) dampings_.at((state.step + 1) % 2).clear();
  }

  void save(StateWriter& writer, const Stage& state) const override {
    writer.write_number(saved_alert, surf_.has_steep_waves);
    if (surf_.is_breaking) save_field(writer, saved_damping, dampings_.at(state.step % 2), layout_);
    if (rollers_) rollers_->save(writer, state);
  }

  void restore(const StateReader& reader, const Stage& state) override {
    surf_.has_steep_waves = reader.flag(saved_alert);
    if (vortical_[0] != nullptr && Rollers<Real>::are_saved(reader, layout_)) {
      allocate();
      rollers_.value().restore(reader, state);
    }
    surf_.is_breaking = reader.form_of(saved_damping) == field_form<Real>(layout_);
    if (!surf_.is_breaking) return;
    allocate();
    restore_field(reader, saved_damping, dampings_.at(state.step % 2), layout_);
    show(state);
  }

 private:
  void allocate() {
    if (planes_.data() != nullptr) return;
    planes_ = {executor_, layout_, planes};
    for (Field<Real>& damping : dampings_) damping = {executor_, layout_};
    if (vortical_[0] != nullptr) rollers_.emplace(context_);
  }

  [[nodiscard]] Convergence<Real> convergence() const {
    const auto [along_x, along_y] = context_.shared<ShoreState<Real>>().flux;
    return {grid_, solver_.rates().rise, solver_.surface().d, {along_x, along_y}};
  }

  void show(const Stage& state) {
    context_.shared<Breakers<Real>>() =
        surf_.is_breaking ? Breakers<Real>{dampings_.at(state.step % 2).data(), planes_.data(5)}
                          : Breakers<Real>{};
  }

  /// Finds the breakers of step n, from the flow that it starts with.
  void mark(std::int64_t n) {
    const Region nodes{layout_, 1};
    const FrontShape<Real> shape{planes_.data(0),
                                 {planes_.data(1), planes_.data(2)},
                                 {planes_.data(3), planes_.data(4)},
                                 planes_.data(5)};
    executor_.for_each_node(
        nodes, MeasureFronts<Real>{
                   .flow = context_.flow<Real>(), .convergence = convergence(), .shape = shape});
    executor_.exchange<Real>(nodes, {shape.rise, 3});
    Real* after = dampings_.at((n + 1) % 2).data();
    executor_.for_each_node(
        nodes,
        MarkBreakers<Real>{.grid = grid_,
                           .gravity = static_cast<Real>(site_.gravity),
                           .time_step = static_cast<Real>(context_.model.numerics.time_step),
                           .highest_wavenumber = highest_wavenumber_,
                           .d = solver_.surface().d,
                           .eta = solver_.surface().eta,
                           .per_inertia = solver_.weights().pairs().per_inertia,
                           .openings = context_.wetness,
                           .shape = shape,
                           .allowed_x = allowed_x_.data(),
                           .allowed_y = allowed_y_.data(),
                           .before = dampings_.at(n % 2).data(),
                           .after = after,
                           .lively = context_.lively},
        sum_.data());
    executor_.exchange<Real>(nodes, {after});
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  Layout layout_ = context_.layout;
  const Site& site_ = *context_.model.site;
  FaceGrid<Real> grid_ = face_grid<Real>(context_);
  Real highest_wavenumber_ = static_cast<Real>(highest_wavenumber(evened(site_.grid)));
  LaplaceSolver<Real>& solver_ = context_.solver.as<Real>();
  SurfState& surf_ = context_.shared<SurfState>();
  VorticalFields vortical_;
  Buffer<Real> allowed_x_ =
      axis_table(executor_, where_allowed<Real>(site_.grid.x, site_.zone(west), site_.zone(east)));
  Buffer<Real> allowed_y_ = axis_table(
      executor_, where_allowed<Real>(site_.grid.y, site_.zone(south), site_.zone(north)));
  Buffer<double> sum_{executor_, 1, Memory::shared};
  Field<Real> planes_;
  std::array<Field<Real>, 2> dampings_;   ///< Step n goes from number n % 2 to the other.
  std::optional<Rollers<Real>> rollers_;  ///< They need U, so only a case with shallows has them.
  bool is_awake_ = false;                 ///< The step under way looks for breakers.
  bool has_found_ = false;
};

}  // namespace

void add_breaking(Registry& registry) {
  if (!registry.model().numerics.breaking) return;
  registry.in_precision([&]<class Real>(Real) {
    registry.process<Breaking<Real>>(registry.vortical());
    const Layout& layout = registry.layout();
    const bool has_rollers = registry.vortical()[0] != nullptr;
    const std::size_t bytes =
        Breaking<Real>::bytes(layout) + (has_rollers ? Rollers<Real>::bytes(layout) : 0);
    registry.reserve({.saved_per_column = (has_rollers ? 3 : 1) * sizeof(Real),
                      .later = {{"if waves are steep", bytes}}});
  });
}

}  // namespace undula
