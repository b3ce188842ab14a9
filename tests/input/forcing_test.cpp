// Currents, pressures and uplifts as a case gives them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>
#include <random>

#include "base/words.hpp"
#include "sample_cases.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

class RandomExpressions {
 public:
  std::string next(int depth) {
    switch (depth == 0 ? 0 : pick(7)) {
      case 0:
        return one_of({"x", "y", "t", "pi", "2", "0.5", "3", "1e-1", ".25"});
      case 1:
        return fmt::format("(-{})", next(depth - 1));
      case 2:
        return fmt::format(
            "{}({})",
            one_of({"abs", "sqrt", "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan",
                    "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "sech"}),
            next(depth - 1));
      case 3:
        return call(one_of({"min", "max", "if"}), depth);
      case 4:
        return fmt::format("({})", pair(one_of({"<", ">", "<=", ">=", "==", "!="}), depth));
      case 5:
        return fmt::format("atan2({})", pair(", ", depth));
      default:
        return pair(one_of({"+", "-", "*", "/", "^", "^-", "*-", "/-"}), depth);
    }
  }

 private:
  std::size_t pick(std::size_t count) { return engine_() % count; }
  std::string one_of(const Words& words) { return std::string(words[pick(words.size())]); }
  std::string pair(std::string_view between, int depth) {
    const std::string first = next(depth - 1);
    return fmt::format("{}{}{}", first, between, next(depth - 1));
  }
  std::string call(std::string_view name, int depth) {
    const std::string first = pair(", ", depth);
    return fmt::format("{}({}, {})", name, first, next(depth - 1));
  }

  std::mt19937 engine_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same on every run
};

TEST(Formula, HasTheValuesThatMuParserFinds) {
  RandomExpressions texts;
  for (int n = 0; n < 3000; ++n) {
    const std::string text = texts.next(1 + n % 4);
    const Expression expression(text, Expression::Of::place_and_time);
    const double wanted = expression(0.7, -1.3, 2);
    const double found = formula_of(expression)({0.7, -1.3}, 2);
    if (std::isnan(wanted) || std::isinf(wanted)) {
      EXPECT_TRUE(found == wanted || (std::isnan(found) && std::isnan(wanted))) << text;
    } else {
      EXPECT_NEAR(found, wanted, 1e-9 * (1 + std::abs(wanted))) << text;
    }
  }
}

TEST(Formula, KeepsTheSignOfAConstantZero) {
  const Expression expression("atan2(-(1 > 2), y)", Expression::Of::place_and_time);
  EXPECT_EQ(formula_of(expression)({0, -1}, 0), -std::numbers::pi);
}

TEST(Formula, NeedsNoMoreRoomThanAKernelHas) {
  std::string many = "t";
  std::string nested = "t";
  for (int n = 0; n < 70; ++n) {
    many += fmt::format(", x/{}", n + 1);
    nested = fmt::format("x + ({})", nested);
  }
  EXPECT_EQ(parse(flume + "pressure: max(" + many + ")").sea.pressure({8, 0}, 3), 8);
  EXPECT_TRUE(says(refusal(flume + "pressure: " + nested), {"case.yaml:5: pressure", "64"}));
}

std::string warnings_of(const std::string& yaml, const std::vector<std::string>& overrides) {
  return fmt::format("{}", fmt::join(parse(yaml, overrides).warnings, "\n"));
}

TEST(Forcing, WhatCannotBeIsRefusedWithItsPlaceAndTime) {
  const auto uplift = [](const std::string& text) {
    return refusal(flume, {"bathymetry.uplift=" + text});
  };
  EXPECT_TRUE(says(uplift("0.1*exp(-x^2)"), {"does not depend on t", "min(1, t/10)"}));
  EXPECT_TRUE(says(uplift("0.1*sqrt(5 - t)"), {"not a number", "t = 5.025 s"}));
  EXPECT_TRUE(parse(flume, {"bathymetry.uplift=x*t/400"}).site->has_shallows());
  EXPECT_TRUE(says(refusal(flume + "pressure: 1/(x - 50)"), {"case.yaml:5", "infinite at x = 50"}));
  EXPECT_TRUE(says(refusal(flume + "pressure: x*time"), {"'time' is not known", "x, y, t"}));
  EXPECT_TRUE(
      says(refusal(flume, {"bathymetry.depth=2 + t"}), {"Only pressure, bathymetry.uplift and"}));
  EXPECT_FALSE(parse(flume, {"bathymetry.uplift=0"}).site->uplift);
}

TEST(Forcing, WhatTheRunCannotFollowGetsAWarning) {
  const auto pressure = [](const std::string& text, const std::string& sides = "{}") {
    return warnings_of(flume, {"pressure=" + text, "boundaries=" + sides});
  };
  const std::string zone = "{east: {type: absorption, width: 30}}";
  EXPECT_EQ(pressure("100*exp(-(x - 20 - 7*t)^2/9)", zone), "");
  EXPECT_TRUE(says(pressure("100*cos(x/5)*sin(40*t)"), {"changes faster", "0.05 s"}));
  EXPECT_TRUE(says(pressure("100*(x < 30.2)"), {"too sharp for the grid at x = 30"}));
  EXPECT_TRUE(
      says(pressure("100*exp(-(x - 50 - 7*t)^2/9)", "{west: periodic}"), {"does not wrap"}));
  EXPECT_TRUE(says(pressure("x", zone), {"reaches into a zone"}));
  EXPECT_TRUE(says(pressure("100*t"), {"moves no water"}));
  EXPECT_TRUE(says(pressure("1e5*cos(x/5)"), {"pascals"}));
  const std::string steep = "bathymetry.uplift=0.47*cos(3*x)*min(1, t/2)";
  EXPECT_TRUE(says(warnings_of(flume, {steep, "grid.nx=2001"}), {"slope of 1.4", "nz to 13"}));
  EXPECT_EQ(warnings_of(flume, {steep, "grid={nx: 2001, nz: 13}"}), "");
}

TEST(Forcing, WhatIsLateOrSmallInALargeBasinIsFound) {
  const std::string ocean = R"(
domain: {x: [0, 100000], y: [0, 100000]}
grid: {nx: 501, ny: 501}
bathymetry: {depth: 100}
time: {end: 20000, step: 1}
)";
  const auto uplift = [](const std::string& history) {
    return "bathymetry.uplift=2*exp(-((x - 31000)^2 + (y - 64000)^2)/2000^2)*" + history;
  };
  EXPECT_TRUE(says(warnings_of(ocean, {uplift("(t > 15000.2)")}), {"faster", "t = 15000 s"}));
  const Model pulse = parse(ocean, {uplift("exp(-((t - 17000)/100)^2)")});
  EXPECT_NEAR(pulse.notes.uplift.greatest, 2, 0.01);
  EXPECT_TRUE(pulse.warnings.empty());
}

TEST(Forcing, AZoneMindsABedThatRisesUnderItButNotOneThatStays) {
  const std::string zone = "boundaries={east: {type: absorption, width: 30}}";
  const std::string rise = "bathymetry.uplift=0.05*(1 + tanh((x - 40)/3))*min(1, t/2)";
  EXPECT_TRUE(says(warnings_of(flume, {rise, zone}), {"reaches into a zone"}));
  EXPECT_EQ(warnings_of(flume, {"bathymetry.uplift=x/999 + 0.01*t*exp(-(x - 30)^2/9)", zone}), "");
}

TEST(Forcing, AChosenGridSuitsTheShoalThatRisesAndStaysWhenTheRunIsExtended) {
  const std::string waves = R"(
domain: {x: [0, 100]}
bathymetry: {depth: 2}
waves: {type: linear, height: 0.02, period: 4}
boundaries: {west: generation}
time: {end: 10}
)";
  const std::string hump = "1.8*exp(-(x - 70)^2/100)";
  const std::string rising = "bathymetry.uplift=min(1, t/10)*" + hump;
  const double dx = parse(waves, {"bathymetry.depth=2 - " + hump}).site->grid.least_spacing();
  EXPECT_NEAR(parse(waves, {rising}).site->grid.x.greatest_spacing(), dx, 0.1 * dx);
  EXPECT_TRUE(says(warnings_of(waves, {rising, "grid.dx=1"}), {"points to the wavelength"}));
  const Model first = parse(waves, {rising, "time.end=2"});
  const Model extended =
      parse_case(waves, "case.yaml",
                 {{rising}, {}, ResumedRun{"a.h5", first.resolved_yaml, first.numerics.steps}});
  EXPECT_EQ(extended.site->grid.x.n, first.site->grid.x.n);
}

