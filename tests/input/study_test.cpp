#include "reading/study.hpp"

#include <gmock/gmock.h>

#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"

namespace undula {
namespace {

using ::testing::ElementsAre;
using Rows = std::vector<std::vector<std::string>>;

const std::string sea_in_flume = flume +
                                 "waves: {type: jonswap, hs: 0.1, tp: 4, order: 1}\n"
                                 "boundaries: {west: generation, east: absorption}\n";

Rows members_of(const std::string& yaml, const std::string& name = "case.yaml") {
  const Study study = Study::of(yaml, name, {}).value();
  Rows rows{study.headings()};
  for (std::size_t n = 0; n < study.size(); ++n) rows.push_back(study.values(n));
  return rows;
}

Rows members_in_table(const std::string& text, const std::string& more = "") {
  const testing::Scratch folder;
  folder.write("seas.csv", text);
  return members_of(sea_in_flume + "study: {table: seas.csv" + more + "}\n", folder / "case.yaml");
}

template <class Read>
std::string fault_of(const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

Model member_model(const std::string& yaml, std::size_t n,
                   std::shared_ptr<const CommonChoices> common = nullptr) {
  Member member = Study::of(yaml, "case.yaml", {}).value().member(n);
  member.common = std::move(common);
  return parse_case(yaml, "case.yaml", {.member = member});
}

std::shared_ptr<const CommonChoices> common_of(const std::string& yaml) {
  const Study study = Study::of(yaml, "case.yaml", {}).value();
  std::vector<CommonChoices> all;
  all.reserve(study.size());
  for (std::size_t n = 0; n < study.size(); ++n)
    all.push_back(choices_of(yaml, "case.yaml", {.member = study.member(n)}));
  return std::make_shared<const CommonChoices>(serving_all(all));
}

TEST(Study, ChangesTheLastKeyFastestAndSeedsFasterStill) {
  const Rows rows = members_of(
      sea_in_flume + "study: {vary: {waves.hs: [0.1, 0.2], waves: {tp: [3, 5]}}, seeds: 2}");
  ASSERT_EQ(rows.size(), 9);
  EXPECT_THAT(rows[0], ElementsAre("waves.hs", "waves.tp", "seed"));
  EXPECT_THAT(rows[2], ElementsAre("0.1", "3", "2"));
  EXPECT_THAT(rows[3], ElementsAre("0.1", "5", "1"));
  EXPECT_THAT(rows[5], ElementsAre("0.2", "3", "1"));
}

TEST(Study, MakesAMemberThatIsTheCaseWithItsValues) {
  const Model member =
      member_model(sea_in_flume + "study: {vary: {waves.hs: [0.1, 0.2]}, seeds: 3}", 5);
  EXPECT_EQ(member.resolved_yaml,
            parse(sea_in_flume, {"waves.hs=0.2", "waves.seed=3"}).resolved_yaml);
}

TEST(Study, GivesEachRandomTrainPhasesOfItsOwn) {
  const Model member = member_model(flume + R"(
waves: [{type: tma, hs: 0.1, tp: 4}, {type: linear, height: 0.01, period: 3}, {type: tma, hs: 0.1, tp: 4}]
boundaries: {west: generation}
study: {seeds: 2})",
                                    1);
  EXPECT_TRUE(says(member.resolved_yaml, {"seed: 2\n", "seed: 1000002\n"}));
}

TEST(Study, ReadsItsTableHoweverItWasSaved) {
  const Rows wanted{{"waves.hs", "waves.type"}, {"0.1", "tma"}, {"0.25", "jonswap"}};
  for (const char* text : {"waves.hs,waves.type\n0.1,tma\n0.25,jonswap\n",
                           "\xEF\xBB\xBFWaves for the quay;\r\n;\r\nWaves.Hs "
                           "(m);waves.type\r\n0,1;tma\r\n0,25;jonswap\r\n;\r\n",
                           ",\"waves.hs\",\"waves.type\"\n0,0.10,\"tma\"\n1,2.5e-1,\"jonswap\"\n",
                           "# storms\nwaves.hs [m]   waves.type\n0.1   tma\n\n0.25  jonswap"}) {
    EXPECT_EQ(members_in_table(text), wanted) << text;
  }
  EXPECT_EQ(members_in_table("waves.type\ntma\njonswap\n", ", seeds: 2").size(), 5);
  EXPECT_THAT(members_in_table("title,domain.x\n007,\"[0, 90]\"\n")[1],
              ElementsAre("007", "[0, 90]"));
}

TEST(Study, NamesTheLineOfAFaultInItsTable) {
  const auto fault = [](const char* text) { return fault_of([&] { members_in_table(text); }); };
  EXPECT_TRUE(
      says(fault("waves.hs,waves.tp\n0.1,4\n0.2,\n"), {"seas.csv:3", "waves.tp", "no value"}));
  EXPECT_TRUE(says(fault("waves.hs\n0.1\n-1\n"), {"seas.csv:3", "waves.hs", "above zero"}));
  EXPECT_TRUE(says(fault("bathymetry.water_level\n0.1\n(0.2)\n"), {"seas.csv:3", "negative"}));
  EXPECT_TRUE(says(fault("waves.hs,chance\n0.1,0.5\n"), {"case.yaml:7", "'chance'"}));
  EXPECT_TRUE(says(fault("waves.hs (ft)\n0.1\n"), {"case.yaml:7", "unit"}));
  EXPECT_TRUE(says(fault("hs,tp\n0.1,4\n"), {"seas.csv", "headings"}));
  EXPECT_TRUE(says(fault("waves.hs\n"), {"seas.csv", "no rows"}));
}

TEST(Study, IsRefusedWholeForASlip) {
  const auto fault = [](const std::string& study, const std::vector<std::string>& overrides = {}) {
    return fault_of([&] { Study::of(sea_in_flume + "study: " + study, "case.yaml", overrides); });
  };
  EXPECT_TRUE(says(fault("{vary: {waves.hss: [1]}}"), {"case.yaml:7", "unknown key", "'hs'"}));
  EXPECT_TRUE(says(fault("{vary: {waves.hs: 1}}"), {"case.yaml:7", "no list"}));
  EXPECT_TRUE(says(fault("{vary: {waves.hs: []}}"), {"no list"}));
  EXPECT_TRUE(says(fault("{vary: [1, 2]}"), {"study.vary", "cannot be a list"}));
  EXPECT_TRUE(says(fault("{}"), {"no members"}));
  EXPECT_TRUE(says(fault("{vary: {waves.seed: [1]}, seeds: 2}"), {"conflicts with study.seeds"}));
  EXPECT_TRUE(says(fault("{vary: {waves.hs: [1]}}", {"waves.hs=2"}), {"given twice"}));
  EXPECT_TRUE(
      says(fault("{seeds: 2}", {"waves={type: linear, height: 0.1, period: 3}"}), {"not random"}));
  EXPECT_TRUE(says(fault("{vary: {gravity: [9, 10]}, seeds: 100000}"), {"100000", "limit"}));
  EXPECT_TRUE(says(refusal(sea_in_flume + "study: {seeds: 2}"), {"case.yaml:7", "undula run"}));
  EXPECT_FALSE(Study::of(sea_in_flume + "study: {seeds: 2}", "case.yaml", {"study=null"}));
}

TEST(Study, HasOneGridThatIsNowhereCoarserThanAMemberWouldChoose) {
  const std::string yaml = R"(
domain: {x: [0, 1500]}
bathymetry: {profile: [[400, 30], [1500, -3]]}
waves: {type: jonswap, hs: 2, tp: 8, order: 1}
boundaries: {west: generation}
time: {end: 600}
study: {vary: {waves.hs: [1, 4], waves.tp: [6, 14], bathymetry.water_level: [-1, 1]}})";
  const auto common = common_of(yaml);
  const Grid shared = member_model(yaml, 0, common).site->grid;
  EXPECT_FALSE(shared.x.is_even());
  for (std::size_t n = 0; n < 8; ++n) {
    const Grid in_study = member_model(yaml, n, common).site->grid;
    const Grid own = member_model(yaml, n).site->grid;
    EXPECT_EQ(std::tuple(in_study.x.n, in_study.nz, in_study.stretch),
              std::tuple(shared.x.n, shared.nz, shared.stretch));
    EXPECT_GE(shared.nz, own.nz);
    for (int i = 0; i < own.x.n; ++i) {
      // Each grid fits a whole number of cells into the domain.
      const auto there = static_cast<int>(std::lround(shared.x.place_of(own.x.node(i))));
      ASSERT_LT(shared.x.spacing(there), 1.03 * own.x.spacing(i)) << n << " at " << own.x.node(i);
    }
  }
}

TEST(Study, PutsTheWallOfItsCoastWhereTheHighestSeaNeedsIt) {
  const std::string yaml = R"(
domain: {x: [0, 600]}
grid: {dx: 2}
bathymetry: {profile: [[300, 12], [600, -1]]}
coast: {reflection: 0.3}
waves: {type: jonswap, hs: 2, tp: 8, order: 1}
boundaries: {west: generation}
time: {end: 60}
study: {vary: {waves.hs: [0.5, 2]}})";
  const double highest = member_model(yaml, 1).notes.coast.min_depth;
  EXPECT_LT(member_model(yaml, 0).notes.coast.min_depth, highest);
  EXPECT_EQ(member_model(yaml, 0, common_of(yaml)).notes.coast.min_depth, highest);
}

}  // namespace
}  // namespace undula
