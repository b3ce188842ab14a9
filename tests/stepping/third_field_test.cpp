// A feature that lives in this one file: a tracer that decays, and diffuses along y. It is stepped,
// shared among ranks, saved, resumed and written with no edit elsewhere.
#include <set>

#include "kernels/ranks.hpp"
#include "simulation/run.hpp"
#include "stepping/registry.hpp"
#include "tests/output/reader.hpp"
#include "tests/output/scratch.hpp"
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

constexpr double decay = 0.4;     ///< In 1/s.
constexpr double exchange = 1.5;  ///< The rate in 1/s at which a node mixes with each neighbour.
constexpr int nx = 17;
constexpr int ny = 49;
constexpr double turn = 6 * pi / (ny - 1);  ///< The tracer's phase from one row to the next.

class Tracer : public Process {
 public:
  Tracer(Context& context, EvolvingField* field) : context_(context), field_(*field) {
    std::vector<double> values;
    for (int j = 0; j < ny; ++j) values.resize(values.size() + nx, std::cos(turn * j));
    field_.copies[0].upload(values);
  }

  void add_rates(const Stage& stage) override {
    const double* value = field_.at(stage);
    Combine<double> rate{.sums = {field_.rate.data()}};
    rate.terms.add(field_.rate.data());
    rate.terms.add(value, -decay - 2 * exchange);
    rate.terms.add(value - context_.layout.row, exchange);
    rate.terms.add(value + context_.layout.row, exchange);
    context_.executor.for_each_node({context_.layout}, rate);
  }

 private:
  Context& context_;
  EvolvingField& field_;
};

void add_tracer(Registry& registry) {
  EvolvingField& field = registry.evolving_field({.saved_as = "state/tracer", .if_absent = 0.25});
  registry.process<Tracer>(&field);
  registry.map({{"tracer", "concentration of a tracer", "1"},
                [&field](const Stage& state) { return field.at(state); }});
}

Ranks& ranks() {
  static const std::unique_ptr<Ranks> joined = join_ranks();
  return *joined;
}

const auto* const ranks_end_together = [] {
  struct End : ::testing::Environment {
    void TearDown() override {
      ranks().end({}, [](const Fault&) {});
    }
  };
  return ::testing::AddGlobalTestEnvironment(new End);
}();

class ThirdField : public OnBackend {
 protected:
  static Device shared_device() {
    return GetParam() == Backend::cpu ? cpu_device(1, ranks()) : cuda_device(ranks());
  }

  /// Runs to `last_step` or the end, from the checkpoint if there is one.
  void run(const std::string& name, const Features& features, std::int64_t last_step = -1) {
    const Destination destination{ranks().broadcast((folder / name).string())};
    const bool resumes = !started.insert(name).second;
    const auto go_on = [&](const Progress& now) { return now.step != last_step; };
    (resumes ? resume_case : run_case)(model, shared_device(), destination, go_on, features);
  }

  Scratch folder;
  std::set<std::string> started;
  Model model = parse_case(fmt::format(R"(
domain: {{x: [0, 4], y: [0, 12]}}
grid: {{nx: {}, ny: {}}}
bathymetry: {{depth: 1}}
initial: {{eta: 0.01*cos(pi*y/3)}}
time: {{end: 1, step: 0.02}}
output: {{precision: double, surface: {{every: 0.5}}, checkpoint: true}}
)",
                                       nx, ny),
                           "test.yaml", {.ranks = ranks().count(), .rank = ranks().rank()});
};

INSTANTIATE_TEST_SUITE_P(, ThirdField, ::testing::Values(Backend::cpu, Backend::cuda),
                         backend_name);

TEST_P(ThirdField, DecaysAtItsRateAndResumesToTheSameBits) {
  run("straight.h5", {add_tracer});
  for (const int stop : {7, 20, -1}) run("resumed.h5", {add_tracer}, stop);
  run("without.h5", {});
  if (!ranks().is_first()) return;

  const Reader file(folder / "straight.h5");
  const std::vector<double> tracer = file.values("tracer");
  ASSERT_EQ(tracer.size(), 3 * nx * ny);
  const double rate = decay + 2 * exchange * (1 - std::cos(turn));
  for (std::size_t n = 0; n < tracer.size(); ++n) {
    const std::size_t snapshot = n / nx / ny;
    const auto row = static_cast<double>(n / nx % ny);
    // RK4 errs by (rate step)^4 rate t / 120, which is 1.3e-10.
    ASSERT_NEAR(tracer[n], std::exp(-rate * 0.5 * snapshot) * std::cos(turn * row), 2e-10) << n;
  }
  EXPECT_EQ(file.text("tracer", "long_name"), "concentration of a tracer");
  EXPECT_EQ(Reader(folder / "resumed.h5").values("tracer"), tracer);
  EXPECT_EQ(Reader(folder / "without.h5").values("eta"), file.values("eta"));
}

TEST_P(ThirdField, TakesItsValueForACheckpointThatLacksIt) {
  run("old.h5", {}, 0);
  const auto unwritten = [](Registry& registry) {
    registry.process<Tracer>(&registry.evolving_field({"state/tracer", 0.25}));
  };
  run("old.h5", {unwritten});
  if (!ranks().is_first()) return;
  const std::vector<double> tracer = Reader(folder / "old.h5.checkpoint").values("state/tracer");
  EXPECT_LT(largest_difference(tracer, std::vector(tracer.size(), 0.25 * std::exp(-decay))), 1e-10);
}

}  // namespace
}  // namespace undula::testing
