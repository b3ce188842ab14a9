// Gauges, which read the elevation after every step.
#include "probes/elevations.hpp"
#include "probes/probes.hpp"
#include "processes/processes.hpp"

namespace undula {
namespace {

std::vector<Point> points_of(const std::vector<Gauge>& gauges) {
  std::vector<Point> points(gauges.size());
  std::ranges::transform(gauges, points.begin(), [](const Gauge& at) { return Point{at.x, at.y}; });
  return points;
}

template <class Real>
class Gauges final : public Process {
 public:
  explicit Gauges(Context& context)
      : context_(context),
        elevations_(context, wet_test(), points_of(context.model.output.gauges)) {}

  void measure(const Stage& state) override {
    Stage shown = state;
    if (table_.level != nullptr) shown.surface.eta = table_.level;
    elevations_.launch(shown);
  }

  bool collect(const SolverStatus& /*solver*/, bool /*is_given*/) override {
    std::vector<double>& eta = context_.shared<GaugeReadings>().eta;
    eta.clear();
    for (const Elevations::Reading& reading : elevations_.collect()) eta.push_back(reading.eta);
    return true;
  }

  /// The readings are not saved, since the surface gives them again.
  void restore(const StateReader& /*reader*/, const Stage& state) override {
    measure(state);
    context_.executor.queue().wait();
    collect({}, true);
  }

 private:
  [[nodiscard]] WetTest wet_test() const {
    WetTest wet = context_.wet_test<Real>();
    if (table_.depth != nullptr) wet.depth = table_.depth;
    return wet;
  }

  Context& context_;
  const WaterTable& table_ = context_.shared<WaterTable>();
  Elevations elevations_;
};

}  // namespace

void add_gauges(Registry& registry) {
  const Model& model = registry.model();
  if (model.output.gauges.empty()) return;
  registry.in_precision([&]<class Real>(Real) { registry.process<Gauges<Real>>(); });
  Group group{"gauges", place_variables(model.site->grid, "gauge", model.output.gauges)};
  group.constants[0].quantity.long_name = "x of the gauge";
  group.constants[1].quantity.long_name = "y of the gauge";
  group.constants[2].quantity.long_name = "name of the gauge";
  Variable eta{quantities::eta, group.constants[0].dimensions, field_storage(model)};
  eta.quantity.coordinates = "x y name";
  eta.is_elevation = true;
  eta.read = [&registry](std::span<double> room) {
    std::copy_n(registry.context().shared<GaugeReadings>().eta.begin(), room.size(), room.begin());
  };
  group.series = {eta};
  registry.output({group, model.output.gauge_times});
}

}  // namespace undula
