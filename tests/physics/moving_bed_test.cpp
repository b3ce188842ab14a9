// A bed that moves, against linear theory, an exact nonlinear flow, and the balances of volume and
// energy.
#include <gmock/gmock.h>

#include <numeric>

#include "tests/physics/stored_run.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(MovingBeds);

/// The surface over a mode of the bed that rises as 1 - exp(-rate t). Hammack (1973), J. Fluid
/// Mech. 60.
double response(double k, double h, double rate, double t) {
  const double omega = omega_of(k, h);
  return rate * (rate * (std::cos(omega * t) - std::exp(-rate * t)) + omega * std::sin(omega * t)) /
         ((rate * rate + omega * omega) * std::cosh(k * h));
}

/// Over the largest elevation of theory.
double miss(const std::vector<double>& eta, const std::vector<double>& theory) {
  return largest_difference(eta, theory) / largest_size(theory);
}

TEST_P(MovingBeds, HammacksBlockMakesTheWaveOfLinearTheory) {
  constexpr double b = 12.2;
  // Impulsive, transitional and creeping, and the first of them downwards.
  for (const auto& [rate, lift] : {std::pair(4.0, 1e-4), {0.7, 1e-4}, {0.05, 1e-4}, {4.0, -1e-4}}) {
    Basin basin(device(), fmt::format(R"(
domain: {{x: [0, 80]}}
grid: {{dx: 0.08}}
bathymetry: {{depth: 1, uplift: {} * (x < {}) * (1 - exp(-{}*t))}}
time: {{end: 15, step: 0.025}}
)",
                                      lift, b, rate));
    for (const int steps_left : {560, 0}) {
      basin.run(steps_left);
      std::vector<double> theory(basin.grid().columns());
      for (int n = 0; n < 400; ++n) {
        const double k = n * pi / 80;
        const double mode = lift * (n == 0 ? b : 2 * std::sin(k * b) / k) / 80 *
                            response(k, 1, rate, basin.simulation.time());
        for (int i = 0; i < basin.grid().x.n; ++i)
          theory[i] += mode * std::cos(k * basin.grid().x.node(i));
      }
      EXPECT_LT(measured(fmt::format("Hammack, rate {}", rate), miss(basin.eta(), theory)), 0.02);
    }
  }
}

TEST_P(MovingBeds, ARoundUpliftOnAMapMakesTheRingsOfLinearTheory) {
  Basin basin(device(), R"(
domain: {x: [0, 24], y: [0, 24], origin: [500000, 6200000], rotation: 35}
grid: {nx: 61, ny: 49}
bathymetry:
  depth: 1
  uplift: 1e-3 * exp(-((x - 500000)^2 + (y - 6200000)^2)/4) * (1 - exp(-2*t))
time: {end: 5}
)");
  basin.run();
  std::vector<double> theory;
  for (std::size_t column = 0; column < basin.grid().columns(); ++column) {
    const std::size_t row = column / 61;
    const double r = std::hypot(0.4 * (column % 61), 0.5 * row);
    double sum = 0;
    for (int n = 0; n < 250; ++n) {
      const double k = 0.02 * (n + 0.5);
      sum +=
          0.02 * 2e-3 * std::exp(-k * k) * response(k, 1, 2, 5) * std::cyl_bessel_j(0, k * r) * k;
    }
    theory.push_back(sum);
  }
  EXPECT_LT(measured("round uplift", miss(basin.eta(), theory)), 0.02);
}

