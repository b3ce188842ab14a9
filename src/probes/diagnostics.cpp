// Integrates each new state on the device, so that only a few numbers cross to the host.
#include <cmath>

#include "kernels/surface/observe.hpp"
#include "model/geometry.hpp"
#include "probes/probes.hpp"
#include "processes/processes.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

template <class Real>
class Integrals final : public Process {
 public:
  explicit Integrals(Context& context) : context_(context) {}

  void measure(const Stage& state) override {
    const Region nodes{context_.layout};
    if (bed_.uplift != nullptr) {
      const BedIntegrals<Real> of_bed{
          .bed = {bed_.uplift, bed_.rise, context_.solver.as<Real>().integrals().on_bed},
          .phi = site_.has_shallows() ? nullptr : state.surface.phi,
          .cell_x = cell_x_.data(),
          .cell_y = cell_y_.data(),
          .share = context_.wetness.share};
      context_.executor.for_each_node(nodes, of_bed, sums_.data()->of_bed.data());
    }
    const SurfaceIntegrals<Real> of_surface{.flow = context_.flow<Real>(),
                                            .state = state.surface,
                                            .cell_x = cell_x_.data(),
                                            .cell_y = cell_y_.data(),
                                            .share = context_.wetness.share};
    double* sums = sums_.data()->of_surface.data();
    if (!site_.has_shallows()) return context_.executor.for_each_node(nodes, of_surface, sums);
    const auto [along_x, along_y] = context_.shared<ShoreState<Real>>().flux;
    const double* depth = context_.solver.as<Real>().depth().data();
    context_.executor.for_each_node(
        nodes, ShallowIntegrals<Real>{of_surface, depth, bed_.uplift, {along_x, along_y}}, sums);
  }

  bool collect(const SolverStatus& solver, bool is_given) override {
    auto [sums, of_bed] = *sums_.data();
    context_.executor.ranks().add_up(sums);
    if (bed_.uplift != nullptr) {
      context_.executor.ranks().add_up(of_bed);
      sums[of_rise] -= of_bed[of_bed_rise];
      sums[of_phi_rise] -= of_bed[of_potential_bed_rise];
    }
    // The potential's mean is arbitrary, and must not multiply what little volume the scheme loses.
    const double mean_phi = sums[of_phi] / area_;
    const double kinetic = site_.density / 2 * (sums[of_phi_rise] - mean_phi * sums[of_rise]);
    const double potential = site_.density / 2 * site_.gravity * sums[of_eta_squared];
    const double energy = kinetic + potential;
    if (!is_possible(kinetic, potential, is_given ? energy : given_energy_)) return false;
    if (is_given) given_energy_ = energy;
    latest_ = {solver.iterations,
               solver.residual,
               energy,
               sums[of_eta] + context_.shared<WaterTable>().volume,
               of_bed[of_uplift],
               latest_.breaking};
    surf_.has_steep_waves = sums[of_steep] > 0;
    return true;
  }

  void accept(const Stage& /*state*/) override { latest_.breaking = surf_.is_breaking; }

  void save(StateWriter& writer, const Stage& /*state*/) const override {
    writer.write_number("state/iterations", latest_.iterations);
    writer.write_number("state/residual", latest_.residual);
    writer.write_number("state/energy", latest_.energy);
    writer.write_number("state/volume", latest_.volume);
    if (latest_.lifted != 0) writer.write_number("state/lifted", latest_.lifted);
  }

  void restore(const StateReader& reader, const Stage& state) override {
    latest_ = {.iterations = reader.number<int>("state/iterations"),
               .residual = reader.number("state/residual"),
               .energy = reader.number("state/energy"),
               .volume = reader.number("state/volume"),
               .lifted = reader.has("state/lifted") ? reader.number("state/lifted") : 0};
    accept(state);
  }

 private:
  struct Sums {
    std::array<double, integral_count> of_surface;
    std::array<double, bed_integral_count> of_bed;
  };

  /// Catches a solution that has blown up and can still be solved for, so the margins are wide.
  [[nodiscard]] bool is_possible(double kinetic, double potential, double first_energy) const {
    // The surface does not show the kinetic energy of a flow through a wall or an open side.
    if (site_.has_open_walls() || site_.given) return true;
    const double rounding = site_.density * site_.gravity * area_ * std::pow(1e-6 * deepest_, 2);
    const bool has_grown =
        is_closed_ && kinetic + potential > first_energy + 0.5 * std::abs(first_energy) + rounding;
    // Water that starts out lower than still water has energy below zero.
    return !has_grown && kinetic >= -0.1 * std::abs(potential) - rounding;
  }

  Context& context_;
  const Site& site_ = *context_.model.site;
  double area_ = site_.domain().water_area();  ///< The water's, in m².
  double deepest_ = std::ranges::max(site_.depth);
  bool is_closed_ = context_.model.is_closed();
  double given_energy_ = 0;  ///< The energy in J of the last state that no step led to.
  Diagnostics& latest_ = context_.shared<Diagnostics>();
  SurfState& surf_ = context_.shared<SurfState>();
  const BedState& bed_ = context_.shared<BedState>();
  Buffer<double> cell_x_ = cells_inside(context_.executor, site_, west);
  Buffer<double> cell_y_ = cells_inside(context_.executor, site_, south);
  Buffer<Sums> sums_{context_.executor, 1, Memory::shared};
};

}  // namespace

void add_diagnostics(Registry& registry) {
  registry.in_precision([&]<class Real>(Real) { registry.process<Integrals<Real>>(); });
  const auto series = [&registry](const Quantity& quantity, auto member, Storage storage) {
    return Variable{quantity, {}, storage, [&registry, member](std::span<double> room) {
                      std::ranges::fill(room, registry.context().shared<Diagnostics>().*member);
                    }};
  };
  const bool is_flume = registry.model().site->grid.is_flume();
  const Quantity energy = is_flume ? Quantity{"energy", "wave energy per unit width", "J m-1"}
                                   : Quantity{"energy", "wave energy", "J"};
  const Quantity volume = is_flume
                              ? Quantity{"volume", "volume above still water per unit width", "m2"}
                              : Quantity{"volume", "volume above still water", "m3"};
  Group group{"diagnostics"};
  group.series = {series({"iterations", "solver iterations in the step", "1"},
                         &Diagnostics::iterations, Storage::int32),
                  series({"residual", "largest relative residual in the step", "1"},
                         &Diagnostics::residual, Storage::float64),
                  series(energy, &Diagnostics::energy, Storage::float64),
                  series(volume, &Diagnostics::volume, Storage::float64)};
  if (const Model& model = registry.model(); model.sea.tide) {
    const auto read = [&registry, &model](std::span<double> room) {
      const auto step = static_cast<double>(registry.context().stepper.present().step);
      std::ranges::fill(room, model.sea.tide_at(step * model.numerics.time_step));
    };
    group.series.push_back({{"tide", "rise of the water level", "m"}, {}, Storage::float64, read});
  }
  registry.output({group, {0, registry.model().numerics.steps}});
}

}  // namespace undula
