// Records whose wave maker a flume corrects: steep ones, and those beyond a slope.
#include "base/words.hpp"
#include "tests/physics/stored_run.hpp"
#include "waves/record.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(CorrectedRecords);

using Signal = std::function<double(double)>;

/// A case whose record is a signal, with a gauge at its position and all else left to the program.
class Replay {
 public:
  Replay(Signal signal, double end) : signal_(std::move(signal)), end_(end) {
    std::string table = "time (s),eta (m)\n";
    for (int n = 0; n <= 600; ++n)
      table += fmt::format("{},{}\n", n * end / 600, signal_(n * end / 600));
    folder_.write("gauge.csv", table);
  }

  [[nodiscard]] Model model(const std::string& site, const std::string& position,
                            const std::vector<std::string>& overrides = {}) const {
    const std::string yaml =
        fmt::format(R"({}
waves: {{type: record, file: '{}', position: {}}}
boundaries: {{west: generation, east: absorption}}
time: {{end: {}}}
output: {{gauges: {{points: [{}]}}}}
)",
                    site, (folder_ / "gauge.csv").string(), position, end_, position);
    return corrected(parse_case(yaml, "test.yaml", {.overrides = overrides}));
  }

  /// The rms error at the gauge, as a share of the record's. The summary must foretell it.
  [[nodiscard]] double miss(const Device& device, const Model& model) const {
    Simulation simulation(model, device);
    double misses = 0;
    double squares = 0;
    while (simulation.time() < 0.95 * end_) {
      simulation.step();
      misses += std::pow(simulation.gauges()[0] - signal_(simulation.time()), 2);
      squares += std::pow(signal_(simulation.time()), 2);
    }
    const double miss = measured("rms error", std::sqrt(misses / squares));
    const std::string& note = model.sea.sources.at(0).note;
    EXPECT_NEAR(std::stod(note.substr(note.find("missed by") + 9)) / 100, miss, 0.02) << note;
    return miss;
  }

 private:
  Signal signal_;
  double end_;
  Scratch folder_;
};

/// A solitary wave by the first-order theory, a quarter as high as its metre of water.
double solitary(double t) {
  return 0.25 / std::pow(std::cosh(std::sqrt(3 * 0.25 / 4 * g * 1.25) * (t - 20)), 2);
}

/// A group of 10 s whose crests are sharp and lean forward, as those in shallow water are.
Signal leaning_group(double crest) {
  return [=](double t) {
    const double a = std::exp(-std::pow((t - 115) / 22, 2));
    const double phase = 2 * pi * t / 10;
    return 0.75 * crest *
           (a * std::cos(phase) + 0.3 * a * a * std::cos(2 * phase + 0.4) +
            0.08 * a * a * a * std::cos(3 * phase + 0.8));
  };
}

const std::string metre_deep = "domain: {x: [0, 100]}\nbathymetry: {depth: 1}";
const std::string level = "domain: {x: [0, 600]}\nbathymetry: {depth: 8}";

TEST_P(CorrectedRecords, OfASolitaryWaveAreMadeAgainByAZoneAndByAPaddle) {
  const Replay replay(solitary, 28);
  for (const Model& model : {replay.model(metre_deep, "[50]"),
                             replay.model(metre_deep, "[40]", {"boundaries.west=paddle"})}) {
    EXPECT_LT(replay.miss(device(), model), 0.05);
    EXPECT_EQ(model.warnings, std::vector<std::string>{});
  }
}

TEST_P(CorrectedRecords, OfSteepWavesAreMadeAgainWhicheverWayTheyGo) {
  const Replay replay(leaning_group(1.1), 160);
  EXPECT_LT(replay.miss(device(), replay.model(level, "[300]")), 0.05);
  const Model basin =
      replay.model("domain: {x: [0, 12], y: [0, 600]}\nbathymetry: {depth: 8}", "[6, 300]",
                   {"grid={dx: 3, dy: 2.5}", "waves.direction=-90",
                    "boundaries={north: generation, south: absorption}"});
  EXPECT_LT(replay.miss(device(), basin), 0.05);
}

TEST_P(CorrectedRecords, BeyondASlopeAreMadeAgainAtAnyHeight) {
  const std::string shelf = "domain: {x: [0, 650]}\nbathymetry: {profile: [[240, 14], [420, 5]]}";
  for (const double crest : {0.01, 0.6}) {
    const Replay replay(leaning_group(crest), 160);
    EXPECT_LT(replay.miss(device(), replay.model(shelf, "[450]")), 0.05) << crest;
  }
}

TEST(CorrectedRecord, ThatCannotBeMadeIsWarnedOf) {
  const auto warns = [](const Model& model, std::string_view words) {
    return std::ranges::any_of(model.warnings, [&](const std::string& warning) {
      return warning.starts_with("test.yaml:3: waves") && holds(warning, words);
    });
  };
  const Replay replay(solitary, 28);
  EXPECT_TRUE(warns(replay.model(metre_deep, "[50]", {"grid.dx=1.5"}), "is missed by"));
  EXPECT_TRUE(warns(replay.model(metre_deep, "[50]", {"waves.start=17"}), "`start`"));
}

TEST(CorrectedRecord, IsTheSameInARunThatIsExtended) {
  const Replay replay(solitary, 28);
  const auto waves_until = [&](const std::string& end) {
    const Model model = replay.model(metre_deep, "[50]", {"time.step=0.04", "time.end=" + end});
    return model.sea.sources.at(0).corrected.at(west)->sample({10, 1, 1}, {-35, 1, 1}).at(0).eta;
  };
  EXPECT_GT(waves_until("28"), 0.1);
  EXPECT_EQ(waves_until("12"), waves_until("28"));
}

}  // namespace
}  // namespace undula::testing
