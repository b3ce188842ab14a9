// A run that is stopped and resumed gives what it would have given anyway.
#include <tuple>

#include "simulation/checkpoints.hpp"
#include "simulation/forecast.hpp"
#include "simulation/run.hpp"
#include "stepping/registry.hpp"
#include "store/checkpoint_file.hpp"
#include "tests/output/scratch.hpp"
#include "tests/physics/basin.hpp"
#include "tests/support/whole_results.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Resume);
UNDULA_SUITE_ON(ResumeElsewhere, Backend::cuda);

using Words = std::vector<std::string>;

/// A result that is made in legs, each by a simulation of its own.
class Relay {
 public:
  explicit Relay(std::string yaml, Words changes = {})
      : overrides(std::move(changes)), yaml_(std::move(yaml)) {}

  /// As `undula run --resume` does, until `last_step` or the end.
  RunSummary run(const Device& device, std::int64_t last_step = -1) {
    const EarlierRun earlier = find_earlier_run(destination);
    setup = parse_case(yaml_, "test.yaml", {.overrides = overrides, .resumed = earlier.run});
    return (earlier.has_checkpoint ? resume_case : run_case)(
        setup, device, destination, [&](const Progress& now) { return now.step != last_step; }, {});
  }

  std::string failure(const Device& device) {
    try {
      run(device);
    } catch (const NumericalError& error) {
      return error.what();
    }
    return "It did not fail.";
  }

  [[nodiscard]] Variables variables() const { return variables_of(destination.path); }

  Scratch folder;
  Destination destination{folder / "result.h5", true};
  Words overrides;
  Model setup;

 private:
  std::string yaml_;
};

auto figures_of(const RunSummary& s) {
  return std::tuple(s.status, s.steps, s.iterations, s.most_iterations, s.accelerated,
                    s.energy_drift, s.energy_drift_time, s.level_drift, s.highest_elevation,
                    s.breaking_steps, s.first_breaking_time);
}

/// The stops fall on both parities, and before, on and after the steps at which guesses are fitted.
RunSummary expect_same_bits(const Device& device, const std::string& yaml, const Words& changes) {
  Relay straight(yaml, changes);
  RunSummary wanted = straight.run(device);
  Relay broken(yaml, changes);
  for (const int stop : {0, 1, 2, 5, 11, 16, 17, 18, 33, 51, 70, 99, 128, 171, 202, 239}) {
    if (stop < wanted.steps) {
      EXPECT_EQ(broken.run(device, stop).steps, stop);
    }
  }
  const RunSummary found = broken.run(device);
  EXPECT_GT(found.first_step, 0);
  EXPECT_EQ(figures_of(found), figures_of(wanted));
  EXPECT_TRUE(have_same_bits(broken.variables(), straight.variables()));
  return wanted;
}

TEST_P(Resume, SurfAroundAStructureHasTheSameBits) {
  const RunSummary summary = expect_same_bits(device(), surf_case, {});
  EXPECT_GT(summary.breaking_steps, 100);
}

TEST_P(Resume, SwashWithFrictionAndATideHasTheSameBits) {
  EXPECT_GT(expect_same_bits(device(), swash_case, {}).breaking_steps, 50);
}

TEST_P(Resume, MoundsAndLoadsHaveTheSameBits) {
  expect_same_bits(device(), breakwater_case, {});
}

TEST_P(Resume, AGradedGridWithIdleTilesHasTheSameBits) {
  EXPECT_GT(expect_same_bits(device(), wide_case, {}).breaking_steps, 10);
}

TEST_P(Resume, InDoublePrecisionAndLowMemoryHasTheSameBits) {
  expect_same_bits(device(), surf_case,
                   {"solver={tolerance: 1e-7, low_memory: true}", "time.end=3"});
}

const std::string tank = R"(
domain: {x: [0, 12]}
grid: {nx: 97}
bathymetry: {depth: 0.6}
waves: {type: jonswap, hs: 0.05, tp: 1.3, repeat: 100}
boundaries: {west: {type: paddle, motion: flap, hinge: -0.5}, east: {type: absorption, width: 4}}
time: {end: 6, step: 0.025}
output: {precision: double, kinematics: {points: [[2, -0.2]]}, statistics: {start: 2}}
)";

