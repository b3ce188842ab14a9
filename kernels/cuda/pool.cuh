// Memory for a batch's members, which would spend most of their set-up in the driver's allocator.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "kernels/queue.hpp"

namespace undula::cuda {

/// Cuts small pieces out of large blocks, which it keeps until it dies. Any thread may use it.
class Pool {
 public:
  /// Returns null for a piece that is worth a block of its own. Throws EnvironmentError.
  void* take(std::size_t bytes, Memory memory);
  /// Returns false if the piece is not its own. No launch may still use it.
  bool take_back(void* piece);

 private:
  using Kind = std::pair<std::size_t, Memory>;

  struct Rest {
    char* start = nullptr;
    std::size_t bytes = 0;
  };

  std::mutex mutex_;
  std::vector<std::shared_ptr<void>> blocks_;
  std::map<Memory, Rest> rests_;
  std::map<void*, Kind> pieces_;
  std::multimap<Kind, void*> spare_;
};

}  // namespace undula::cuda
