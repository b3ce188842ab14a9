// Water that runs thin or dry, beds too rough for the high order, and the flow without a potential
// that both make. See docs/shore.md.
#include "grid/split.hpp"
#include "kernels/shore/momentum.hpp"
#include "kernels/shore/switches.hpp"
#include "processes/processes.hpp"

namespace undula {
namespace {

/// Pairs of planes are for x and for y.
enum ShorePlane {
  low_order_plane,
  thin_plane,
  water_plane,
  inertia_plane,
  conductance_planes,
  flux_planes = conductance_planes + 2,
  vorticity_plane = flux_planes + 2,
  kinetic_plane,
  shore_planes
};

/// A step's faces are opened, and their fluxes found, this many nodes into the halo.
constexpr int face_halo = 2;

template <class Real>
class Shore final : public Process {
 public:
  Shore(Context& context, VorticalFields vortical)
      : context_(context), vortical_(vortical), planes_(executor_, layout_, shore_planes) {
    const Site& site = *context.model.site;
    stage_ = {.grid = face_grid<Real>(context),
              .depth = solver_.depth().data(),
              .openings = context.wetness,
              .switches = {planes_.data(low_order_plane), planes_.data(thin_plane),
                           planes_.data(water_plane), planes_.data(inertia_plane)},
              .surface = solver_.surface(),
              .conductance = pair_at(conductance_planes)};
    solver_.allow_thin_water({.dry = site.dry_depth,
                              .low_order = stage_.switches.low_order,
                              .per_inertia = stage_.switches.per_inertia});
    solver_.keep_potential();
    context.shared<ShoreState<Real>>() = {pair_at(flux_planes), stage_.conductance,
                                          planes_.data(vorticity_plane), stage_.switches.thin};
    // Idle tiles keep the weights of open water that they get here.
    solver_.weights().fade({});
    open_faces();
    stage_.lively = context.lively;
  }

  void before_solve(const Stage& stage) override {
    if (stage.is_whole()) start_step(stage);
  }

  void with_surface(const Stage& stage) override {
    stage_.eta = stage.surface.eta;
    open_faces();
  }

  void with_flow(const Stage& stage) override {
    // Outputs and the search for breakers need the fluxes of a whole step everywhere.
    ShoreStage<Real> for_fluxes = stage_;
    if (stage.is_whole()) for_fluxes.lively = {};
    const Transport<Real> transport{pair_at(flux_planes), planes_.data(vorticity_plane),
                                    planes_.data(kinetic_plane)};
    const Pairs<Real>& pairs = solver_.weights().pairs();
    executor_.for_each_node(Region::with_halo(layout_, face_halo, 1),
                            FindFluxes<Real>{.stage = for_fluxes,
                                             .flows = {pairs, stage_.surface, solver_.integrals()},
                                             .time_step = time_step_,
                                             .transport = transport});
    executor_.for_each_node({layout_}, ShoreRates<Real>{.stage = stage_,
                                                        .transport = transport,
                                                        .per_share = pairs.per_share,
                                                        .inflows = solver_.inflows(),
                                                        .gravity = context_.model.site->gravity,
                                                        .time_step = time_step_,
                                                        .rise = solver_.rates().rise,
                                                        .rates = rates_of(vortical_),
                                                        .current = {context_.model.sea.current.x,
                                                                    context_.model.sea.current.y}});
  }

  /// The filter has measured the surface, and changes nothing where water is thin.
  void after_step(StepEnd& end) override {
    stage_.eta = end.surface.eta;
    const std::array<double*, 2> vortical = end.vortical;
    const Region nodes{layout_, halo_of(context_.grid)};
    executor_.for_each_node(nodes, SettleFaces<Real>{.stage = stage_,
                                                     .phi = end.surface.phi,
                                                     .time_step = time_step_,
                                                     .vortical = vortical});
    executor_.exchange<double>(nodes, {vortical[0]}, {vortical[1]});
  }

 private:
  [[nodiscard]] std::array<Real*, 2> pair_at(int plane) const {
    return {planes_.data(plane), planes_.data(plane + 1)};
  }

  void open_faces() {
    const Pairs<Real>& pairs = solver_.weights().pairs();
    executor_.for_each_node(
        Region::with_halo(layout_, face_halo, 1),
        OpenFaces<Real>{.stage = stage_,
                        .for_long_pairs = solver_.weights().for_long_pairs(),
                        .weights = {pairs.plane_of(0, 1), pairs.plane_of(1, 1)}});
  }

  /// Sets the switches and the long pairs, which hold for the step that starts from `state`.
  void start_step(const Stage& state) {
    const Region nodes{layout_, max_halo};
    executor_.for_each_node(nodes,
                            FindSwitches<Real>{.grid = stage_.grid,
                                               .depth = stage_.depth,
                                               .eta = state.surface.eta,
                                               .phi = state.surface.phi,
                                               .vortical = {state.vortical[0], state.vortical[1]},
                                               .is_inner = {inner_x_.data(), inner_y_.data()},
                                               .gravity = context_.model.site->gravity,
                                               .openings = stage_.openings,
                                               .switches = stage_.switches,
                                               .with_water = context_.water,
                                               .lively = context_.lively});
    executor_.exchange<Real>(nodes, {stage_.switches.low_order, 3});
    solver_.weights().fade(context_.lively);
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  Layout layout_ = context_.layout;
  LaplaceSolver<Real>& solver_ = context_.solver.as<Real>();
  double time_step_ = context_.model.numerics.time_step;
  VorticalFields vortical_;
  Buffer<double> inner_x_ = inner_nodes<double>(executor_, context_.grid.x);
  Buffer<double> inner_y_ = inner_nodes<double>(executor_, context_.grid.y);
  Field<Real> planes_;
  ShoreStage<Real> stage_{};
};

}  // namespace

void add_shore(Registry& registry) {
  const Site& site = *registry.model().site;
  if (!site.has_shallows()) return;
  const VorticalFields vortical = registry.vortical();
  registry.in_precision([&]<class Real>(Real) {
    registry.reserve({Field<Real>::bytes(registry.layout(), shore_planes + 1)});
    registry.process<Shore<Real>>(vortical);
  });
}

}  // namespace undula
