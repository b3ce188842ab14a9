// A pressure on the surface, against linear theory.
#include "tests/physics/stored_run.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(SurfacePressures);

constexpr double rho_g = 1025 * g;

TEST_P(SurfacePressures, ASteadyOneGivesTheInverseBarometer) {
  // Not small, and over an uneven bed: it is exact all the same.
  const StoredRun run(device(), R"(
domain: {x: [-40, 40]}
grid: {dx: 0.5}
bathymetry: {depth: 1.5 + 0.3*tanh(x/5)}
boundaries: {west: {type: absorption, width: 20}, east: {type: absorption, width: 20}}
pressure: 101325 + 3000*exp(-x^2/16)*min(1, t/10)
time: {end: 80}
output: {precision: double, kinematics: {points: [[0, -1]], start: 80}}
)");
  const std::vector<double> eta = run["eta"];
  std::vector<double> exact;
  for (const double x : run["x"]) exact.push_back(-3000 * std::exp(-x * x / 16) / rho_g);
  const std::vector<double> last(eta.begin() + 161, eta.end());
  EXPECT_LT(measured("inverse barometer", largest_difference(last, exact) / largest_size(exact)),
            1e-3);
  EXPECT_NEAR(run["kinematics/pressure"].back(), 101325 + rho_g, 3);
}

/// A mode of the surface under a head that goes as exp(-i sigma t) from rest, over that head.
Complex response(double omega, double sigma, double t) {
  const Complex i(0, 1);
  return omega * omega / (sigma * sigma - omega * omega) *
         (std::exp(-i * sigma * t) - std::cos(omega * t) + i * sigma / omega * std::sin(omega * t));
}

/// Of 20 exp(-r^2) Pa that set out from the origin at 2.5 m/s, on water 2 m deep.
std::vector<double> wake(const Grid& grid, double t) {
  std::vector<double> eta(grid.columns());
  const double dkx = pi / grid.x.length();
  const double dky = pi / grid.y.length();
  for (int n = 0; n * dky < 7; ++n) {
    const double ky = n * dky;
    std::vector<double> along(grid.x.n);
    for (int m = 0; m * dkx < 7; ++m) {
      const double kx = (m + 0.5) * dkx;
      const double k = std::hypot(kx, ky);
      const Complex mode = 20 / rho_g * pi * std::exp(-k * k / 4) *
                           response(omega_of(k, 2), 2.5 * kx, t) * (n == 0 ? 2.0 : 4.0) * dkx *
                           dky / (4 * pi * pi);
      for (int i = 0; i < grid.x.n; ++i)
        along[i] += (mode * std::polar(1.0, kx * grid.x.node(i))).real();
    }
    for (int j = 0; j < grid.y.n; ++j) {
      for (int i = 0; i < grid.x.n; ++i)
        eta[grid.index(i, j)] += along[i] * std::cos(ky * grid.y.node(j));
    }
  }
  return eta;
}

TEST_P(SurfacePressures, AMovingOneLeavesKelvinsWake) {
  Basin basin(device(), R"(
domain: {x: [-32, 40], y: [0, 12]}
grid: {dx: 0.25, dy: 0.25}
bathymetry: {depth: 2}
pressure: 20*exp(-((x - 2.5*t)^2 + y^2))
time: {end: 7}
)");
  const std::vector<double> theory = wake(basin.run().grid(), 7);
  EXPECT_LT(
      measured("Kelvin's wake", largest_difference(basin.eta(), theory) / largest_size(theory)),
      0.03);
}

TEST_P(SurfacePressures, ASteadyOneOnACurrentLeavesTheSameWake) {
  Basin basin(device(), R"(
domain: {x: [-49.5, 22.5], y: [0, 12]}
grid: {dx: 0.25, dy: 0.25}
bathymetry: {depth: 2}
boundaries: {west: periodic}
current: [-2.5, 0]
pressure: 20*exp(-(x^2 + y^2))
time: {end: 7}
)");
  Grid moved = basin.run().grid();
  moved.x.lower += 17.5;
  moved.x.upper += 17.5;
  const std::vector<double> theory = wake(moved, 7);
  EXPECT_LT(
      measured("wake on a current", largest_difference(basin.eta(), theory) / largest_size(theory)),
      0.03);
}

// Proudman (1929): long waves, which are the forced one and the free ones that its start leaves.
TEST_P(SurfacePressures, AtTheCriticalSpeedTheWaveGrowsSteadily) {
  const double c = std::sqrt(g * 40);
  for (const double froude : {0.7, 1.0, 1.3}) {
    Basin basin(device(), fmt::format(R"(
domain: {{x: [-120000, 160000]}}
grid: {{dx: 500}}
bathymetry: {{depth: 40}}
pressure: 10*exp(-((x - {}*t)/5000)^2)
time: {{end: 5000}}
)",
                                      froude * c));
    const auto head = [](double x) { return 10 / rho_g * std::exp(-x * x / 25e6); };
    for (const int steps_left : {static_cast<int>(basin.setup.numerics.steps / 2), 0}) {
      const double ct = c * basin.run(steps_left).simulation.time();
      std::vector<double> theory;
      for (int i = 0; i < basin.grid().x.n; ++i) {
        const double x = basin.grid().x.node(i);
        const double forced = head(x - froude * ct);
        const double with_it = froude == 1 ? -ct * (x - ct) / 25e6 * forced
                                           : (forced - head(x - ct)) / (2 * (1 - froude));
        theory.push_back(-with_it - (forced - head(x + ct)) / (2 * (1 + froude)));
      }
      EXPECT_LT(measured(fmt::format("Proudman, Froude number {}", froude),
                         largest_difference(basin.eta(), theory) / largest_size(theory)),
                0.03);
    }
  }
}

}  // namespace
}  // namespace undula::testing
