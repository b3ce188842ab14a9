// The flow beside a paddle, against Biesel's theory with its evanescent modes.
#include "tests/physics/flow_errors.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(FlowBesideAPaddle);

constexpr double depth = 0.4;
constexpr double amplitude = 1e-6;
constexpr double period = 0.8;
constexpr double omega = 2 * pi / period;

/// Root n of omega^2 = g k tanh(k h): the travelling wave's, and then the imaginary ones.
Complex wavenumber(int n) {
  if (n == 0) return k_of(omega, depth);
  double kh = n * pi;
  for (int pass = 0; pass < 100; ++pass) kh = n * pi - std::atan(omega * omega * depth / g / kh);
  return {0, kh / depth};
}

/// The share of cosh k (z + h) in a piston's motion, or in that of a flap hinged at the bed.
Complex share_of_mode(Complex k, bool is_flap) {
  const Complex kh = k * depth;
  const Complex of_shape = std::sinh(kh) - (is_flap ? (std::cosh(kh) - 1.0) / kh : 0);
  return 4.0 * of_shape / (std::sinh(2.0 * kh) + 2.0 * kh);
}

/// The paddle's velocity is that which sends out amplitude cos(k x - omega t).
Theory biesel(bool is_flap) {
  std::vector<std::pair<Complex, Complex>> modes;
  modes.reserve(60);
  for (int n = 0; n < 60; ++n)
    modes.emplace_back(wavenumber(n), share_of_mode(wavenumber(n), is_flap));
  const Complex speed = amplitude * omega / (modes[0].second * std::sinh(modes[0].first * depth));
  return [=](double x, double /*y*/, double z, double t) {
    const Complex i(0, 1);
    Complex u = 0;
    Complex w = 0;
    Complex potential = 0;
    for (const auto& [k, share] : modes) {
      const Complex size = speed * share * std::exp(i * (k * x - omega * t));
      u += size * std::cosh(k * (z + depth));
      w += size * std::sinh(k * (z + depth)) / i;
      potential += size * std::cosh(k * (z + depth)) / (i * k);
    }
    const double ax = omega * u.imag();
    const double az = omega * w.imag();
    const double pressure = -rho * (omega * potential.imag() + g * z);
    return Flow{u.real(), 0, w.real(), ax, 0, az, ax, 0, az, pressure};
  };
}

/// Waves about 1 m long. The first column is three spacings from the paddle.
const std::string tank = fmt::format(R"(
domain: {{x: [0, 5]}}
grid: {{dx: 0.025, nz: 13}}
bathymetry: {{depth: {}}}
waves: {{type: linear, height: {}, period: {}, ramp: 6}}
boundaries: {{west: paddle, east: {{type: absorption, width: 3}}}}
time: {{end: 20, step: 0.02}}
output:
  precision: double
  kinematics: {{columns: [0.075, 0.0875, 0.11, 0.2, 0.4, 1.2], start: 19.2, every: 0.06}}
)",
                                     depth, 2 * amplitude, period);

TEST_P(FlowBesideAPaddle, HasTheEvanescentModesOfAPistonAndOfAFlap) {
  for (const std::string motion : {"piston", "flap"}) {
    for (const char* setting :
         {"filter.strength=0", "output.kinematics.columns=[0.175, 0.1875, 0.21, 0.4, 1.2]"}) {
      const StoredRun run(
          device(), tank,
          {"boundaries.west={type: paddle, absorb: false, motion: " + motion + "}", setting});
      EXPECT_TRUE(run.setup.warnings.empty());
      EXPECT_LT(errors_in(run, "/columns/", biesel(motion == "flap")).worst(motion), 0.005);
    }
  }
}

// At the paddle's own corner the theory's vertical velocity is infinite, so the points lie under
// it.
TEST_P(FlowBesideAPaddle, IsRightUpToItsFace) {
  for (const std::string motion : {"piston", "flap"}) {
    // Friction brings in the scheme of the shallows.
    for (const char* setting : {"boundaries.west.absorb=false", "boundaries.west.absorb=true",
                                "friction.roughness=1e-9"}) {
      const StoredRun run(device(), tank,
                          {"boundaries.west={type: paddle, motion: " + motion + "}", setting,
                           "output.kinematics.columns=null",
                           "output.kinematics.points=[[0, -0.3], [0, -0.1], [0.01, -0.06], [0.025, "
                           "-0.02], [0.05, -0.01]]"});
      EXPECT_TRUE(run.setup.warnings.empty());
      EXPECT_LT(errors_in(run, "/kinematics/", biesel(motion == "flap")).worst(motion), 0.02)
          << setting;
    }
  }
}

// A thin wall along the waves leaves them as they are. It is five cells from these points.
TEST_P(FlowBesideAPaddle, IsRightOnItsFaceNearAStructure) {
  const StoredRun run(
      device(), tank,
      {"domain.y=[0, 0.3]", "grid.dy=0.025", "boundaries.west.absorb=false",
       "structures=[{wall: [[-1, 0.2625], [6, 0.2625]]}]", "output.kinematics.columns=null",
       "output.kinematics.points=[[0, 0.125, -0.3], [0, 0.125, -0.1]]"});
  EXPECT_LT(errors_in(run, "/kinematics/", biesel(false)).worst("near a wall"), 0.02);
}

TEST_P(FlowBesideAPaddle, HasThePressureOfAMeasuredStartFromRest) {
  const Scratch folder;
  std::string table = "time (s),velocity (m/s)\n";
  for (int n = -20; n <= 20; ++n) table += fmt::format("{},{}\n", 0.1 * n, 1e-5 * n);
  folder.write("motion.csv", table);
  const StoredRun run(
      device(), tank,
      {"waves=null", "time.end=0.02", "output.kinematics.start=0", "output.kinematics.end=0",
       fmt::format("boundaries.west={{type: paddle, file: '{}', start: 0}}",
                   (folder / "motion.csv").string())});
  // The water is at rest and the piston gains 1e-4 m/s a second, so only the modes that vanish on
  // the surface are stirred.
  const Theory impulsive = [](double x, double /*y*/, double z, double /*t*/) {
    Flow flow{};
    flow[9] = -rho * g * z;
    for (int n = 0; n < 60; ++n) {
      const double k = (n + 0.5) * pi / depth;
      const double size = 2e-4 / (k * depth) * std::exp(-k * x);
      flow[3] = flow[6] -= size * std::sin(k * z);
      flow[5] = flow[8] += size * std::cos(k * z);
      flow[9] -= rho * size / k * std::sin(k * z);
    }
    return flow;
  };
  EXPECT_LT(errors_in(run, "/columns/", impulsive).worst("start"), 0.005);
}

}  // namespace
}  // namespace undula::testing
