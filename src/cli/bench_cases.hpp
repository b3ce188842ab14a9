// The benchmarks, as case files: they run on the defaults and the code that any case gets.
#pragma once

#include <string>

#include "reading/read_case.hpp"

namespace undula {

struct Benchmark {
  std::string yaml;
  int untimed_steps = 0;  ///< Taken before the clock starts.
  bool is_exact = false;  ///< Its waves are the exact solution.
};

/// With ny = 1 it is a flume. Throws InputError for a name other than swell, coast or harbour.
Benchmark benchmark_case(const std::string& name, int nx, int ny, int steps);

/// Asks for a snapshot every 40 steps, and 100 gauges along the diagonal at every step.
void add_output(Model& setup);

}  // namespace undula
