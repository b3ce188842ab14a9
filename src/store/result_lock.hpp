// Keeps a second run away from a result.
#pragma once

#include <filesystem>
#include <optional>

#include "store/system_file.hpp"

namespace undula {

/// The lock is on a file of its own: the result may not exist yet or be replaced, and HDF5's
/// readers lock it themselves. The system drops the lock when its process dies, so none is ever
/// stale.
class ResultLock {
 public:
  /// Throws std::system_error, with `operation_would_block` if another holds the lock.
  explicit ResultLock(std::filesystem::path lock_file);
  ResultLock(const ResultLock&) = delete;
  ResultLock& operator=(const ResultLock&) = delete;
  ~ResultLock();

 private:
  bool try_lock();

  std::filesystem::path path_;
  std::optional<SystemFile> file_;
};

}  // namespace undula