TEST(Forcing, AChosenStepFollowsItAndStaysWhenTheRunIsExtended) {
  const std::string quiet = "time={end: 5}";
  const std::string pressure = "pressure=10*cos(x/5)*sin(min(t, 6)*t*3)";
  const double plain = parse(flume, {quiet}).numerics.time_step;
  EXPECT_LE(parse(flume, {quiet, "pressure=10*cos(x/5)*sin(20*t)"}).numerics.time_step, 0.0315);
  EXPECT_EQ(parse(flume, {quiet, "bathymetry.uplift=0.01*(t > 1.01)"}).numerics.time_step, plain);
  const Model first = parse(flume, {"time={end: 0.5}", pressure});
  ASSERT_LT(parse(flume, {quiet, pressure}).numerics.time_step, first.numerics.time_step);
  const Model extended = parse_case(
      flume, "case.yaml",
      {{quiet, pressure}, {}, ResumedRun{"a.h5", first.resolved_yaml, first.numerics.steps}});
  EXPECT_EQ(extended.numerics.time_step, first.numerics.time_step);
}

const std::string zones =
    "boundaries: {west: {type: generation, width: 30}, east: {type: absorption, width: 30}}\n";
const std::string stream = basin + "boundaries: {west: periodic}\ncurrent: [0.5, 0]\n";

