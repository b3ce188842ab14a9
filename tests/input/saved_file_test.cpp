// Case files as people type and save them.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"

namespace undula {
namespace {

std::string file_refusal(const std::filesystem::path& file) {
  try {
    read_case(file);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

TEST(SavedFile, ReadsTheSameInEveryEncodingAndLineEnd) {
  const std::string latin = "title: K\xF8ge\n" + flume;
  const std::string utf8 = "title: Køge\n" + flume;
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : latin) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  std::string crlf;
  for (const char c : utf8) crlf += c == '\n' ? std::string("\r\n") : std::string(1, c);

  const std::filesystem::path file = ::testing::TempDir() + "undula bølge case.yaml";
  for (const std::string& bytes :
       {latin, little, big, crlf, "\xEF\xBB\xBF" + utf8, "---\n" + utf8 + "---\n"}) {
    std::ofstream(file, std::ios::binary) << bytes;
    const Model read = read_case(file);
    EXPECT_EQ(read.title, "Køge");
    EXPECT_EQ(read.resolved_yaml, parse(utf8).resolved_yaml);
  }
  std::filesystem::remove(file);
}

TEST(SavedFile, MaySpellNumbersAndWordsInManyWays) {
  for (const std::string ten : {"010", "1e1", "+10", "10.", "1.0E+01", "'10'", "2*5", "\t10 # g"}) {
    EXPECT_EQ(parse(fmt::format("{}gravity: {}", flume, ten)).site->gravity, 10) << ten;
  }
  EXPECT_EQ(parse(flume + "filter:\n\u00A0\u00A0strength:\u00A02").numerics.filter_strength, 2);
  EXPECT_TRUE(parse(flume + "boundaries: {west: PERIODIC}").site->grid.x.periodic);
}

TEST(SavedFile, MayHaveCommasWithOrWithoutSpacesButNotBoth) {
  const Model read = parse(basin + "filter: {strength: 1e-3}\nboundaries: {east: Wall}\n" +
                           "output: {kinematics: {points: [[2,5,-1], [2.5,5, -1]]}}\n" +
                           "initial:\n  eta: max(0,5)/100 + min(1, 2,x)*0");
  EXPECT_EQ(read.numerics.filter_strength, 0.001);
  EXPECT_EQ(read.output.points.at(0).y, 5);
  EXPECT_EQ(read.output.points.at(1).x, 2.5);
  EXPECT_EQ(read.sea.initial_eta.at(0), 0.05);
}

TEST(SavedFile, MayNameAFileWithSpacesAndAccents) {
  const testing::Scratch folder;
  folder.write("Køge bugt 波.txt", "0 3\n100 1\n");
  const std::string yaml =
      "grid: {nx: 5}\ntime: {end: 1}\nbathymetry:\n  positive: down\n  file: Køge bugt 波.txt\n";
  EXPECT_EQ(parse_case(yaml, folder / "my case.yaml").site->depth.at(2), 2);
}

TEST(SavedFile, KeepsNamesAsText) {
  for (const std::string name : {"007", "1e3", "no", "null", "~", "1.10", "波"}) {
    const Model read =
        parse(fmt::format("{0}title: {1}\noutput:\n gauges:\n  points:\n   {1}: [1]", flume, name));
    EXPECT_EQ(read.title, name);
    EXPECT_EQ(read.output.gauges.at(0).name, name);
    EXPECT_TRUE(says(read.resolved_yaml, {"title: \"" + name + "\"", "\"" + name + "\": [1]"}));
  }
}

TEST(SavedFile, MayUseAnchorsAndMergeKeys) {
  const std::string yaml = flume + R"(waves:
  - &swell {type: linear, height: &small 0.02, period: 4}
  - {period: 3, <<: *swell}
  - *swell
filter: {strength: *small})";
  const Model model = parse(yaml, {"waves.0.height=0.05"});
  ASSERT_EQ(model.sea.waves.size(), 3);
  EXPECT_DOUBLE_EQ(model.sea.waves[1].wave.period(), 3);
  EXPECT_EQ(model.sea.waves[1].wave.height, 0.02);
  EXPECT_EQ(model.sea.waves[2].wave.height, 0.02);
  EXPECT_EQ(model.numerics.filter_strength, 0.02);
}

TEST(SavedFile, WithASlipGetsAMessageThatNamesIt) {
  const std::pair<std::string, std::string> cases[] = {
      {"gravity: 9,81", "decimals with a point"},
      {"filter: {strength: 2,5}", "filter.strength: '2,5'"},
      {"output: {gauges: {points: [[2,5]]}}", "decimal comma"},
      {"initial: {eta: 0.1*max(0, 1, 1 - x), phi: 0}", "initial.eta: a comma cuts"},
      {"output: {gauges: {points: [2,5, 7]}}", "'2,5' may have a decimal comma"},
      {"output: {kinematics: {points: [[2, -1,0]]}}", "'-1,0' may have a decimal comma"},
      {"initial:\n  eta: max(0,5, x)/1000", "'0,5' may have a decimal comma"},
      {"initial:\n  eta: sin(2,5*x)", "decimals with a point"},
      {"gravity: 1\ngravity: 2", "twice, first at case.yaml:5"},
      {"filter:\n  strength: 1\n\tcolour: 2", "indented with a tab"},
      {"initial: {eta: x**2}", "with ^"},
      {"gravity: 9.81 m/s2", "no unit"},
      {"filter:\n\tstrength: 1", "indented with a tab"},
      {"filter: {strength:1}", "colon and a space"},
      {"filter:\n  strength = 1", "colon and a space"},
      {"title: Run 1: storm", "in quotes"},
      {"filter: {strength: 1", "brackets"},
      {"title: \"Storm\ngravity: 3\n", "never closed"},
      {"gravity:\n", "has no value"},
      {"gravity 3", "colon and a space"},
      {"grid.nz: 11", "Nest a key"},
      {"gravity: *g", "&name"},
      {"```", "Markdown"},
      {"---\ntitle: another", "second YAML document"},
      {"waves: &self [*self]", "alias"},
      {"waves: " + std::string(100, '['), "32 levels"},
  };
  for (const auto& [line, cause] : cases)
    EXPECT_TRUE(says(refusal(flume + line), {"case.yaml:", cause}));
}

TEST(SavedFile, ThatIsNoCaseIsRefused) {
  EXPECT_TRUE(says(refusal("# nothing yet\n"), {"case.yaml: is empty"}));
  EXPECT_TRUE(says(refusal("1 2 3"), {"no `key: value`"}));
  EXPECT_TRUE(says(refusal(std::string("\x89HDF\0\0", 6)), {"not text"}));
  EXPECT_TRUE(
      says(file_refusal(UNDULA_SOURCE_DIR "/absent.yaml"), {"absent.yaml: cannot be opened"}));
  EXPECT_TRUE(says(file_refusal(UNDULA_SOURCE_DIR), {"is a directory"}));
}

}  // namespace
}  // namespace undula
