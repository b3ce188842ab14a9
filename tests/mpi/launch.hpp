// Runs the real program under mpirun.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "base/errors.hpp"
#include "kernels/device.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/whole_results.hpp"

namespace undula::testing {

/// For `Program::start`. `on_each` is run by the shell that becomes a rank, where $RANK is its
/// number. A run that hangs ends with a status that no test expects.
inline std::string on_ranks(int count, const std::string& on_each = {}) {
  return fmt::format(
      "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1 "
      "OMPI_MCA_mpi_yield_when_idle=1\n"
      "set -- mpirun --timeout 300 --oversubscribe --bind-to none -n {} "
      "sh -c 'RANK=$OMPI_COMM_WORLD_RANK\n{}\nexec \"$@\"' sh \"$@\"",
      count, on_each);
}

/// For up to a minute.
inline void wait_for(const std::filesystem::path& file) {
  for (int wait = 0; wait < 60000 && !exists(file); ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

inline int occurrences(const std::string& text, const std::string& word) {
  int count = 0;
  for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
  return count;
}

/// Energy and volume are sums over the ranks. All else must be equal, NaN to NaN.
inline void expect_same_result(const Variables& found, const Variables& wanted) {
  const auto is_equal = [](double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
  };
  ASSERT_EQ(found.size(), wanted.size());
  for (const auto& [path, values] : wanted) {
    if (path == "diagnostics/energy") {
      EXPECT_THAT(relative_difference(found.at(path), values), ::testing::Lt(1e-10));
    } else if (path == "diagnostics/volume") {
      EXPECT_THAT(found.at(path), ::testing::Pointwise(::testing::DoubleNear(1e-9), values));
    } else {
      EXPECT_TRUE(std::ranges::equal(found.at(path), values, is_equal))
          << path << " differs by " << relative_difference(found.at(path), values);
    }
  }
}

/// Runs case.yaml on one back end.
class Launch : public Program, public ::testing::WithParamInterface<Backend> {
 protected:
  void SetUp() override {
    try {
      if (GetParam() == Backend::cuda) cuda_device();
    } catch (const EnvironmentError& error) {
      if (std::getenv("UNDULA_REQUIRE_GPU") != nullptr) FAIL() << error.what();
      GTEST_SKIP() << error.what();
    }
  }

  [[nodiscard]] static Words command(const std::string& result, const Words& more = {}) {
    Words words{"run",  "case.yaml", "-o",
                result, "--device",  GetParam() == Backend::cpu ? "cpu" : "cuda"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  /// With no launcher if `ranks` is 0.
  Variables result_on(int ranks, const Words& more = {"--overwrite"}) {
    last = undula(command("result.h5", more), ranks > 0 ? on_ranks(ranks) : "");
    EXPECT_EQ(last.status, 0) << last.err;
    return variables_of(folder.path() / "result.h5");
  }

  Outcome last;
};

}  // namespace undula::testing