TEST_P(Resume, APaddleHasTheSameBits) {
  expect_same_bits(device(), tank, {"output.paddles={}", "output.kinematics.points=[[0.1, -0.2]]"});
}

TEST_P(Resume, RegularAndSolitaryWavesHaveTheSameBits) {
  expect_same_bits(device(), tank,
                   {"boundaries.west={type: generation, width: 4}",
                    "waves=[{type: stream_function, height: 0.05, period: 1.3}, {type: solitary, "
                    "height: 0.05, position: -6}]"});
}

TEST_P(Resume, APeriodicStormHasTheSameBits) {
  const RunSummary summary = expect_same_bits(device(), R"(
domain: {x: [0, 150], y: [0, 60]}
bathymetry: {depth: 60}
waves: {type: jonswap, hs: 8, tp: 8, spread: 25}
boundaries: {west: periodic, east: periodic, south: periodic, north: periodic}
initial: waves
time: {end: 10}
)",
                                              {});
  EXPECT_TRUE(summary.energy_drift);
}

TEST_P(Resume, AnAcceleratedSolverHasTheSameBits) {
  const RunSummary summary = expect_same_bits(device(), R"(
domain: {x: [-15, 15]}
grid: {dx: 0.1, nz: 13}
bathymetry: {depth: 1 + tanh(2*(x + 2)) - tanh(2*(x - 2))}
initial: {eta: 0.02*exp(-((x + 15)/3)^2), phi: 0}
time: {end: 6, step: 0.04}
output: {precision: double, kinematics: {points: [[0, -1]], every: 0.2}}
)",
                                              {});
  EXPECT_TRUE(summary.accelerated);
}

TEST_P(Resume, AMovingBedAndAPressureHaveTheSameBits) {
  expect_same_bits(device(), slide_case, {});
}

TEST_P(Resume, ASeaOnACurrentHasTheSameBits) {
  expect_same_bits(device(), tank,
                   {"boundaries.west={type: generation, width: 4}", "current=0.3", "waves.order=2",
                    "pressure=50*exp(-(x - 6)^2)", "time.end=2.5"});
}

TEST_P(Resume, CheckpointsNeverChangeTheSolution) {
  Relay without(surf_case, {"time.end=3", "output.checkpoint=false"});
  Relay with(surf_case, {"time.end=3", "output.checkpoint.every=0.15"});
  without.run(device());
  with.run(device());
  EXPECT_EQ(without.folder.file_count(), 1);
  EXPECT_TRUE(have_same_bits(with.variables(), without.variables()));
}

TEST_P(Resume, AnExtendedRunEqualsALongOne) {
  Relay straight(surf_case, {"time.end=5"});
  straight.run(device());
  Relay extended(surf_case);
  for (const char* end : {"time.end=2.02", "time.end=3.5", "time.end=5"}) {
    extended.overrides = {end};
    EXPECT_EQ(extended.run(device()).status, Status::complete);
  }
  EXPECT_TRUE(have_same_bits(extended.variables(), straight.variables()));
}

TEST_P(Resume, AFailureIsReplayed) {
  Relay doomed(tank, {"time={end: 30, step: 0.3}", "bathymetry.depth=2", "output.kinematics=null"});
  const std::string message = doomed.failure(device());
  ASSERT_NE(message.find("t = "), std::string::npos) << message;
  const Variables before = doomed.variables();
  EXPECT_EQ(time_of_checkpoint(doomed.destination), before.at("diagnostics/time").back());
  EXPECT_EQ(doomed.failure(device()), message);
  EXPECT_TRUE(have_same_bits(doomed.variables(), before));
}

class SpoiltRates : public Process {
 public:
  explicit SpoiltRates(Context& context) : nan_(context.executor, context.layout) {
    nan_.upload(std::vector<float>(context.grid.columns(), NAN));
  }
  void join_rate_solve(InEitherPrecision<RateSolve> solve) override {
    solve.as<float>().solver.set_bed_rise(nan_.data());
  }

 private:
  Field<float> nan_;
};

