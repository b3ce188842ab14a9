// Seas and plane waves reach the grid as their own formulas say.
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(SampledSeas);

constexpr double depth = 0.5;
constexpr double amplitude = 1e-6;

Component component(double period, double direction, double phase) {
  const double k = k_of(2 * pi / period, depth);
  return {amplitude, 2 * pi / period, k * std::cos(direction), k * std::sin(direction), phase};
}

/// A linear wave, as the solver gets a solitary one.
class Sinusoid final : public PlaneWave {
 public:
  Sinusoid(double period, double heading) {
    direction = heading;
    x0 = 1;
    highest_omega = 2 * pi / period;
    highest_wavenumber = k_of(highest_omega, depth);
  }

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override {
    std::vector<SurfaceValue> values;
    for (int t = 0; t < times.count; ++t) {
      for (int s = 0; s < distances.count; ++s) {
        const double theta = highest_wavenumber * distances[s] - highest_omega * times[t];
        values.push_back(
            {amplitude * std::cos(theta), amplitude * g / highest_omega * std::sin(theta)});
      }
    }
    return values;
  }
};

/// The same four oblique waves, once as trains and once as a sea and a plane wave.
TEST_P(SampledSeas, GiveWhatTheSameWavesGiveAsTrains) {
  const Model trains = parse_case(R"(
domain: {x: [0, 53], y: [-2, 2]}
grid: {nx: 531, ny: 37}
bathymetry: {depth: 0.5}
waves:
  - {type: linear, height: 2e-6, period: 0.9, direction: 10, phase: 90, position: [3, 1]}
  - {type: linear, height: 2e-6, period: 1.3, direction: -25, phase: 0, position: [3, 1]}
  - {type: linear, height: 2e-6, period: 2.2, direction: 170, phase: -45, position: [3, 1]}
  - {type: linear, height: 2e-6, period: 1.6, direction: 40, position: 1}
boundaries:
  west: {type: generation, width: 3}
  east: {type: generation, width: 3.3}
  north: {type: generation, width: 1}
initial: waves
time: {end: 4, step: 0.04}
)",
                                  "test.yaml");
  Model sampled = trains;
  Model& model = sampled;
  model.sea.waves.clear();
  model.sea.initial_trains = nullptr;
  model.sea.starts_with_seas = true;
  constexpr double degree = pi / 180;
  // The last is too short for the grid, and must be left out.
  model.sea.seas = {{{component(0.9, 10 * degree, pi / 2), component(1.3, -25 * degree, 0),
                      component(2.2, 170 * degree, -pi / 4), component(0.3, 0, 0)},
                     3,
                     1,
                     depth}};
  model.sea.plane_waves = {std::make_shared<Sinusoid>(1.6, 40 * degree)};

  Basin a(device(), trains);
  Basin b(device(), sampled);
  EXPECT_LT(measured("at first", largest_difference(a.eta(), b.eta()) / amplitude), 2e-3);
  EXPECT_LT(measured("at the end", largest_difference(a.run().eta(), b.run().eta()) / amplitude),
            5e-3);
}

}  // namespace
}  // namespace undula::testing
