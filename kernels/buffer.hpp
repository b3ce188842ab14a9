// Typed device memory.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/executor.hpp"

namespace undula {

template <class T>
class Buffer {
 public:
  Buffer() = default;

  /// Allocates `size` values, filled with zero bytes.
  Buffer(Executor& executor, std::size_t size, Memory memory = Memory::device)
      : queue_(&executor.queue()), data_(executor.allocate(size * sizeof(T), memory)), size_(size) {
    queue_->clear(data(), size * sizeof(T));
  }

  Buffer(Executor& executor, const std::vector<T>& values) : Buffer(executor, values.size()) {
    upload(values);
  }

  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;
  ~Buffer() = default;

  [[nodiscard]] T* data() const { return static_cast<T*>(data_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }

  void upload(std::span<const T> values) {
    queue_->copy(data(), values.data(), {.bytes = values.size_bytes()});
  }

  [[nodiscard]] std::vector<T> download() const {
    std::vector<T> values(size_);
    queue_->copy(values.data(), data(), {.bytes = size_ * sizeof(T)});
    return values;
  }

 private:
  Queue* queue_ = nullptr;
  std::shared_ptr<void> data_;
  std::size_t size_ = 0;
};

/// Uploads a table with an entry for each node of an axis, padded for the lanes beyond its end.
template <class T>
Buffer<T> axis_table(Executor& executor, std::vector<T> values) {
  values.resize(values.size() + max_lanes);
  return {executor, values};
}

}  // namespace undula
