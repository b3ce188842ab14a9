// Keeps the shipped cases in step with the reader.
#include <filesystem>

#include "sample_cases.hpp"

namespace undula::input {
namespace {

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
