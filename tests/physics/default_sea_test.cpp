// What a sea and its statistics are when a case leaves them to the program.
#include <gmock/gmock.h>

#include "model/filling.hpp"
#include "tests/physics/stored_run.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(DefaultSeas);

/// The wave that two waves along one line bind at their difference has this times the product of
/// their amplitudes. The formula is Dalzell's (1999).
double difference_factor(double one, double other, double h) {
  const double k1 = k_of(one, h);
  const double k2 = k_of(other, h);
  const double beat = one - other;
  const double free = std::pow(omega_of(k1 - k2, h), 2);
  const double apart = beat * beat - free;
  return (one * one + other * other) / (2 * g) +
         one * other / (2 * g) * (1 + 1 / (std::tanh(k1 * h) * std::tanh(k2 * h))) *
             (beat * beat + free) / apart +
         beat / (2 * g * apart) *
             (std::pow(one, 3) / std::pow(std::sinh(k1 * h), 2) -
              std::pow(other, 3) / std::pow(std::sinh(k2 * h), 2));
}

void expect_bound_long_waves(const Device& device, const std::string& maker) {
  constexpr double repeat = 300;
  constexpr int beats = 12;
  Basin basin(device, R"(
domain: {x: [0, 600]}
bathymetry: {depth: 8}
waves: {type: jonswap, hs: 0.4, tp: 10, repeat: 300}
boundaries: {west: generation, east: absorption}
time: {end: 550, step: 0.25}
)",
              {"boundaries.west=" + maker});
  const auto found = basin.harmonics(repeat, 1, beats);
  const Sea& sea = basin.setup.sea.seas.at(0);
  for (const double x : {220.0, 300.0, 380.0}) {
    const auto node = static_cast<int>(basin.grid().x.place_of(x));
    const auto amplitude = [&](const Component& wave) {
      return std::polar(wave.amplitude,
                        wave.kx * (basin.grid().x.node(node) - sea.x0) + wave.phase);
    };
    std::vector<Complex> bound(beats);
    for (const Component& one : sea.components) {
      for (const Component& other : sea.components) {
        const auto n = std::lround((one.omega - other.omega) * repeat / (2 * pi));
        if (n < 1 || n > beats) continue;
        bound[n - 1] += difference_factor(one.omega, other.omega, 8) * amplitude(one) *
                        std::conj(amplitude(other));
      }
    }
    double free = 0;
    double all = 0;
    for (int n = 0; n < beats; ++n) {
      free += std::norm(found[n][node] - bound[n]);
      all += std::norm(bound[n]);
    }
    EXPECT_LT(measured("free long waves over bound ones", std::sqrt(free / all)), 0.15);
  }
}

TEST_P(DefaultSeas, TheLongWavesOfARandomSeaAreThoseThatAreBoundToIt) {
  expect_bound_long_waves(device(), "generation");
  expect_bound_long_waves(device(), "paddle");
}

/// The Hm0 over its `hs` of a sea that repeats after 100 periods, in a wavelength near the wave
/// maker.
double share_of_hm0(const Device& device, const std::string& maker, double hs, double tp,
                    double h) {
  const double length = 2 * pi / k_of(2 * pi / tp, h);
  const StoredRun run(device,
                      fmt::format(R"(
domain: {{x: [0, {}]}}
bathymetry: {{depth: {}}}
waves: {{type: jonswap, hs: {}, tp: {}, repeat: {}}}
boundaries: {{west: {}, east: absorption}}
time: {{end: {}}}
output: {{statistics: {{start: {}}}}}
)",
                                  6 * length, h, hs, tp, 100 * tp, maker, 125 * tp, 25 * tp));
  const double edge = run.setup.site->zone(west).width + length / 2;
  const std::vector<double> x = run["/x"];
  const std::vector<double> hm0 = run["/statistics/hm0"];
  std::vector<double> beyond;
  for (std::size_t n = 0; n < x.size(); ++n) {
    if (x[n] > edge && x[n] < edge + length) beyond.push_back(hm0[n] / hs);
  }
  return measured(maker + ": Hm0 over hs", mean_of(beyond));
}

// Uncorrected, these are 2 to 5% off.
TEST_P(DefaultSeas, ASteepSeaHasItsHeightBeyondTheWaveMaker) {
  EXPECT_NEAR(share_of_hm0(device(), "generation", 7, 10, 60), 1, 0.015);
  EXPECT_NEAR(share_of_hm0(device(), "paddle", 6, 10, 60), 1, 0.015);
  EXPECT_NEAR(share_of_hm0(device(), "paddle", 1, 14, 5), 1, 0.015);
}