TEST(Current, IsRefusedWhereAWallContradictsIt) {
  EXPECT_TRUE(says(refusal(flume + "current: [0.5, 0]"),
                   {"case.yaml:5: current", "west side, which is a wall"}));
  EXPECT_TRUE(says(refusal(stream, {"current=[0.5, 0.1]"}), {"south side"}));
  EXPECT_TRUE(says(refusal(flume + low_wave + zones + "current: 0.5", {"boundaries.west=paddle"}),
                   {"paddle"}));
  EXPECT_TRUE(
      says(refusal(flume + low_wave + zones + "current: [0.5, 0.2]"), {"crosses the flume"}));
  EXPECT_TRUE(says(refusal(stream, {"current=0.5"}), {"[u, v]"}));
  for (const char* structure :
       {"circle: {center: [50, 25], radius: 5}", "wall: [[50, 20], [50, 30]]",
        "polygon: [[0, -1], [100, -1], [100, 3.2], [50, 6], [0, 3.2]]"}) {
    EXPECT_TRUE(says(refusal(stream + "structures: [{" + structure + "}]"), {"runs into"}))
        << structure;
  }
  EXPECT_EQ(refusal(stream + "structures: [{wall: [[30, 20.4], [70, 20.4]]}]"), "(accepted)");
}

TEST(Current, IsRefusedWhereTheBedContradictsIt) {
  EXPECT_TRUE(says(refusal(stream, {"bathymetry.depth=2 - 0.1*exp(-(x - 50)^2/50)"}),
                   {"slope", "flat bed"}));
  EXPECT_TRUE(says(refusal(stream, {"bathymetry.uplift=0.001*t"}), {"bed that moves"}));
  EXPECT_EQ(refusal(stream, {"bathymetry.depth=2 - y/100"}), "(accepted)");
}

TEST(Current, IsGivenOnTheMap) {
  const Point current = parse(stream, {"domain.rotation=30", "current=[0.866, 0.5]"}).sea.current;
  EXPECT_NEAR(current.x, 1, 1e-4);
  EXPECT_EQ(current.y, 0);
  EXPECT_TRUE(says(refusal(stream, {"domain.rotation=30", "current=[1, 0]"}), {"[0.86603, 0.5]"}));
}

TEST(Current, ZonesAreJudgedByWhereAndHowFastTheEnergyGoes) {
  const std::string wave = "waves={type: linear, height: 0.002, period: 2}";
  EXPECT_TRUE(says(warnings_of(flume + zones + "current: -0.775", {wave, "grid.nx=1001"}),
                   {"all but blocks", "Give it a width of"}));
  const std::string sides = "boundaries.north={type: absorption, width: 12}";
  const std::string across = basin + zones + "current: [0, 0.8]\n";
  const std::string found = warnings_of(across, {wave, sides, "boundaries.south=generation"});
  EXPECT_EQ(found.find("run along"), std::string::npos) << found;
}

// In deep water a current of U blocks the periods under 8 pi U / g: 2.56 s at 1 m/s.
TEST(Current, RefusesTheWavesThatItBlocks) {
  const std::string against = flume + zones + "current: -1\n";
  const auto with = [&](const std::string& waves) {
    return refusal(against, {"bathymetry.depth=30", "waves=" + waves});
  };
  EXPECT_TRUE(says(with("{type: linear, height: 0.01, period: 2.5}"),
                   {"waves.period", "blocks", "over 2.57 s"}));
  EXPECT_EQ(with("{type: linear, height: 0.01, period: 2.6}"), "(accepted)");
  EXPECT_TRUE(says(with("{type: stream_function, height: 0.01, length: 2}"), {"blocks"}));
  EXPECT_TRUE(says(with("{type: jonswap, hs: 0.1, tp: 3}"), {"blocks", "energy"}));
  EXPECT_TRUE(
      says(refusal(against, {"current=-5", "waves={type: solitary, height: 0.1, position: -90}"}),
           {"blocks"}));
  // It gets up the current along its own way, but its energy is swept back out of the side.
  EXPECT_TRUE(says(refusal(basin + zones + "current: [-2, 0]",
                           {"waves={type: linear, height: 0.01, period: 8, direction: 70}"}),
                   {"blocks"}));

  const Model sea =
      parse(against, {"bathymetry.depth=30", "waves={type: jonswap, hs: 0.1, tp: 7}"});
  EXPECT_TRUE(says(sea.warnings.at(0), {"the current blocks", "left out"}));
  EXPECT_NEAR(sea.sea.sources[0].high, 1 / 2.562, 1e-3);
  EXPECT_NEAR(sea.sea.sources[0].wave.height, 0.1, 1e-12);
}

}  // namespace
}  // namespace undula::input
