// What has no equal is refused by name, at its line.
#include "tests/import/old_input.hpp"

namespace undula::testing {
namespace {

std::string zone(const std::string& line) {
  return "1 4 1 X 0\n" + line;
}

TEST_F(Import, RefusesGridsAndEquationsThatHaveNoEqual) {
  expect_refusal({{3, basin}, {16, "1"}}, "old.inp:16", "curvilinear grid");
  expect_refusal({{3, "20 1 0.5 101 1 9 1 0 1 1 1 1"}}, "old.inp:3", "stretched along x");
  expect_refusal({{2, "12"}}, "old.inp:2", "case 12");
  expect_refusal({{15, "1 1.0 1 0 0 0 0"}}, "old.inp:15", "SWENSE");
  expect_refusal({{8, "0.15 0.5 3 2 1 0 0 4 16"}, {10, "0 0"}}, "old.inp:10", "second harmonic");
  expect_refusal({{8, "2 0.5 3 2 1 0 0 4 16"}, {10, "0 0"}}, "old.inp:10", "a linear run");
  expect_refusal({{2, "5"}, {10, "0 0"}, {13, no_zones}}, "old.inp:10", "a linear run");
  expect_refusal({{9, "0 20 1 1\n1 102 1 1 1 1 1 9 1"}}, "old.inp:10", "nodes from 1 to 101");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(Import, RefusesZonesThatHaveNoEqual) {
  expect_refusal({{13, zone("8 12 0 1 10 3 X 1 X 0")}}, "old.inp:13", "mid-domain");
  expect_refusal({{13, zone("0 5 0 1 3 3 X 1 X 0")}}, "old.inp:13", "type 3");
  expect_refusal({{13, zone("0 5 0 1 10 3 Y 1 X 0")}}, "old.inp:13", "across the flume");
  expect_refusal({{13, zone("0 5 0 1 10 3 X 1 X 30")}}, "old.inp:13", "cross this flume");
  expect_refusal({{3, basin}, {13, zone("0 5 0 4 10 3 X 1 X 0")}}, "old.inp:13", "part of a side");
  expect_refusal({{13, "1 4 2 X 0\n0 3 0 1 10 3 X 1 X 0\n3 6 0 1 10 3 X 0 X 0"}}, "old.inp:14",
                 "in front of a generating one");
  expect_refusal({{13, "1 4 2 X 0\n0 5 0 1 10 3 X 1 X 0\n15 20 0 1 9 3 X 1 X 180"}}, "old.inp:14",
                 "different waves");
}

TEST_F(Import, RefusesCompanionsByTheirOwnLines) {
  const OldRecords bed = {{3, "20 1 0 3 1 9 0 0 1 1 1 1 bed"}, {13, no_zones}};
  expect_refusal(bed, "old.inp:3", "'bed' is not there");
  folder.write("bed", "title\n1\n1\n2\n");
  expect_refusal(bed, "bed:4", "after 2 of its 3 rows");
  folder.write("bed", "title\n1\n1\n-2\n1\n");
  expect_refusal(bed, "bed:4", "above zero");
  folder.write("OceanWave3D.init", "title\n20 0 51 1 0\n");
  expect_refusal({{2, "-1"}}, "OceanWave3D.init:2", "51 x 1 nodes");
  folder.write("record", "title\n0.1\n0\n");
  expect_refusal({{2, "0 2"}, {17, "2 2 0 0.5 4 1 1 0 0 record"}}, "record:2", "Make them equal");
  folder.write("flux", "title\n0.1 2 2\n0.25 0.75\n0 0 0\n0.1 0.1 0.2\n");
  expect_refusal({{2, "0 3"}, {13, no_zones}, {17, "0 1 flux"}}, "flux:5", "segmented");
}

TEST_F(Import, GivesTheReadersRefusalsTheOldLine) {
  expect_refusal({{8, "0.6 0.5 3 2 1 0 0 4 16"}}, "old.inp:8", "cannot exist");
  expect_refusal({{13, zone("0 0.3 0 1 10 3 X 1 X 0")}}, "old.inp:13", "narrower than two cells");
  expect_refusal({{2, "15 1"}, {8, "0.02 0.4 3 2 1 0.1 0 4 16"}}, "old.inp:8", "current");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(Import, GivesAllRefusalsAtOnce) {
  expect_refusal({{2, "12"}, {15, "1 1.0 1 0 0 0 0"}}, "old.inp:15", "old.inp:2: case 12");
}

TEST_F(Import, IsNotTroubledByUnusedRecords) {
  const Model model = import_with({{2, "0 2"},
                                   {3, "20 0 0.5 101 1 9 0 1 1 1 0 1 missing"},
                                   {4, "3 0 3 1 1 1"},
                                   {8, "99 -1 0 0 1 5 1 0 0"},
                                   {13, "0 -1 7 Q 45"},
                                   {16, "1"}});
  EXPECT_TRUE(model.is_closed());
  expect_note(2, "none is made");
}

}  // namespace
}  // namespace undula::testing
