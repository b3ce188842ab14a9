// `undula run` and `undula check` on a case with a study.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/cli/program.hpp"
#include "tests/output/reader.hpp"

namespace undula::testing {
namespace {

using ::testing::HasSubstr;
using StudyCommand = Program;

const std::string three_depths = "study={vary: {bathymetry.depth: [1, 2, 3]}}";

TEST_F(StudyCommand, WritesAResultForEachMemberAndTheirList) {
  const Outcome outcome = run_flume({"--set", three_depths});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("3 of 3 members complete"));
  EXPECT_EQ(
      folder.read("flume/members.csv"),
      "member,bathymetry.depth,status,message\n1,1,complete,\n2,2,complete,\n3,3,complete,\n");
  EXPECT_EQ(Reader(folder / "flume/0003.h5").values("depth")[0], 3);

  const Outcome again = run_flume({"--set", three_depths});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("--resume"));
  const auto written = last_write_time(folder / "flume/0002.h5");
  EXPECT_EQ(run_flume({"--set", three_depths, "--resume"}).status, 0);
  EXPECT_EQ(last_write_time(folder / "flume/0002.h5"), written);

  EXPECT_EQ(run_flume({"--set", "study={vary: {gravity: [9, 10]}}", "--overwrite"}).status, 0);
  EXPECT_FALSE(exists(folder / "flume/0003.h5") || exists(folder / "flume/0003.h5.checkpoint"));
}

TEST_F(StudyCommand, RunsOneMemberAtATimeIntoOneFolder) {
  for (const char* member : {"3", "1"})
    ASSERT_EQ(run_flume({"--set", three_depths, "-o", "a/b", "--member", member}).status, 0);
  EXPECT_THAT(folder.read("a/b/members.csv"),
              HasSubstr("1,1,complete,\n2,2,waiting,\n3,3,complete,\n"));
  EXPECT_FALSE(exists(folder / "a/b/0002.h5"));
  EXPECT_EQ(run_flume({"--set", three_depths, "-o", "a/b", "--member", "1"}).status, 2);
  EXPECT_THAT(folder.read("a/b/members.csv"), HasSubstr("1,1,complete,"));
  EXPECT_THAT(run_flume({"--set", three_depths, "--member", "4"}).err, HasSubstr("Give 1 to 3"));
  EXPECT_THAT(run_flume({"--member", "1"}).err, HasSubstr("has no study"));
}

TEST_F(StudyCommand, EndsWithTheWorstMembersStatus) {
  const Outcome outcome = run_flume(
      {"--set",
       "study={vary: {time: [{end: 1, step: 0.05}, {end: 90, step: 0.9}, {end: 1e13, step: 1}]}}"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("error: member 0002: "));
  EXPECT_THAT(outcome.err, HasSubstr("1 of 3 members complete and 2 failed"));
  EXPECT_THAT(folder.read("flume/members.csv"), HasSubstr("2,\"{end: 90, step: 0.9}\",failed,"));
  EXPECT_EQ(Reader(folder / "flume/0001.h5").status(), "complete");
}

TEST_F(StudyCommand, KeepsTextFromBecomingAFormula) {
  ASSERT_EQ(run_flume({"--set", R"(study={vary: {title: ['=1+1', 'a;@b "c"', -2]}})"}).status, 0);
  EXPECT_THAT(folder.read("flume/members.csv"),
              HasSubstr("1,'=1+1,complete,\n2,\"a；@b \"\"c\"\"\",complete,\n3,-2,complete,"));
}

TEST_F(StudyCommand, DoesNotReplaceItsOwnTable) {
  folder.write("members.csv", "gravity\n9\n10\n");
  const Outcome outcome = run_flume({"--set", "study.table=members.csv", "-o", ".", "--overwrite"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(folder.read("members.csv"), "gravity\n9\n10\n");
}

TEST_F(StudyCommand, StopsAtASignalAndSaysHowToGoOn) {
  start_flume({"--set", three_depths, "--set", "time.end=1e6", "--threads", "1"});
  wait_for("flume/0001.h5");
  kill(child, SIGTERM);
  const Outcome outcome = finish();
  EXPECT_EQ(outcome.status, 128 + SIGTERM);
  EXPECT_THAT(outcome.err, HasSubstr("--resume"));
  EXPECT_THAT(folder.read("flume/members.csv"), HasSubstr("1,1,interrupted,\n2,2,waiting,\n"));
}

TEST_F(StudyCommand, CheckReadsEveryMember) {
  const Outcome sound = undula({"check", "flume.yaml", "--set", three_depths, "--member", "2"});
  EXPECT_THAT(sound.out, ::testing::ContainsRegex("depth +2 m"));
  const Outcome faulty =
      undula({"check", "flume.yaml", "--set", "study={vary: {time.end: [1, 1e13]}}"});
  EXPECT_EQ(faulty.status, 2);
  EXPECT_THAT(faulty.err, HasSubstr("member 0002: "));
}

}  // namespace
}  // namespace undula::testing
