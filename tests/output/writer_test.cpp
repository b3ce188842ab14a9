// What is left on the disk when things go wrong.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "tests/output/reader.hpp"
#include "tests/output/sample.hpp"
#include "tests/output/scratch.hpp"

namespace undula::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// To a writer, a limit on the size of files is a disk that fills up.
class SmallDisk {
 public:
  explicit SmallDisk(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

struct Writer : ::testing::Test {
  Scratch folder;
  fs::path path = folder / "result.h5";
  Model setup = sample_case(200, 100, 40);
};

TEST_F(Writer, LeavesAnExistingFileAlone) {
  folder.write("result.h5", "precious");
  EXPECT_THAT([&] { write_sample(setup, {path}); },
              ThrowsMessage<InputError>(HasSubstr("--overwrite")));
  EXPECT_EQ(folder.read("result.h5"), "precious");
}

TEST_F(Writer, OverwritesThroughALinkWithoutHarmingReadersOfTheOldFile) {
  write_sample(sample_case(3, 2, 1), {path});
  fs::create_symlink("result.h5", folder / "link.h5");
  const Reader old(path);
  write_sample(setup, {folder / "link.h5", true});
  EXPECT_TRUE(fs::is_symlink(folder / "link.h5"));
  EXPECT_EQ(Reader(path).shape("x").at(0), 200);
  EXPECT_TRUE(holds_sample_snapshots(old.values("eta"), 6));
}

TEST_F(Writer, ReplacesNothingButAFile) {
  fs::create_directory(path);
  EXPECT_THROW(write_sample(setup, {path, true}), InputError);
  EXPECT_TRUE(fs::is_directory(path));
}

TEST_F(Writer, NamesAMissingFolder) {
  EXPECT_THAT([&] { write_sample(setup, {folder / "absent/result.h5"}); },
              ThrowsMessage<EnvironmentError>(HasSubstr("absent does not exist")));
}

TEST_F(Writer, NamesAnUnwritableFolder) {
  fs::permissions(folder.path(), static_cast<fs::perms>(0555));
  const auto write_as_a_user = [&] {
    constexpr uid_t nobody = 65534;
    if (getuid() == 0 && setuid(nobody) != 0) std::_Exit(1);  // Root may write anywhere.
    try {
      write_sample(setup, {path});
    } catch (const EnvironmentError& error) {
      std::fputs(error.what(), stderr);
      std::_Exit(4);
    }
  };
  EXPECT_EXIT(write_as_a_user(), ::testing::ExitedWithCode(4), "result.h5: Permission denied");
}

TEST_F(Writer, RefusesMoreThanTheDiskHolds) {
  EXPECT_NO_THROW(Destination{path}.require_space(1e3));
  EXPECT_THAT([&] { Destination{path}.require_space(2e18); },
              ThrowsMessage<EnvironmentError>(HasSubstr("it would take 2 EB")));
}

TEST_F(Writer, AFullDiskLeavesWhatWasWrittenMarkedFailed) {
  ::testing::internal::CaptureStderr();
  {
    const SmallDisk disk(2'000'000);
    EXPECT_THAT([&] { write_sample(setup, {path}); },
                ThrowsMessage<EnvironmentError>(HasSubstr("result.h5: File too large")));
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  const Reader file(path);
  EXPECT_EQ(file.status(), "failed");
  EXPECT_THAT(file.text("/", "failure"), HasSubstr("File too large"));
  EXPECT_GE(file.shape("time").at(0), 8);
  EXPECT_EQ(file.shape("eta").at(0), file.shape("time").at(0));
  EXPECT_TRUE(holds_sample_snapshots(file.values("eta"), 200 * 100));
}

TEST_F(Writer, ADiskTooFullToBeginKeepsTheOldResult) {
  folder.write("result.h5", "precious");
  {
    const SmallDisk disk(10);
    EXPECT_THROW(write_sample(setup, {path, true}), EnvironmentError);
  }
  EXPECT_EQ(folder.read("result.h5"), "precious");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(Writer, NeverCallsAnAbandonedFileComplete) {
  {
    SampleWriter writer(setup, {path}, "cpu");
    write_sample_step(writer, setup, 0);
  }
  const Reader file(path);
  EXPECT_EQ(file.status(), "failed");
  EXPECT_TRUE(holds_sample_snapshots(file.values("eta"), 200 * 100));
}

TEST_F(Writer, FindsTheHighestElevationInSnapshotsAndGauges) {
  for (const double at_gauge : {0.0, 7.0}) {
    SampleWriter writer(setup, {path, true}, "cpu");
    write_sample_step(writer, setup, 0);
    writer.write_gauges(0.1, std::vector{-9.0, at_gauge});
    writer.finish(Status::complete);
    EXPECT_EQ(writer.highest_elevation(), std::max(sample_eta(0, 1020), at_gauge));
  }
}

TEST_F(Writer, AKillLeavesTheFileAsItWasLastFlushed) {
  const auto write_until_killed = [&] {
    SampleWriter writer(setup, {path}, "cpu");
    for (int step = 0; step <= 30; ++step) {
      write_sample_step(writer, setup, step);
      if (step == 9) writer.flush_every({});
    }
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_until_killed(), ::testing::KilledBySignal(SIGKILL), "");
  const Reader file(path);
  EXPECT_EQ(file.status(), "running");
  for (const char* series : {"time", "eta", "phi", "gauges/eta", "diagnostics/energy"}) {
    EXPECT_EQ(file.shape(series).at(0), 10) << series;
  }
  EXPECT_TRUE(holds_sample_snapshots(file.values("eta"), 200 * 100));
}

}  // namespace
}  // namespace undula::testing
