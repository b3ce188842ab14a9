// An error as an exit status and a message, which is how it passes from one process to another.
#pragma once

#include <string>

namespace undula {

inline constexpr const char* out_of_memory =
    "out of memory. Use a smaller grid, or a machine with more";

/// Returns the message for a thread that the system refuses with this error number.
std::string thread_refusal(int error);

struct Fault {
  enum Status { none, defect, bad_input, numerical_failure, bad_environment };

  Status status = none;
  std::string message;

  /// Converts the exception that is being handled.
  static Fault current();
  /// Throws the kind of error that goes with `status`.
  [[noreturn]] void raise() const;
};

}  // namespace undula