TEST_P(Resume, KinematicsThatFailedAreWrittenAfterAll) {
  Relay relay(tank, {"initial={eta: 0.01*cos(pi*x/3)}"});
  relay.run(device(), 0);
  const std::vector<double> wanted = relay.variables().at("kinematics/pressure");
  ASSERT_EQ(wanted.size(), 1);

  // A sound flow has sound kinematics, so their solve alone is given a source that is not finite.
  const auto spoil = [](Registry& registry) { registry.process<SpoiltRates>(); };
  EXPECT_THROW(run_case(relay.setup, device(), relay.destination, {}, {spoil}), NumericalError);
  ASSERT_TRUE(relay.variables().at("kinematics/pressure").empty());

  relay.run(device(), 0);
  EXPECT_EQ(relay.variables().at("kinematics/pressure"), wanted);
}

/// Within ten times the solver's tolerance.
void expect_agreement(const Variables& found, const Variables& wanted) {
  for (const char* path : {"time", "eta", "phi", "gauges/eta", "kinematics/u", "statistics/hm0"}) {
    EXPECT_LT(measured(path, relative_difference(found.at(path), wanted.at(path))), 1e-3) << path;
  }
}

/// Breakers start at a threshold, and would magnify the least difference.
const Words calmer{"waves.hs=0.3", "time.end=6"};

TEST_P(Resume, AnotherSolverDoesWithoutTheGuesses) {
  Relay straight(surf_case, calmer);
  straight.run(device());
  Relay changed(surf_case, calmer);
  changed.run(device(), 40);
  changed.overrides.emplace_back("solver.low_memory=true");
  changed.run(device(), 80);
  changed.overrides.emplace_back("solver.tolerance=1e-7");
  changed.run(device());
  expect_agreement(changed.variables(), straight.variables());
}

TEST_P(Resume, TheSizeOfACheckpointIsForetold) {
  Relay relay(surf_case, {"time.end=3"});
  relay.run(device());
  const auto size = static_cast<double>(file_size(checkpoint_path(relay.destination)));
  EXPECT_LE(size, disk_forecast(relay.setup).checkpoint);
  EXPECT_GT(size, 0.9 * disk_forecast(relay.setup).checkpoint);
}

TEST_P(ResumeElsewhere, ACheckpointMovesFromCpuToGpuAndBack) {
  Relay straight(surf_case, calmer);
  straight.run(cpu_device());
  Relay moved(surf_case, calmer);
  moved.run(cpu_device(), 41);
  moved.run(device(), 80);
  moved.run(cpu_device());
  expect_agreement(moved.variables(), straight.variables());
}

TEST(ResumeOnCpu, WithOtherThreadsHasTheSameBits) {
  // Large enough for the rows to be shared out.
  const Words larger{"grid={nx: 181, ny: 34, nz: 7}", "waves.hs=0.3",
                     "time={end: 0.5, step: 0.025}", "output.statistics.start=0"};
  Relay straight(surf_case, larger);
  straight.run(cpu_device(1));
  Relay moved(surf_case, larger);
  moved.run(cpu_device(3), 7);
  moved.run(cpu_device(2));
  EXPECT_TRUE(have_same_bits(moved.variables(), straight.variables()));
}

/// Some bytes are padding, and damage to those does no harm.
TEST(ResumeOnCpu, DamageIsRefusedOrHarmless) {
  Relay relay(tank, {"grid={nx: 49, nz: 7}", "time.end=0.1", "output.statistics.start=0"});
  relay.run(cpu_device(1), 2);
  const std::string result = relay.folder.read("result.h5");
  const std::string checkpoint = relay.folder.read("result.h5.checkpoint");
  relay.run(cpu_device(1));
  const Variables wanted = relay.variables();
  int refused = 0;
  int tried = 0;
  for (std::size_t at = 0; at < checkpoint.size(); at += 397, ++tried) {
    std::string damaged = checkpoint;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << tried % 8));
    if (tried % 5 == 3) damaged.replace(at, 512, std::string(512, '\0'));
    if (tried % 20 == 19) damaged.resize(at);
    relay.folder.write("result.h5", result);
    relay.folder.write("result.h5.checkpoint", damaged);
    try {
      relay.run(cpu_device(1));
      EXPECT_TRUE(have_same_bits(relay.variables(), wanted)) << at;
    } catch (const InputError& error) {
      ++refused;
      EXPECT_NE(std::string(error.what()).find("checkpoint is damaged"), std::string::npos)
          << error.what();
      EXPECT_TRUE(relay.folder.read("result.h5") == result) << at;
    }
  }
  EXPECT_GT(refused, 0.8 * tried);
}

}  // namespace
}  // namespace undula::testing