TEST(SeaCorrection, ASeaThatBreaksAtItsWaveMakerIsWarnedOfAndCountedAsItIs) {
  const std::string yaml = R"(
domain: {x: [0, 600]}
bathymetry: {depth: 8}
waves: {type: jonswap, hs: 3.6, tp: 10, repeat: 500}
boundaries: {west: generation, east: absorption}
time: {end: 600}
)";
  const Model model = corrected(parse_case(yaml, "test.yaml"));
  ASSERT_FALSE(model.warnings.empty());
  EXPECT_THAT(model.warnings.back(), ::testing::HasSubstr("test.yaml:4"));
  EXPECT_THAT(model.warnings.back(), ::testing::HasSubstr("Make it in deeper water"));
  EXPECT_LT(incident_hm0(model, 100, 600), 0.98 * 3.6);
  const Model plain =
      corrected(parse_case(yaml, "test.yaml", {.overrides = {"waves.corrections=0"}}));
  EXPECT_EQ(plain.sea.sources[0].gain, 1);
  EXPECT_NEAR(incident_hm0(plain, 100, 600), 3.6, 0.02);
}

// In deep water the paddle must allow for its local waves.
TEST_P(DefaultSeas, APaddleMakesTheHarmonicOfAWaveAndNoFreeOne) {
  for (const auto& [height, period, step, length] :
       {std::array{0.15, 3.5, 0.05, 80.0}, {0.05, 1.2, 0.025, 18.0}}) {
    Basin basin(device(), fmt::format(R"(
domain: {{x: [0, {}]}}
bathymetry: {{depth: 1}}
waves: {{type: stream_function, height: {}, period: {}}}
boundaries: {{west: paddle, east: absorption}}
time: {{end: {}, step: {}}}
)",
                                      length, height, period, 2800 * step, step));
    const std::vector<Complex> second = basin.harmonics(period, 4, 2)[1];
    const double bound = basin.setup.sea.waves.at(0).wave.eta_harmonics.at(1);
    for (int i = 0; basin.grid().x.node(i) < length * 55 / 80; ++i) {
      if (basin.grid().x.node(i) < length * 5 / 80) continue;
      ASSERT_NEAR(std::abs(second[i]) / bound, 1, 0.15) << period << " s, node " << i;
    }
  }
}

// Madsen (1971) gives the motion of a piston that makes a long wave with no free harmonic.
TEST_P(DefaultSeas, APaddlesStrokeIsThatWhichARealOneNeeds) {
  constexpr double a = 0.02;
  constexpr double omega = 2 * pi / 5;
  const StoredRun run(device(), R"(
domain: {x: [0, 80]}
bathymetry: {depth: 1}
waves: {type: stream_function, height: 0.04, period: 5}
boundaries: {west: paddle, east: absorption}
time: {end: 40, step: 0.1}
output: {paddles: {start: 30.1}}
)");
  const std::vector<double> time = run["/paddles/time"];
  const std::vector<double> position = run["/paddles/position"];
  std::array<Complex, 2> harmonics{};
  for (std::size_t n = 0; n < time.size(); ++n) {
    for (const int m : {0, 1})
      harmonics.at(m) += position[n] * std::polar(2.0 / time.size(), (m + 1) * omega * time[n]);
  }
  const double kh = k_of(omega, 1);
  const double n = (1 + 2 * kh / std::sinh(2 * kh)) / 2;
  const double stroke = a * n / std::tanh(kh);
  const double second = stroke * a / (2 * n) * (3 / (4 * std::pow(std::sinh(kh), 2)) - n / 2);
  EXPECT_LT(std::abs(harmonics[0] / Complex(0, stroke) - 1.0), 0.02);
  EXPECT_LT(std::abs(harmonics[1] / Complex(0, second) - 1.0), 0.05);
}

TEST_P(DefaultSeas, APaddleTakesUpWhatComesBack) {
  for (const char* motion : {"boundaries.west.motion=piston", "boundaries.west.motion=flap"}) {
    for (const double length : {40.0, 41.3}) {
      Basin basin(device(), R"(
bathymetry: {depth: 1}
waves: {type: linear, height: 0.005, period: 2}
boundaries: {west: {type: paddle}}
time: {end: 140, step: 0.05}
)",
                  {motion, fmt::format("domain.x=[0, {}]", length)});
      // The far wall doubles the wave, and what the paddle sent on again would add to that.
      EXPECT_NEAR(measured("wave on the wall", std::abs(basin.harmonics(2, 4)[0].back()) / 0.005),
                  1, 0.05);
    }
  }
}

TEST_P(DefaultSeas, StatisticsWaitUntilTheSeaHasFilledTheDomain) {
  const StoredRun run(device(), R"(
domain: {x: [0, 1200]}
bathymetry: {depth: 20}
waves: {type: linear, height: 0.5, period: 8}
boundaries: {west: generation, east: absorption}
time: {end: 400}
output: {statistics: {}}
)");
  const std::vector<double> x = run["/x"];
  const std::vector<double> hm0 = run["/statistics/hm0"];
  for (std::size_t n = 0; n < x.size(); ++n) {
    if (x[n] < 200 || x[n] > 1000) continue;
    ASSERT_NEAR(hm0[n] / (0.5 * std::numbers::sqrt2), 1, 0.02) << x[n];
  }
  EXPECT_NEAR(run["/statistics/tm02"].front(), 8, 0.08) << "on the wall behind the zone";
}

}  // namespace
}  // namespace undula::testing
