// A device's memory, and the order of work on it.
#pragma once

#include <cstddef>
#include <functional>

namespace undula {

enum class Memory {
  device,
  shared  ///< Kernels write it, and the host reads it after `wait`. It suits small results.
};

/// The shape of a copy: `count` rows of `bytes` each, a pitch in bytes apart on each side.
struct Rows {
  std::size_t bytes = 0;
  std::size_t count = 1;
  std::size_t to_pitch = bytes;
  std::size_t from_pitch = bytes;
};

using Work = std::function<void()>;

class Queue {
 public:
  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  virtual ~Queue() = default;

  /// Returns memory that is aligned to 128 bytes, and not cleared. Throws EnvironmentError.
  virtual void* allocate(std::size_t bytes, Memory memory) = 0;
  virtual void release(void* data, Memory memory) noexcept = 0;
  virtual void clear(void* data, std::size_t bytes) = 0;
  /// Copies between any two memories. The copy is complete on return.
  virtual void copy(void* to, const void* from, const Rows& rows) = 0;
  virtual void wait() = 0;
  /// Returns work that replays the launches of `work`, which must be the same every time and must
  /// not wait. A GPU replays them with no help from the host.
  virtual Work record(const Work& work) = 0;
  /// Launches `work` so that a GPU may run it beside what follows, up to `rejoin`.
  virtual void run_aside(const Work& work) { work(); }
  virtual void rejoin() {}
  /// Launches `work` so that a GPU may run it beside any number of steps. Launches wait for it once
  /// the returned work has been called. This cannot be recorded.
  virtual Work run_ahead(const Work& work) {
    work();
    return [] {};
  }
  /// Runs `work`, and returns the seconds that the device spent on it.
  virtual double time(const Work& work) = 0;
};

}  // namespace undula
