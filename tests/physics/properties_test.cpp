// What must hold for any case, tried on seeded random ones. UNDULA_SEEDS sets how many.
#include <array>
#include <functional>

#include "tests/physics/basin.hpp"
#include "tests/physics/scenes.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Property);

constexpr std::array scenes{Scene::hump,       Scene::periodic, Scene::zones, Scene::paddle,
                            Scene::structures, Scene::surf,     Scene::swash};

void for_each_scene(int first_seed, const std::function<void(Scene, int)>& check) {
  const char* given = std::getenv("UNDULA_SEEDS");
  const int seeds = given != nullptr ? std::stoi(given) : 1;
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
    for (const Scene scene : scenes) check(scene, seed);
  }
}

/// Coarse cells are counted from the lower sides, so two views agree to the solver's tolerance and
/// not to the bit. A tight one leaves whatever else tells them apart.
void expect_same_waves(const Device& device, int first_seed,
                       const std::function<View(Dice&)>& choose_view) {
  for_each_scene(first_seed, [&](Scene scene, int seed) {
    Dice dice(~seed);
    const View view = choose_view(dice);
    const std::string yaml = case_of(scene, seed, view);
    Basin plain(device, case_of(scene, seed, {.is_graded = view.is_graded}),
                {"solver.tolerance=1e-9"});
    Basin other(device, yaml, {"solver.tolerance=1e-9"});
    const Grid& grid = plain.grid();
    const std::vector<double> expected = plain.run().eta();
    const std::vector<double> found =
        undo(view, other.run().eta(), grid.x.n, grid.y.n, grid.x.periodic);
    const double difference = largest_difference(found, expected) / largest_size(expected);
    EXPECT_LT(measured(fmt::format("scene {}", static_cast<int>(scene)), difference), 1e-5) << yaml;
  });
}

TEST_P(Property, AMirroredCaseGivesMirroredWaves) {
  expect_same_waves(device(), 1000, [](Dice&) { return View{.mirror_x = true}; });
  expect_same_waves(device(), 2000, [](Dice&) { return View{.mirror_y = true}; });
}

TEST_P(Property, XAndYMayBeSwapped) {
  expect_same_waves(device(), 3000, [](Dice&) { return View{.swap = true}; });
}

TEST_P(Property, AMirroredGradedGridMayAlsoBeSwapped) {
  expect_same_waves(device(), 9000, [](Dice&) {
    return View{.mirror_x = true, .mirror_y = true, .swap = true, .is_graded = true};
  });
}

TEST_P(Property, FroudeScalingHolds) {
  for (const double power : {-2.0, 3.0}) {
    expect_same_waves(device(), 4000, [&](Dice& dice) {
      return View{.scale = std::pow(10, power + dice.between(-0.5, 0.5)),
                  .gravity = dice.between(0.1, 3)};
    });
  }
}

TEST_P(Property, TheOriginMayBeAnywhere) {
  expect_same_waves(device(), 5000, [](Dice& dice) {
    return View{.shift = {dice.between(-8e5, 8e5), dice.between(1e6, 9e6)}};
  });
}

TEST_P(Property, ThreadsDoNotChangeTheBits) {
  if (GetParam() != Backend::cpu) GTEST_SKIP();
  for_each_scene(6000, [](Scene scene, int seed) {
    // Small loops are not shared among threads.
    const std::vector<std::string> finer{"grid.nx=151", "grid.ny=67", "time.step=0.02",
                                         "time.end=0.2"};
    const std::string yaml = case_of(scene, seed, {});
    Basin one(cpu_device(1), yaml, finer);
    Basin many(cpu_device(2 + static_cast<int>(scene)), yaml, finer);
    EXPECT_EQ(one.run().eta(), many.run().eta()) << yaml;
    EXPECT_EQ(one.simulation.diagnostics().energy, many.simulation.diagnostics().energy);
  });
}

TEST_P(Property, ARunRepeatsToTheBit) {
  for_each_scene(7000, [&](Scene scene, int seed) {
    const std::string yaml = case_of(scene, seed, {});
    EXPECT_EQ(Basin(device(), yaml).run().eta(), Basin(device(), yaml).run().eta()) << yaml;
  });
}

/// Steps, cliffs, noise from node to node, and land.
std::string wild_bed(Dice& dice) {
  std::array<double, 7> n{};
  for (double& number : n) number = dice.between(0, 1);
  return fmt::format(
      "{}*(1 + if(x > {}, {}, 0) + {}*sin({}*x*y) - {}*exp(-(x - 6)^2 - (y - {})^2))",
      std::pow(10, 3 * n[0] - 1), 12 * n[1], 3 * n[2], 0.5 * n[3], 100 * n[4], 3 * n[5], 6 * n[6]);
}

TEST_P(Property, StillWaterStaysStillOverAnyBed) {
  for_each_scene(8000, [&](Scene scene, int seed) {
    Dice dice(seed * scenes.size() + static_cast<int>(scene));
    const std::string depth = wild_bed(dice);
    const int nx = dice.whole(20, 70);
    const int ny = dice.whole(9, 40);
    const std::string yaml = fmt::format(
        "domain: {{x: [0, 12], y: [0, 6]}}\ngrid: {{nx: {}, ny: {}, order: {}}}\n"
        "bathymetry: {{depth: '{}'}}\nboundaries: {{east: {{type: absorption, width: 2}}}}\n"
        "structures: [{{wall: [[1, 1], [3, 4]], reflection: 0.5}}]\ntime: {{end: 2}}\n",
        nx, ny, 2 * dice.whole(1, 4), depth);
    Basin basin(device(), yaml);
    const std::vector<double> before = basin.eta();
    EXPECT_EQ(basin.run().eta(), before) << yaml;
    EXPECT_EQ(basin.simulation.diagnostics().energy, 0) << yaml;
  });
}

}  // namespace
}  // namespace undula::testing
