// `undula import`, as a user runs it.
#include "tests/cli/program.hpp"
#include "tests/import/old_input.hpp"

namespace undula::testing {
namespace {

using ::testing::HasSubstr;

class ImportCommand : public Program {
 protected:
  ImportCommand() {
    folder.write("old.inp", old_input({{2, "0 2"}, {17, "1 2 0.01 0.5 3 1 5 5 0"}}));
  }

  Outcome import_to(const std::string& name, const Words& more = {}) {
    Words words{"import", "oceanwave3d", "old.inp", "-o", name};
    words.insert(words.end(), more.begin(), more.end());
    return undula(words);
  }
};

TEST_F(ImportCommand, WritesACaseThatRunsAndListsWhatItApproximates) {
  const Outcome outcome = import_to("my: sea.yaml");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("note: old.inp:12: The waves rise"));
  EXPECT_THAT(outcome.err, HasSubstr("Wrote my: sea.yaml and my: sea_components.csv."));
  EXPECT_THAT(folder.read("my: sea.yaml"), HasSubstr("# - line 12: The waves rise"));
  EXPECT_THAT(folder.read("my: sea.yaml"), HasSubstr("export 'my: sea.h5' --format oceanwave3d"));
  EXPECT_EQ(undula({"run", "my: sea.yaml", "--device", "cpu", "--threads", "1"}).status, 0);
}

TEST_F(ImportCommand, ReplacesNothingUnlessAskedAndNeverAnInput) {
  const std::string input = folder.read("old.inp");
  folder.write("case_components.csv", "mine");
  EXPECT_EQ(import_to("flume.yaml").status, 2);
  EXPECT_THAT(undula({"import", "oceanwave3d", "old.inp"}).err,
              HasSubstr("case_components.csv exists. Add --overwrite"));
  EXPECT_EQ(import_to("./old.inp", {"--overwrite"}).status, 2);
  EXPECT_EQ(import_to("nowhere/case.yaml").status, 4);
  EXPECT_EQ(folder.read("old.inp"), input);
  EXPECT_EQ(folder.read("case_components.csv"), "mine");
  EXPECT_EQ(folder.file_count(), 3);
  EXPECT_EQ(import_to("case.yaml", {"--overwrite"}).status, 0);
  EXPECT_THAT(folder.read("case_components.csv"), HasSubstr("frequency"));
}

TEST_F(ImportCommand, NamesTheFormatsThatItKnows) {
  const Outcome outcome = undula({"import", "swan", "old.inp"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("oceanwave3d"));
}

}  // namespace
}  // namespace undula::testing
