// Pistons and flaps, against Biesel's theory.
#include "tests/output/scratch.hpp"
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Paddles);

constexpr double stroke = 1e-6;

/// Six wavelengths of 1 m.
Model tank(double kh, const std::vector<std::string>& overrides = {}) {
  const double period = 2 * pi / omega_of(2 * pi, kh / (2 * pi));
  return parse_case(fmt::format(R"(
domain: {{x: [0, 6]}}
grid: {{nx: 121}}
bathymetry: {{depth: {}}}
waves: {{type: linear, height: 2e-6, period: {}, phase: 30}}
boundaries: {{east: absorption}}
time: {{end: {}, step: {}}}
)",
                                kh / (2 * pi), period, 40 * period, period / 40),
                    "test.yaml", {.overrides = overrides});
}

/// The complex amplitude at x = 3 m, far from the paddle's own disturbance.
Complex far_field(const Device& device, const Model& setup, int i = 60) {
  return Basin(device, setup).harmonics(setup.sea.waves[0].wave.period(), 4)[0].at(i);
}

std::function<double(double)> swinging(double omega) {
  return [=](double t) {
    return std::min(1.0, std::max(0.0, omega * t / (6 * pi))) * stroke * omega *
           std::cos(omega * t);
  };
}

TEST_P(Paddles, MakeTheHeightsOfBieselsTheory) {
  for (const double kh : {0.3, 1.0, 2.0, pi, 2 * pi}) {
    Model setup = tank(kh);
    const auto motion = swinging(setup.sea.waves[0].wave.omega);
    const double piston = 2 * (std::cosh(2 * kh) - 1) / (std::sinh(2 * kh) + 2 * kh);
    setup.own_site().sides[west] = Paddle{{}, motion};
    const double of_piston = std::abs(far_field(device(), setup)) / (stroke * piston);
    EXPECT_NEAR(measured(fmt::format("piston / theory at kh = {:.2f}", kh), of_piston), 1, 0.02);

    const double flap = 4 * std::sinh(kh) / kh * (kh * std::sinh(kh) - std::cosh(kh) + 1) /
                        (std::sinh(2 * kh) + 2 * kh);
    setup.own_site().sides[west] = Paddle{-kh / (2 * pi), motion};
    EXPECT_NEAR(measured("flap / theory", std::abs(far_field(device(), setup)) / (stroke * flap)),
                1, 0.02);
  }
}

TEST_P(Paddles, RipplesInAMeasuredMotionMakeNoWaves) {
  constexpr double kh = 1;
  const double omega = omega_of(2 * pi, kh / (2 * pi));
  const double period = 2 * pi / omega;
  const double piston = 2 * (std::cosh(2 * kh) - 1) / (std::sinh(2 * kh) + 2 * kh);
  // The ripple beats with the 40 steps of a period, so bare samples of it look like the wave
  // itself.
  std::string table = "t,x\n";
  for (int row = 0; row <= 400 * 41; ++row) {
    const double phase = 2 * pi * row / 400;
    const double size = std::min(1.0, phase / (6 * pi)) * stroke;
    table += fmt::format("{},{}\n", row * period / 400,
                         size * (std::sin(phase) + 0.02 * std::sin(41 * phase)));
  }
  const Scratch folder;
  folder.write("x.csv", table);
  const Model setup = tank(kh, {fmt::format("boundaries.west={{type: paddle, file: '{}'}}",
                                            (folder / "x.csv").string())});
  EXPECT_NEAR(measured("height / theory", std::abs(far_field(device(), setup)) / (stroke * piston)),
              1, 0.02);
}

TEST_P(Paddles, MakeTheWaveAskedForWithItsPhaseWhereverTheHinge) {
  for (const std::optional<double> hinge : {std::optional<double>(), {-0.1}, {-0.2}, {-1.0}}) {
    Model setup = tank(2);
    setup.own_site().sides[west] = Paddle{hinge};
    const Complex error = far_field(device(), setup) / std::polar(1e-6, pi / 6) - 1.0;
    EXPECT_LT(measured("error", std::abs(error)), 0.02);
  }
}

TEST_P(Paddles, MakeAnObliqueWaveFromTheNorth) {
  // It runs 20 degrees off south, so the box holds one wavelength along x.
  const double along = std::sin(pi / 9);
  Model setup = tank(2, {fmt::format("domain={{x: [0, {}], y: [-6, 0]}}", 1 / along),
                         "grid={nx: 16, ny: 121}", "waves.direction=-70",
                         "boundaries={west: periodic, south: {type: absorption, width: 2.5}}"});
  setup.own_site().sides[north] = Paddle{};
  const Complex exact = std::polar(1e-6, pi / 6 + 2 * pi * (5.0 / 16 + 2 * std::cos(pi / 9)));
  const Complex wave = far_field(device(), setup, static_cast<int>(setup.site->grid.index(5, 80)));
  EXPECT_LT(measured("error", std::abs(wave / exact - 1.0)), 0.02);
}

TEST_P(Paddles, APistonPushesInTheVolumeThatItSweeps) {
  Model setup = tank(1, {"boundaries=null", "time={end: 3, step: 0.01}"});
  setup.own_site().sides[east] =
      Paddle{{}, [](double t) { return t < 2 ? 0.05 * std::pow(std::sin(pi * t / 2), 2) : 0; }};
  const double volume = Basin(device(), setup).run().simulation.diagnostics().volume;
  EXPECT_NEAR(measured("volume / swept", volume / (0.05 / (2 * pi))), 1, 2e-3);
}

}  // namespace
}  // namespace undula::testing
