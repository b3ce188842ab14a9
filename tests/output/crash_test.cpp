// What is left if the writer is killed, or the disk or the power fails, at each of its system calls
// in turn.
#include <gmock/gmock.h>

#include <algorithm>
#include <cerrno>
#include <set>

#include "store/checkpoint_file.hpp"
#include "tests/output/power_cuts.hpp"
#include "tests/output/reader.hpp"
#include "tests/output/sample.hpp"
#include "tests/output/scratch.hpp"
#include "tests/output/system_calls.hpp"

namespace undula::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// All that a reader finds in a result.
struct Contents {
  std::string status;
  std::string case_yaml;
  std::string warnings;
  std::vector<std::vector<double>> series;
  std::vector<double> statistics;

  explicit Contents(const fs::path& path) {
    const Reader file(path);
    status = file.status();
    case_yaml = file.text("/", "case");
    warnings = file.text("/", "warnings");
    for (const char* name : sample_series) series.push_back(file.values(name));
    if (std::ranges::count(file.members("/"), "statistics") > 0) {
      statistics = file.values("statistics/breaking");
    }
  }

  [[nodiscard]] std::size_t rows() const { return series.front().size(); }

  /// Whether every series is that of `whole`, up to one and the same time.
  [[nodiscard]] bool begins(const Contents& whole) const {
    for (std::size_t n = 0; n < series.size(); ++n) {
      if (series[n].size() * whole.rows() != whole.series[n].size() * rows()) return false;
      if (!std::equal(series[n].begin(), series[n].end(), whole.series[n].begin())) return false;
    }
    return true;
  }

  bool operator==(const Contents&) const = default;
};

struct Crash : ::testing::Test {
  Scratch folder;
  fs::path path = folder / "result.h5";
  fs::path copy = folder / "copy.h5";
  /// Laid out for two rows, so that every second row is a chunk and the chunks' B-trees split.
  Model setup = sample_case(3, 2, 1);

  static void write_steps(SampleWriter& writer, int first, int last) {
    const Model longer = sample_case(3, 2, last);
    for (int step = first; step <= last; ++step) write_sample_step(writer, longer, step);
  }

  static void finish(SampleWriter& writer, int first, int last) {
    write_steps(writer, first, last);
    writer.write_statistics(last);
    writer.finish(Status::complete);
  }

  [[nodiscard]] Contents uninterrupted(int last) const {
    SampleWriter writer(setup, {folder / "whole.h5", true}, "cpu");
    finish(writer, 0, last);
    return Contents(folder / "whole.h5");
  }

  /// What a kill would leave before and in the middle of each system call of `work`, and after it.
  [[nodiscard]] std::vector<std::string> remains_of(const std::function<void()>& work) const {
    std::vector<std::string> remains;
    const SystemCalls calls(
        [&](SystemCalls::Call) {
          if (fs::exists(path)) remains.push_back(folder.read("result.h5"));
          return 0;
        },
        true);
    work();
    remains.push_back(folder.read("result.h5"));
    remains.erase(std::unique(remains.begin(), remains.end()), remains.end());
    return remains;
  }

  /// Also checks that a plain reader needs no mending, unless the file ends in a journal.
  Contents mended(const std::string& remains) {
    fs::remove(copy);
    folder.write("copy.h5", remains);
    read_stored_run({copy});
    if (remains.ends_with("UNDULAJ1")) {
      ++torn_flushes;
    } else {
      EXPECT_TRUE(folder.read("copy.h5") == remains);
    }
    return Contents(copy);
  }

  void expect_to_resume(const ResultPosition& position, int last, const Contents& whole) {
    SampleWriter writer(setup, {copy}, "cpu", position);
    finish(writer, static_cast<int>(position.rows.at("surface")), last);
    EXPECT_TRUE(Contents(copy) == whole);
  }

  int torn_flushes = 0;
};

TEST_F(Crash, AKillAtAnyWriteLeavesOneFlushOrTheNext) {
  constexpr int last = 131;  // A B-tree's node has 64 children.
  const Contents whole = uninterrupted(last);
  SampleWriter writer(setup, {path}, "cpu");
  write_steps(writer, 0, 124);
  const ResultPosition position = writer.sync();
  const auto remains = remains_of([&] {
    write_steps(writer, 125, 128);
    writer.flush_every({});
    finish(writer, 129, last);
  });
  std::vector<std::size_t> rows;
  for (const std::string& left : remains) {
    const Contents found = mended(left);
    ASSERT_TRUE(found.begins(whole)) << "after call " << rows.size();
    if (found.status != "running") {
      EXPECT_TRUE(found == whole);
    }
    if (rows.size() % 16 == 0) expect_to_resume(position, last, whole);
    rows.push_back(found.rows());
  }
  EXPECT_TRUE(std::ranges::is_sorted(rows));
  EXPECT_EQ(std::set(rows.begin(), rows.end()), (std::set<std::size_t>{125, 129, 132}));
  EXPECT_GT(torn_flushes, 20);
}