// Seen from a lift that rises steadily, nothing changes.
TEST_P(MovingBeds, ASteepWaveRidesUpUnchanged) {
  Model setup = parse_case(R"(
domain: {x: [0, 8]}
grid: {nx: 64}
bathymetry: {depth: 1, uplift: 0.1*t}
boundaries: {west: periodic}
waves: {type: stream_function, height: 0.35, length: 8}
initial: waves
time: {end: 5, step: 0.025}
)",
                           "test.yaml");
  setup.sea.initial_trains = [at_rest = setup.sea.initial_trains](Point at) {
    const SurfaceValue wave = at_rest(at);
    return SurfaceValue{wave.eta, wave.phi + 0.1 * wave.eta};
  };
  Basin basin(device(), std::move(setup));
  std::vector<double> exact(64);
  for (int i = 0; i < 64; ++i) exact[i] = 0.5 + basin.setup.sea.waves[0].surface(i / 8.0, 0, 5).eta;
  EXPECT_LT(measured("wave on a rising bed", largest_difference(basin.run().eta(), exact) / 0.35),
            1e-3);
}

TEST_P(MovingBeds, TheVolumeLiftedAppearsWhateverTheHistory) {
  for (const char* history :
       {"min(1, t/0.13)", "(t > 0.31)", "(t > 0)", "sin(pi*min(t, 1)/2)^2", "sqrt(min(t, 1))"}) {
    Basin basin(device(), fmt::format(R"(
domain: {{x: [-15, 15]}}
grid: {{dx: 0.2}}
bathymetry: {{depth: 1 + 0.2*tanh(x/4), uplift: "0.1*exp(-x^2/4) * {}"}}
time: {{end: 2, step: 0.05}}
)",
                                      history));
    const Diagnostics& found = basin.run().simulation.diagnostics();
    const double lifted = 0.2 * std::sqrt(pi);
    EXPECT_NEAR(found.lifted, lifted, 1e-12) << history;
    EXPECT_LT(measured(history, std::abs(found.volume / lifted - 1)), 1e-3);
  }
}

TEST_P(MovingBeds, OnlyTheWaterIsLiftedBesideLandAndStructures) {
  const StoredRun run(device(), R"(
domain: {x: [0, 16], y: [0, 8]}
grid: {dx: 0.25, dy: 0.25}
bathymetry:
  depth: min(1, (14.1 - x)/3)
  uplift: 0.02 * (1 + cos(x/3)) * min(t, 1) + 0*sqrt(15 - x)
coast: {min_depth: 0.3, reflection: 1}
structures: [{circle: {center: [5, 4], radius: 1}}]
time: {end: 3}
output: {precision: double}
)");
  const double lifted = 0.02 * (8 * (13.2 + 3 * std::sin(4.4)) -
                                pi * (1 + std::cos(5.0 / 3) * 6 * std::cyl_bessel_j(1, 1.0 / 3)));
  EXPECT_LT(measured("volume with land", std::abs(run["diagnostics/volume"].back() / lifted - 1)),
            5e-3);
  const std::vector<double> uplift = run["uplift"];
  ASSERT_EQ(uplift.size(), 2 * 65 * 33);
  EXPECT_EQ(uplift[0], 0);
  EXPECT_NEAR(uplift[65 * 33 + 12], 0.02 * (1 + std::cos(1)), 1e-15);
  EXPECT_TRUE(std::isnan(uplift.back()));
}

/// Half the depth high, and too slow to raise a breaker.
const std::string landslide = R"(
domain: {x: [0, 16]}
grid: {dx: 0.1}
bathymetry: {depth: 1 + 0.4*tanh((x - 8)/3), uplift: 0.35*exp(-(x - 6 - 0.6*t + sin(1.2*t)/2)^2)}
time: {end: 3, step: 0.02}
solver: {tolerance: 1e-6}
)";

