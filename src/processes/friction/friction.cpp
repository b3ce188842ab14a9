// Friction on the bed, and the eddies that spread a current sideways. See docs/shore.md.
#include "kernels/surf/friction.hpp"

#include "model/geometry.hpp"
#include "processes/processes.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// The angular frequency of the highest waves, or with none that of the domain's slowest seiche.
double leading_frequency(const Model& model) {
  if (const WaveSource* waves = model.sea.highest()) return waves->wave.omega;
  const Site& site = *model.site;
  const double length =
      std::max(site.grid.x.length(), site.grid.is_flume() ? 0 : site.grid.y.length());
  return angular_frequency(std::numbers::pi / length, depth_overall(site).mean, site.gravity);
}

template <class Real>
class Friction final : public Process {
 public:
  Friction(Context& context, Field<double>* stirring)
      : context_(context), stirring_(stirring->data()) {
    if (site_.roughness.empty()) return;
    if (std::ranges::count(site_.roughness, HUGE_VAL) == 0) {
      stokes_layer_ =
          static_cast<Real>(std::sqrt(Rub<Real>::viscosity * leading_frequency(context.model) / 2));
    }
    roughness_ = {executor_, layout_};
    roughness_.fill(0, max_halo, [&](int i, int j) {
      return static_cast<Real>(site_.roughness[column_at(site_.grid, i, j)]);
    });
  }

  /// The filter has measured the surface.
  void after_step(StepEnd& end) override {
    const Point current = context_.model.sea.current;
    executor_.for_each_node({layout_},
                            Rub<Real>{.grid = face_grid<Real>(context_),
                                      .gravity = site_.gravity,
                                      .time_step = time_step_,
                                      .current = {current.x, current.y},
                                      .surface = solver_.surface(),
                                      .on_bed = solver_.integrals().on_bed,
                                      .conductance = {shore_.conductance[0], shore_.conductance[1]},
                                      .vorticity = shore_.vorticity,
                                      .stirring = stirring_,
                                      .roughness = roughness_.data(),
                                      .where_stirred = static_cast<Real>(site_.surf_roughness),
                                      .stokes_layer = stokes_layer_,
                                      .vortical = end.vortical,
                                      .lively = context_.lively});
  }

  void accept(const Stage& /*state*/) override {
    const Breakers<Real>& breakers = context_.shared<Breakers<Real>>();
    const Region nodes{layout_, 1};
    executor_.for_each_node(nodes, FollowStirring<Real>{.gravity = site_.gravity,
                                                        .time_step = time_step_,
                                                        .d = solver_.surface().d,
                                                        .thin = shore_.thin,
                                                        .vorticity = shore_.vorticity,
                                                        .damping = breakers.damping,
                                                        .convergence = breakers.convergence,
                                                        .stirring = stirring_});
    executor_.exchange<double>(nodes, {stirring_});
  }

 private:
  Context& context_;
  Executor& executor_ = context_.executor;
  Layout layout_ = context_.layout;
  const Site& site_ = *context_.model.site;
  double time_step_ = context_.model.numerics.time_step;
  LaplaceSolver<Real>& solver_ = context_.solver.as<Real>();
  const ShoreState<Real>& shore_ = context_.shared<ShoreState<Real>>();
  double* stirring_;
  Field<Real> roughness_;
  Real stokes_layer_ = 0;
};

}  // namespace

void add_friction(Registry& registry) {
  const Site& site = *registry.model().site;
  if (!site.has_shallows()) return;
  Field<double>& stirring = registry.field({.saved_as = "state/stirring", .if_absent = 0});
  registry.in_precision([&]<class Real>(Real) {
    if (!site.roughness.empty()) registry.reserve({Field<Real>::bytes(registry.layout(), 1)});
    registry.process<Friction<Real>>(&stirring);
  });
}

}  // namespace undula