TEST_F(Crash, AKillAtAnyWriteOfAResumeLeavesTheOldRunOrTheNew) {
  constexpr int last = 8;
  ResultPosition position;
  {
    SampleWriter writer(setup, {path}, "cpu");
    write_steps(writer, 0, 4);  // Into the middle of a chunk.
    position = writer.sync();
    finish(writer, 5, 140);
  }
  const Contents before(path);
  setup.resolved_yaml = std::string(9000, '#');
  const Contents whole = uninterrupted(last);
  const auto remains = remains_of([&] {
    SampleWriter writer(setup, {path}, "cpu", position);
    finish(writer, 5, last);
  });
  std::set<std::size_t> rows;
  for (std::size_t n = 0; n < remains.size(); ++n) {
    const Contents found = mended(remains[n]);
    rows.insert(found.rows());
    const bool is_new = found.case_yaml == setup.resolved_yaml;
    ASSERT_TRUE(is_new ? found.begins(whole) : found == before) << "after call " << n;
    if (n % 8 == 0) expect_to_resume(position, last, whole);
  }
  EXPECT_EQ(rows, (std::set<std::size_t>{5, 9, 141}));
  EXPECT_GT(torn_flushes, 20);
}

TEST_F(Crash, AKillWhileMendingCanBeMendedAgain) {
  SampleWriter writer(setup, {path}, "cpu");
  write_steps(writer, 0, 3);
  const auto remains = remains_of([&] { writer.finish(Status::complete); });
  const auto torn = std::ranges::find_if(remains, [](auto& left) { return left.ends_with("J1"); });
  ASSERT_NE(torn, remains.end());
  folder.write("result.h5", *torn);
  for (const std::string& left : remains_of([&] { read_stored_run({path}); })) {
    EXPECT_EQ(mended(left).rows(), 4);
  }
  EXPECT_GT(torn_flushes, 10);
}

TEST_F(Crash, AKillWhileReplacingLeavesTheOldFileOrTheNew) {
  folder.write("result.h5", "precious");
  folder.write(".result.h5.part", "what an earlier kill left");
  const auto remains = remains_of([&] { write_sample(setup, {path, true}); });
  EXPECT_EQ(remains.front(), "precious");
  EXPECT_EQ(folder.file_count(), 1);
  EXPECT_EQ(mended(remains.at(1)).rows(), 0);
}

/// Saves its checkpoints in the order of a run, with nothing in them but the position.
struct PowerCut : Crash {
  struct Outcome {
    PowerCuts::Files files;
    std::size_t saved_rows;  ///< Of the last checkpoint that had been completed before the cut.
  };

  /// Of cuts just before each sync of `work`, and after its end.
  std::vector<Outcome> outcomes_of(const std::function<void()>& work) {
    std::vector<Outcome> outcomes;
    PowerCuts disk(folder.path());
    const auto cut = [&] {
      outcomes.push_back({disk.overtaken(), saved_rows});
      for (const double chance : {1.0, 0.95, 0.8, 0.5, 0.2, 0.0}) {
        outcomes.push_back({disk.outcome(chance), saved_rows});
      }
    };
    const SystemCalls calls([&](SystemCalls::Call kind) {
      disk.look();
      if (kind == SystemCalls::sync) {
        cut();
        disk.note_sync(SystemCalls::descriptor());
      }
      return 0;
    });
    work();
    disk.look();
    cut();
    return outcomes;
  }

  void save(SampleWriter& writer) {
    const ResultPosition position = writer.sync();
    const std::size_t rows = position.rows.at("surface");
    positions[rows] = position;
    write_checkpoint({path}, [&](StateWriter& file) { file.write_number("rows", rows); });
    saved_rows = rows;
  }

  /// Expects a result that is right as far as it goes, and holds all that its checkpoint counts on.
  void expect_to_survive(const Outcome& outcome, int last, const Contents& whole, bool resume) {
    const bool has_checkpoint = outcome.files.contains("result.h5.checkpoint");
    ASSERT_TRUE(has_checkpoint || outcome.saved_rows == 0);
    if (!has_checkpoint && !outcome.files.contains("result.h5")) return;
    const Contents found = mended(outcome.files.at("result.h5"));
    ASSERT_TRUE(found.begins(whole));
    if (!has_checkpoint) return;
    folder.write("copy.h5.checkpoint", outcome.files.at("result.h5.checkpoint"));
    const auto rows = open_checkpoint({copy})->number<std::size_t>("rows");
    ASSERT_GE(rows, outcome.saved_rows);
    ASSERT_GE(found.rows(), rows);
    if (resume) expect_to_resume(positions.at(rows), last, whole);
  }

  std::size_t saved_rows = 0;
  std::map<std::size_t, ResultPosition> positions;
};

