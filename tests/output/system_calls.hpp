// Lets a test step in wherever the writer changes a file. The linker wraps the system's calls.
#pragma once

#include <functional>

namespace undula::testing {

class SystemCalls {
 public:
  enum Call { write, allocate, truncate, sync };
  /// Returns the error number with which the call is to fail, or 0.
  using Hook = std::function<int(Call)>;

  /// `hook` runs before each call for as long as the object lives. With `tear`, a write stops half
  /// way, and its second half is a call of its own.
  explicit SystemCalls(Hook hook, bool tear = false);
  SystemCalls(const SystemCalls&) = delete;
  SystemCalls& operator=(const SystemCalls&) = delete;
  ~SystemCalls();

  /// That of the call for which the hook is running.
  static int descriptor();
};

}  // namespace undula::testing
