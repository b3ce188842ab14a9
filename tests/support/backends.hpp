// Runs a test on the CPU and on the GPU.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "base/errors.hpp"
#include "kernels/device.hpp"

namespace undula::testing {

/// Without a GPU its tests are skipped, or fail if UNDULA_REQUIRE_GPU is set.
class OnBackend : public ::testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    try {
      device_ = GetParam() == Backend::cpu ? cpu_device() : cuda_device();
    } catch (const EnvironmentError& error) {
      if (std::getenv("UNDULA_REQUIRE_GPU") != nullptr) FAIL() << error.what();
      GTEST_SKIP() << error.what();
    }
  }

  [[nodiscard]] const Device& device() const { return device_; }

 private:
  Device device_;
};

inline std::string backend_name(const ::testing::TestParamInfo<Backend>& info) {
  return info.param == Backend::cpu ? "cpu" : "cuda";
}

}  // namespace undula::testing

#define UNDULA_SUITE_ON(Suite, ...)           \
  using Suite = ::undula::testing::OnBackend; \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values(__VA_ARGS__), ::undula::testing::backend_name)

#define UNDULA_SUITE_ON_BOTH(Suite) UNDULA_SUITE_ON(Suite, Backend::cpu, Backend::cuda)
