#include "fuzzer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>

#include "base/errors.hpp"
#include "base/words.hpp"

namespace undula::testing {
namespace {

const Words numbers = split(
    "0 -0 1 -1 2 3 7 0.5 1e-3 1e-9 1e-30 1e-308 1e-320 100 999 -9999 1e6 1e9 1e18 1e30 1e308 "
    "-1e308 "
    "1e999 2147483647 2147483648 4294967297 nan inf .nan 1,5 1.5D+02 1.5-300 2024-02-29 null x",
    ' ');
const Words marks = split(
    "\n|\r|\t| |  |,|;|.|-|+|e|:|: |- |#|$|!|\"|'|(|)|[|]|{|}|*|**|^|/|<|=|&a |*a|<<: |? "
    "|---\n|>|%|"
    "\xEF\xBB\xBF|\xFF\xFE|\xC2\xA0|\xE2\x88\x92|\xE6\xB3\xA2|\xF8|\x1A| (cm)|[ms]|T|Z",
    '|');

class Mutator {
 public:
  Mutator(const std::vector<std::string>& seeds, std::uint64_t seed)
      : seeds_(seeds), random_(seed) {}

  std::string next() {
    std::string text = any(seeds_);
    // Most inputs get few changes, so that they reach the deeper checks.
    for (std::size_t changes = 1 + below(1 + below(5)); changes > 0; --changes) change(text);
    return text;
  }

 private:
  /// The standard's distributions differ between libraries.
  std::size_t below(std::size_t count) { return random_() % count; }

  template <class Item>
  const Item& any(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  /// The start and length of the first run of `letters` from `at`.
  static std::pair<std::size_t, std::size_t> run_of(const std::string& text, std::size_t at,
                                                    std::string_view letters) {
    const std::size_t first = std::min(text.find_first_of(letters, at), text.size());
    return {first, std::min(text.find_first_not_of(letters, first), text.size()) - first};
  }

  static std::pair<std::size_t, std::size_t> line_at(const std::string& text, std::size_t at) {
    const std::size_t first = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    return {first, std::min(text.find('\n', at), text.size()) + 1 - first};
  }

  void change(std::string& text) {
    const std::size_t at = below(text.size() + 1);
    const std::size_t length = below(8);
    const std::string& other = any(seeds_);
    const auto [line, line_length] = line_at(text, at);
    const auto [its_line, its_length] = line_at(other, below(other.size()));
    const auto [number, digits] = run_of(text, at, "0123456789.");
    switch (below(12)) {
      case 0:
        text.replace(at, 1, 1, static_cast<char>(below(256)));
        break;
      case 1:
        text.erase(at, length);
        break;
      case 2:
        text.insert(at, any(marks));
        break;
      case 3:
        text.replace(at, 1, any(marks));
        break;
      case 4:
        text.erase(line, line_length);
        break;
      case 5:
        text.insert(line, other, its_line, its_length);
        break;
      case 6:
        text.replace(at, length, other, below(other.size()), 2 * length);
        break;
      case 7:
        text.resize(std::max(at, below(text.size() + 1)));
        break;
      default:
        text.replace(number, digits, any(numbers));
    }
  }

  const std::vector<std::string>& seeds_;
  std::mt19937_64 random_;
};

double setting(const char* name, double otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stod(value) : otherwise;
}

void expect_one_of(const std::vector<std::string>& names, const std::string& message) {
  const auto is_named = [&](const auto& name) { return message.find(name) != std::string::npos; };
  EXPECT_TRUE(std::ranges::any_of(names, is_named)) << "no file is named in: " << message;
}

}  // namespace

void fuzz(const std::vector<std::string>& seeds, int trials, const std::vector<std::string>& names,
          const std::function<void(const std::string&)>& read) {
  for (const std::string& seed : seeds) ASSERT_NO_THROW(read(seed)) << seed;
  Mutator mutator(seeds, static_cast<std::uint64_t>(setting("UNDULA_FUZZ_SEED", 1)));
  const auto count = static_cast<std::int64_t>(trials * setting("UNDULA_FUZZ_SCALE", 1));
  const char* log = std::getenv("UNDULA_FUZZ_LOG");
  const auto& result = *::testing::UnitTest::GetInstance()->current_test_info()->result();
  std::int64_t accepted = 0;
  for (std::int64_t trial = 0; trial < count && result.total_part_count() < 10; ++trial) {
    const std::string input = mutator.next();
    if (log != nullptr) {
      std::remove(log);  // Overwriting would wait for the disk.
      std::ofstream(log, std::ios::binary) << input;
    }
    SCOPED_TRACE(::testing::PrintToString(input));
    try {
      read(input);
      ++accepted;
    } catch (const InputError& error) {
      expect_one_of(names, error.what());
    } catch (const EnvironmentError& error) {
      expect_one_of(names, error.what());
    } catch (const std::exception& error) {
      ADD_FAILURE() << "a defect: " << error.what();
    }
  }
  EXPECT_GT(accepted, count / 100) << "too few inputs get far enough to test the reader";
}

}  // namespace undula::testing
