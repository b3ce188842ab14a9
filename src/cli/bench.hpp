// The `bench` command. Its benchmarks are case files, so they run on what any case gets.
#pragma once

#include "cli/arguments.hpp"
#include "kernels/device.hpp"

namespace undula {

struct Benchmark {
  std::string yaml;
  int untimed_steps = 0;  ///< These steps are taken before the clock starts.
  bool is_exact = false;  ///< Its waves are the exact solution.
};

/// Writes the case swell, coast or harbour, of nx by ny nodes. With ny = 1 it is a flume.
Benchmark benchmark_case(const std::string& name, int nx, int ny, int steps);

/// Prints the results on standard output.
void run_bench(const Arguments& options, const Device& device);

}  // namespace undula
