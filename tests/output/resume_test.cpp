// Going on with a result, and keeping other runs away from it.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/output/reader.hpp"
#include "tests/output/sample.hpp"
#include "tests/output/scratch.hpp"

namespace undula::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::ThrowsMessage;

struct Resume : ::testing::Test {
  Scratch folder;
  fs::path path = folder / "result.h5";
  Model setup = sample_case(200, 100, 20);

  /// A run that fails at its end, and the position that it had after a step.
  ResultPosition write_with_position_at(int marked) {
    SampleWriter writer(setup, {path, true}, "cpu: abacus");
    ResultPosition position;
    for (int step = 0; step <= setup.numerics.steps; ++step) {
      write_sample_step(writer, setup, step);
      if (step == marked) position = writer.sync();
    }
    writer.write_statistics(1);
    writer.finish(Status::failed, "too steep");
    return position;
  }

  void expect_refusal(const ResultPosition& position, const char* cause) {
    const std::string before = folder.read("result.h5");
    EXPECT_THAT([&] { SampleWriter(setup, {path}, "cpu", position); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("result.h5"), HasSubstr(cause))));
    EXPECT_TRUE(folder.read("result.h5") == before);
  }
};

TEST_F(Resume, APositionCountsEverySeries) {
  setup = sample_case(200, 100, 20, 2);
  const ResultPosition position = write_with_position_at(6);
  EXPECT_THAT(position.rows,
              ElementsAre(Pair("diagnostics", 7), Pair("gauges", 7), Pair("surface", 4)));
  EXPECT_EQ(position.highest_elevation, sample_eta(6, 1020));
  const StoredRun run = read_stored_run({path});
  EXPECT_EQ(run.run_id, position.run_id);
  EXPECT_EQ(run.status, Status::failed);
  EXPECT_EQ(run.case_yaml, setup.resolved_yaml);
}

TEST_F(Resume, ReopeningUndoesAllAfterThePosition) {
  const ResultPosition position = write_with_position_at(6);
  setup.resolved_yaml = "time: {end: 3}\n";
  SampleWriter writer(setup, {path}, "cuda: loom", position);
  EXPECT_EQ(writer.sync(), position);
  fs::copy_file(path, folder / "copy.h5");
  const Reader file(folder / "copy.h5");
  EXPECT_EQ(file.status(), "running");
  EXPECT_EQ(file.text("/", "case"), setup.resolved_yaml);
  EXPECT_EQ(file.text("/", "device"), "cuda: loom");
  EXPECT_FALSE(file.has_attribute("/", "failure"));
  EXPECT_THAT(file.members("/"), ::testing::Not(::testing::Contains("statistics")));
  for (const char* series : sample_series) EXPECT_EQ(file.shape(series).at(0), 7) << series;
}

TEST_F(Resume, AnExtendedRunHasTheBitsOfAnUninterruptedOne) {
  const ResultPosition position = write_with_position_at(6);
  setup = sample_case(200, 100, 50);
  SampleWriter writer(setup, {path}, "cpu", position);
  for (int step = 7; step <= setup.numerics.steps; ++step) write_sample_step(writer, setup, step);
  writer.write_statistics(2);
  writer.finish(Status::complete);
  write_sample(setup, {folder / "whole.h5"});

  const Reader resumed(path);
  const Reader whole(folder / "whole.h5");
  EXPECT_EQ(resumed.status(), "complete");
  for (const char* series : sample_series) {
    EXPECT_TRUE(resumed.values(series) == whole.values(series)) << series;
  }
  EXPECT_EQ(resumed.values("statistics/hm0").at(0), 2);
  // The space of what was cut off is used again.
  EXPECT_LT(fs::file_size(path), fs::file_size(folder / "whole.h5") * 11 / 10);
}

TEST_F(Resume, RefusesTheRunOfAnotherCase) {
  const ResultPosition position = write_with_position_at(6);
  setup.resolved_yaml += "gravity: 9.8\n";
  write_with_position_at(6);
  expect_refusal(position, "another run");
}

TEST_F(Resume, RefusesAShorterResult) {
  ResultPosition position = write_with_position_at(6);
  position.rows["gauges"] = 22;
  expect_refusal(position, "21 of the 22 times of 'gauges'");
}

TEST_F(Resume, RefusesOtherOutputs) {
  const ResultPosition position = write_with_position_at(6);
  setup.output.gauges.pop_back();
  expect_refusal(position, "outputs");
  setup.output.gauges.clear();
  expect_refusal(position, "outputs");
}

TEST_F(Resume, RefusesWhatIsNoResult) {
  for (const char* text : {"", "precious"}) {
    folder.write("result.h5", text);
    expect_refusal({}, "no Undula result");
  }
}

TEST_F(Resume, TwoRunsCannotWriteOneFile) {
  const auto refused = ThrowsMessage<EnvironmentError>(HasSubstr("another run is writing it"));
  fs::create_symlink("result.h5", folder / "link.h5");
  {
    const Destination held = Destination{path}.locked();
    EXPECT_THAT([&] { write_sample(setup, {folder / "link.h5"}); }, refused);
    write_sample(setup, held);
    EXPECT_THAT([&] { write_sample(setup, {path, true}); }, refused);
  }
  SampleWriter writer(setup, {folder / "link.h5", true}, "cpu");
  const ResultPosition position = writer.sync();
  EXPECT_THAT([&] { SampleWriter(setup, {path}, "cpu", position); }, refused);
  writer.finish(Status::complete);
  EXPECT_EQ(folder.file_count(), 2);
}

TEST_F(Resume, TheLockOfAKilledRunIsFree) {
  const auto lock_and_die = [&] {
    const Destination held = Destination{path}.locked();
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(lock_and_die(), ::testing::KilledBySignal(SIGKILL), "");
  write_sample(setup, {path});
  EXPECT_EQ(folder.file_count(), 1);
}

}  // namespace
}  // namespace undula::testing
