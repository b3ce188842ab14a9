// A small OceanWave3D.inp that tests change record by record, and its import.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "base/errors.hpp"
#include "import/oceanwave3d.hpp"
#include "tests/output/scratch.hpp"

namespace undula::testing {

/// Records by their numbers in docs/oceanwave3d.md. One may have several lines, or none.
using OldRecords = std::map<int, std::string>;

/// A steady wave in a flume of 20 m. Records 1 to 11 are on the lines of their numbers, the
/// relaxation is on line 12, and its zones on lines 13 and 14.
inline std::string old_input(OldRecords changes = {}) {
  changes.insert({{1, "A flume"},
                  {2, "0 1"},
                  {3, "20 1 0.5 101 1 9 0 0 1 1 1 1"},
                  {4, "3 3 3 1 1 1"},
                  {5, "101 0.05 1 0 1"},
                  {6, "9.81"},
                  {7, "1 1 0 20 1e-7 1e-5 1 V 1 1 3"},
                  {8, "0.02 0.5 3 2 1 0 0 4 16"},
                  {9, "0 0"},
                  {10, "1 0"},
                  {11, "0 6 10 0.1 0.1 0.3"},
                  {13, "1 4 2 X 0\n0 5 0 1 10 3 X 1 X 0\n14 20 0 1 9 3 X 0 X 0"},
                  {15, "0 1.0 1 0 0 0 0"},
                  {16, "0"}});
  std::string text;
  for (const auto& [number, record] : changes) text += record + '\n';
  return text;
}

constexpr const char* no_zones = "0 0 0 X 0";
constexpr const char* basin = "20 10 0.5 41 21 9 0 0 1 1 1 1";
constexpr const char* basin_zones = "1 4 2 X 0\n0 5 0 10 10 3 X 1 X 0\n14 20 0 10 9 3 X 0 X 0";

class Import : public ::testing::Test {
 protected:
  Model import_file(const std::filesystem::path& input) {
    const auto admit = [](const Grid& grid, const SolverOptions&) {
      if (grid.columns() > 100'000) throw EnvironmentError("old.inp has a grid too large to test");
    };
    imported = oceanwave3d::import_case({input, folder / "case.yaml", true, admit});
    return read_case(folder / "case.yaml");
  }
  Model import_text(const std::string& text) {
    folder.write("old.inp", text);
    return import_file(folder / "old.inp");
  }
  Model import_with(const OldRecords& changes) { return import_text(old_input(changes)); }

  /// Expects a refusal whose message starts with `place`, such as "old.inp:3".
  void expect_refusal(const OldRecords& changes, const std::string& place,
                      const std::string& words) {
    try {
      import_with(changes);
      ADD_FAILURE() << "accepted, in place of: " << words;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), ::testing::StartsWith((folder / place).string() + ": "));
      EXPECT_THAT(error.what(), ::testing::HasSubstr(words));
    }
  }
  static void expect_among(const std::vector<std::string>& messages, int line,
                           const std::string& words) {
    using ::testing::HasSubstr;
    EXPECT_THAT(messages,
                ::testing::Contains(::testing::AllOf(
                    HasSubstr("old.inp:" + std::to_string(line) + ": "), HasSubstr(words))));
  }
  void expect_note(int line, const std::string& words) const {
    expect_among(imported.approximations, line, words);
  }
  void expect_warning(int line, const std::string& words) const {
    expect_among(imported.warnings, line, words);
  }

  Scratch folder;
  oceanwave3d::Imported imported;
};

}  // namespace undula::testing
