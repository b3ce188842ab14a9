// Keeps the manual's reference pages and the shipped cases in step with the reader.
#include <filesystem>
#include <map>
#include <set>

#include "case/spec.hpp"
#include "formats/file.hpp"
#include "sample_cases.hpp"

namespace undula::input {
namespace {

constexpr const char* reference_pages[] = {
    "case-file.md",   "waves.md",   "bathymetry.md", "coasts.md", "forcing.md",
    "input-files.md", "spectra.md", "studies.md",    "loads.md",  "mounds.md",
};

std::string manual() {
  std::string text;
  for (const char* page : reference_pages) {
    text += formats::read_bytes(std::filesystem::path(UNDULA_SOURCE_DIR) / "docs" / page) + '\n';
  }
  return text;
}

/// The rows of the tables whose first heading is "key".
Words key_rows(std::string_view text) {
  Words rows;
  bool in_table = false;
  for (const std::string_view line : split(text, '\n')) {
    in_table = line.starts_with("| key |") || (in_table && line.starts_with('|'));
    if (in_table && line.starts_with("| `")) rows.push_back(line);
  }
  return rows;
}

TEST(Manual, HasARowForEveryKeyAndNoOther) {
  const std::string text = manual();
  std::set<std::string_view> documented;
  for (const std::string_view row : key_rows(text)) documented.insert(split(row, '`')[1]);
  std::set<std::string_view> known;
  const auto keys = case_keys();
  for (const auto& [path, key] : keys) {
    if (!key->is<Section>() || key->is<RoughnessSpec>() || !key->rules().words.empty())
      known.insert(path);
    for (const std::string_view word : split(key->rules().words, ' ')) {
      EXPECT_TRUE(word.empty() || holds(text, fmt::format("`{}`", word))) << word;
    }
  }
  EXPECT_EQ(documented, known);
}

TEST(Manual, GivesEachKeyTheDefaultOfItsRow) {
  const std::string text = manual();
  std::map<std::string_view, std::string> defaults;
  for (const std::string_view row : key_rows(text)) {
    std::string cell(split(row, '|')[2]);
    std::ranges::replace_if(
        cell,
        [](char c) {
          return holds("`,;", {&c, 1});
        },
        ' ');
    defaults[split(row, '`')[1]] = cell;
  }
  for (const auto& [path, key] : case_keys()) {
    const std::string_view usual = key->rules().usual;
    if (usual.empty()) continue;
    EXPECT_TRUE(is_among(usual, defaults[path])) << path << " is " << usual << " by default";
  }
}

TEST(Manual, ShowsOnlyCasesThatAreReadWithoutWarning) {
  const std::string text = manual();
  const std::string fence = "```yaml\n";
  int examples = 0;
  for (auto at = text.find(fence); at != std::string::npos; at = text.find(fence, at), ++examples) {
    at += fence.size();
    EXPECT_EQ(parse(text.substr(at, text.find("```", at) - at), {"study=null"}).warnings,
              std::vector<std::string>{});
  }
  EXPECT_GT(examples, 0);
}

TEST(ShippedCases, AreReadWithoutWarning) {
  int cases = 0;
  for (const auto& file : std::filesystem::directory_iterator(UNDULA_SOURCE_DIR "/cases")) {
    if (file.path().extension() != ".yaml") continue;
    EXPECT_EQ(read_case(file.path()).warnings, std::vector<std::string>{});
    ++cases;
  }
  EXPECT_GT(cases, 0);
}

}  // namespace
}  // namespace undula::input
