// The three ways a run can fail. Each has its own exit status.
#pragma once

#include <stdexcept>

namespace undula {

/// The case or the command line is wrong. The message names file, line, key and remedy.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The solution broke down. The message says when and where.
struct NumericalError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The machine lacks something: a device, memory, or a place to write.
struct EnvironmentError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace undula
