// Gauges and the samples of berths, which read the elevation after every step.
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

struct BerthReadings : GaugeReadings {};

template <class Real, class Readings>
class Gauges final : public Process {
 public:
  Gauges(Context& context, const std::vector<Point>& points)
      : context_(context), elevations_(context, wet_test(), points) {}

  void measure(const Stage& state) override {
    Stage shown = state;
    if (table_.level != nullptr) shown.surface.eta = table_.level;
    elevations_.launch(shown);
  }

  bool collect(const SolverStatus& /*solver*/, bool /*is_given*/) override {
    std::vector<double>& eta = context_.shared<Readings>().eta;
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

/// Declares the process that reads the points, and returns their series.
template <class Readings>
Variable elevations_at(Registry& registry, const std::vector<Point>& points,
                       const char* dimension) {
  registry.in_precision(
      [&]<class Real>(Real) { registry.process<Gauges<Real, Readings>>(points); });
  Variable eta{quantities::eta, {{dimension, points.size()}}, field_storage(registry.model())};
  eta.is_elevation = true;
  eta.read = [&registry](std::span<double> room) {
    std::copy_n(registry.context().shared<Readings>().eta.begin(), room.size(), room.begin());
  };
  return eta;
}

}  // namespace

void add_gauges(Registry& registry) {
  const Model& model = registry.model();
  if (model.output.gauges.empty()) return;
  Group group{"gauges", place_variables(model.site->grid, "gauge", model.output.gauges)};
  group.constants[0].quantity.long_name = "x of the gauge";
  group.constants[1].quantity.long_name = "y of the gauge";
  group.constants[2].quantity.long_name = "name of the gauge";
  group.series = {elevations_at<GaugeReadings>(registry, points_of(model.output.gauges), "gauge")};
  group.series[0].quantity.coordinates = "x y name";
  registry.output({group, model.output.gauge_times});
}

void add_berths(Registry& registry) {
  const Model& model = registry.model();
  const std::vector<Berth>& berths = model.output.berths;
  if (berths.empty()) return;
  Variable names{{"name", "name of the berth"}, {{"berth", berths.size()}}};
  std::vector<Point> corners;
  std::vector<Point> samples;
  std::vector<double> corner_counts;
  std::vector<double> sample_counts;
  for (const Berth& berth : berths) {
    names.labels.push_back(berth.name);
    corners.insert(corners.end(), berth.outline.begin(), berth.outline.end());
    samples.insert(samples.end(), berth.samples.begin(), berth.samples.end());
    corner_counts.push_back(static_cast<double>(berth.outline.size()));
    sample_counts.push_back(static_cast<double>(berth.samples.size()));
  }
  std::vector<Variable> places = place_variables(model.site->grid, "point", samples);
  places[0].quantity = {"point_x", "x of the point", "m"};
  places[1].quantity = {"point_y", "y of the point", "m"};
  Group group{"berths", place_variables(model.site->grid, "corner", corners)};
  group.constants.insert(
      group.constants.end(),
      {names, places[0], places[1],
       list_of({"corners", "number of corners", "1"}, "berth", corner_counts, Storage::int32),
       list_of({"points", "number of points", "1"}, "berth", sample_counts, Storage::int32)});
  group.series = {elevations_at<BerthReadings>(registry, samples, "point")};
  registry.output({group, model.output.berth_times});
}

}  // namespace undula