TEST_F(PowerCut, LeavesARunReadableUpToItsLastCheckpoint) {
  constexpr int last = 11;
  const Contents whole = uninterrupted(last);
  fs::remove(folder / "whole.h5");
  const auto outcomes = outcomes_of([&] {
    SampleWriter writer(setup, {path}, "cpu");
    write_steps(writer, 0, 2);
    save(writer);
    write_steps(writer, 3, 5);
    writer.flush_every({});
    write_steps(writer, 6, 8);
    save(writer);
    finish(writer, 9, last);
  });
  for (std::size_t n = 0; n < outcomes.size(); ++n) {
    ASSERT_NO_FATAL_FAILURE(expect_to_survive(outcomes[n], last, whole, n % 8 == 0)) << n;
  }
  // Even if all that was not synced is lost, a run that has ended is whole.
  EXPECT_TRUE(mended(outcomes.back().files.at("result.h5")) == whole);
  EXPECT_GT(torn_flushes, 20);
}

TEST_F(PowerCut, LeavesAResumedRunReadableUpToItsLastCheckpoint) {
  constexpr int last = 133;  // The nodes of the chunks' B-trees split, after the cut joined them.
  const Contents whole = uninterrupted(last);
  fs::remove(folder / "whole.h5");
  {
    SampleWriter writer(setup, {path}, "cpu");
    write_steps(writer, 0, 124);
    save(writer);
    finish(writer, 125, 131);
  }
  const auto outcomes = outcomes_of([&] {
    SampleWriter writer(setup, {path}, "cpu", positions.at(125));
    write_steps(writer, 125, 130);
    save(writer);
    finish(writer, 131, last);
  });
  for (std::size_t n = 0; n < outcomes.size(); ++n) {
    ASSERT_NO_FATAL_FAILURE(expect_to_survive(outcomes[n], last, whole, n % 8 == 0)) << n;
  }
}

/// A long text has a heap of its own, whose space HDF5 hands out again when the text is replaced.
TEST_F(PowerCut, LeavesTheOldWarningsOrTheNew) {
  setup = sample_case(20, 20, 1);
  setup.warnings = {std::string(20000, 'a')};
  const std::string longer(30000, 'b');
  SampleWriter writer(setup, {path}, "cpu");
  writer.write_warnings({setup.warnings});
  save(writer);
  for (const Outcome& outcome : outcomes_of([&] {
         writer.write_warnings({longer});
         for (int step = 0; step < 4; ++step)
           write_sample_step(writer, sample_case(20, 20, 4), step);
         writer.finish(Status::complete);
       })) {
    const std::string found = mended(outcome.files.at("result.h5")).warnings;
    ASSERT_TRUE(found == setup.warnings.front() || found == longer);
  }
}

TEST_F(PowerCut, WhileReplacingLeavesTheOldRunOrTheNew) {
  folder.write("result.h5", "precious");
  folder.write("result.h5.checkpoint", "its checkpoint");
  for (const auto& [files, rows] : outcomes_of([&] {
         SampleWriter writer(setup, {path, true}, "cpu");
         remove_checkpoint({path});
         finish(writer, 0, 3);
       })) {
    if (files.at("result.h5") == "precious") {
      ASSERT_EQ(files.at("result.h5.checkpoint"), "its checkpoint");
    } else if (mended(files.at("result.h5")).rows() > 0) {
      ASSERT_FALSE(files.contains("result.h5.checkpoint"));
    }
  }
}

/// From the n-th call on, the disk refuses so many calls. It cannot reserve space.
struct FailingDisk : Crash, ::testing::WithParamInterface<int> {};

TEST_P(FailingDisk, DamagesNothingThatWasFlushed) {
  constexpr int last = 5;
  const Contents whole = uninterrupted(last);
  for (int n = 0;; ++n) {
    ResultPosition position;
    std::string message;
    {
      SampleWriter writer(setup, {copy, true}, "cpu");
      write_steps(writer, 0, 2);
      position = writer.sync();
      int call = 0;
      const SystemCalls calls([&](SystemCalls::Call kind) {
        if (kind == SystemCalls::allocate) return EOPNOTSUPP;
        ++call;
        return call > n && call <= n + GetParam() ? ENOSPC : 0;
      });
      try {
        finish(writer, 3, last);
      } catch (const EnvironmentError& error) {
        message = error.what();
      }
    }
    if (message.empty()) {
      EXPECT_GT(n, 40);
      return;
    }
    EXPECT_THAT(message, HasSubstr("copy.h5: No space left on device"));
    const Contents found = mended(folder.read("copy.h5"));
    ASSERT_TRUE(found.begins(whole) && found.rows() >= 3) << "at call " << n;
    EXPECT_TRUE(found.statistics.empty() || found.statistics == whole.statistics);
    if (GetParam() == 1) {
      EXPECT_EQ(found.status, "failed");
    }
    if (n % 8 == 0) expect_to_resume(position, last, whole);
  }
}

INSTANTIATE_TEST_SUITE_P(OnceOrForGood, FailingDisk, ::testing::Values(1, 1000));

}  // namespace
}  // namespace undula::testing