// This ties the pressure on the bed, which takes its acceleration, to the energy.
TEST_P(MovingBeds, ALandslideDoesTheWorkThatTheWaterGains) {
  const StoredRun run(device(), landslide + "output: {precision: double, volume: {every: 0.02}}");
  const std::vector<double> pressure = run["volume/pressure"];
  const std::vector<double> uplift = run["volume/uplift"];
  const std::vector<double> depth = run["volume/depth"];
  constexpr std::size_t nx = 161;
  double work = 0;
  for (std::size_t n = 0; n <= 150; ++n) {
    const double t = 0.02 * n;
    for (std::size_t i = 0; i < nx; ++i) {
      const double ahead = 0.1 * i - 6 - 0.6 * t + std::sin(1.2 * t) / 2;
      const double rise = 2 * ahead * 0.6 * (1 - std::cos(1.2 * t)) * uplift[n * nx + i];
      const double dynamic = pressure[n * 9 * nx + i] - 1025 * g * (depth[i] - uplift[n * nx + i]);
      work += (n == 150 ? 0.5 : 1) * 0.02 * 0.1 * dynamic * rise;
    }
  }
  EXPECT_LT(measured("work of a landslide", std::abs(run["diagnostics/energy"].back() / work - 1)),
            2e-3);
}

TEST_P(MovingBeds, TimeIsOfFourthOrder) {
  const auto eta_with = [&](const char* step) {
    return Basin(device(), landslide,
                 {step, "filter.strength=0", "solver.tolerance=1e-11", "grid.dx=0.2"})
        .run()
        .eta();
  };
  const std::vector<double> coarse = eta_with("time.step=0.025");
  const std::vector<double> middle = eta_with("time.step=0.0125");
  const std::vector<double> fine = eta_with("time.step=0.00625");
  EXPECT_GT(
      measured("ratio", largest_difference(coarse, middle) / largest_difference(middle, fine)), 13);
}

TEST_P(MovingBeds, WaterOnAPistonHasItsVelocityAndFeelsItsAcceleration) {
  const StoredRun run(device(), R"(
domain: {x: [0, 4]}
grid: {nx: 21}
bathymetry: {depth: 1, uplift: 0.2*t^2}
time: {end: 1, step: 0.05}
output: {precision: double, kinematics: {points: [[1.3, -0.5], [2, -0.9]]}}
)");
  const auto last = [&](const char* name, int point) { return run[name].at(40 + point); };
  EXPECT_NEAR(last("kinematics/w", 0), 0.4, 1e-4);
  EXPECT_NEAR(last("kinematics/az", 0), 0.4, 1e-4);
  EXPECT_NEAR(last("kinematics/pressure", 0), 1025 * (g + 0.4) * 0.7, 0.1);
  EXPECT_TRUE(std::isnan(last("kinematics/pressure", 1)));
  EXPECT_NEAR(run["diagnostics/energy"].back(), 1025 * 4 * (0.16 + g * 0.04) / 2, 0.1);
}

TEST_P(MovingBeds, AFaultThatTheCheckMissedIsNamed) {
  Model setup = parse_case(R"yaml(
domain: {x: [0, 8]}
grid: {nx: 41}
bathymetry: {depth: 1, uplift: 0.01*sqrt(0.5 - t)}
time: {end: 0.2, step: 0.05}
)yaml",
                           "test.yaml");
  setup.numerics.steps = 100;
  Basin basin(device(), std::move(setup));
  EXPECT_THAT([&] { basin.run(); }, ::testing::ThrowsMessage<NumericalError>(
                                        ::testing::HasSubstr("bathymetry.uplift is not finite")));
}

TEST_P(MovingBeds, ABedThatRisesOutOfTheWaterShedsItAll) {
  Basin basin(device(), R"yaml(
domain: {x: [0, 40]}
grid: {nx: 201}
bathymetry: {depth: 0.5, uplift: 'exp(-(x - 20)^2/4)*sin(pi*min(t, 8)/16)^2'}
time: {end: 10}
)yaml");
  const std::vector<double> eta = basin.run().eta();
  EXPECT_NEAR(eta[100], 0.5, 0.005);
  // The surface rests on the island, and holds the volume by which the bed has risen.
  const double volume =
      0.2 * (std::reduce(eta.begin(), eta.end()) - (eta.front() + eta.back()) / 2);
  EXPECT_NEAR(volume / (2 * std::sqrt(pi)), 1, std::numeric_limits<float>::epsilon());
}

}  // namespace
}  // namespace undula::testing
