#include "base/memory_limit.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "tests/output/scratch.hpp"

namespace undula::testing {
namespace {

struct MemoryLimit : ::testing::Test {
  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root / name).parent_path());
    root.write(name, text);
  }

  Scratch root;
};

TEST_F(MemoryLimit, IsTheTightestOfAJobAndItsStep) {
  write("proc/self/cgroup", "0::/slurm/job_7/step_0\n");
  write("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n");
  EXPECT_EQ(memory_limit(root.path()), std::numeric_limits<std::size_t>::max());
  write("sys/fs/cgroup/slurm/job_7/memory.max", "4000000000\n");
  write("sys/fs/cgroup/slurm/memory.max", "9000000000\n");
  EXPECT_EQ(memory_limit(root.path()), 4000000000);
}

TEST_F(MemoryLimit, IsFoundInAContainerOfVersionOne) {
  write("proc/self/cgroup", "5:cpu,cpuacct:/docker/ab\n4:memory:/docker/ab\n0::/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "500000000\n");
  EXPECT_EQ(memory_limit(root.path()), 500000000);
}

}  // namespace
}  // namespace undula::testing
