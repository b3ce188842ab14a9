// The CPU's queue, over main memory. Work is complete by the time its launch returns.
#include <fmt/format.h>
#include <sys/mman.h>

#include <chrono>
#include <cstdlib>
#include <cstring>

#include "base/errors.hpp"
#include "kernels/cpu/loops.hpp"

namespace undula::cpu {
namespace {

class CpuQueue final : public Queue {
 public:
  explicit CpuQueue(int threads) : threads_(threads) {}

  void* allocate(std::size_t bytes, Memory /*memory*/) override {
    void* data = nullptr;
    if (posix_memalign(&data, bytes < huge_page ? 128 : page, bytes) != 0) {
      throw EnvironmentError(fmt::format(
          "Main memory is full: {} MB more were needed. Use a coarser grid or a larger machine.",
          bytes / 1000000 + 1));
    }
#ifdef MADV_HUGEPAGE
    // A column touches a page in every plane, which small pages would not keep in the TLB.
    if (bytes >= huge_page) madvise(data, bytes, MADV_HUGEPAGE);
#endif
    return data;
  }

  void release(void* data, Memory /*memory*/) noexcept override {
    std::free(data);
  }

  void clear(void* data, std::size_t bytes) override {
    in_parts(bytes, [&](std::size_t from, std::size_t size) {
      std::memset(static_cast<char*>(data) + from, 0, size);
    });
  }

  void copy(void* to, const void* from, const Rows& rows) override {
    auto* out = static_cast<char*>(to);
    const auto* in = static_cast<const char*>(from);
    if (rows.count == 1) {
      return in_parts(rows.bytes, [&](std::size_t start, std::size_t size) {
        std::memcpy(out + start, in + start, size);
      });
    }
    const auto copy_rows = [&](int first, int last) {
      for (int row = first; row < last; ++row) {
        std::memcpy(out + row * rows.to_pitch, in + row * rows.from_pitch, rows.bytes);
      }
    };
    share(threads_, static_cast<int>(rows.count), as_nodes(rows.bytes * rows.count), copy_rows);
  }

  void wait() override {}

  Work record(const Work& work) override {
    return work;
  }

  double time(const Work& work) override {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

 private:
  static constexpr std::size_t page = 4096;
  static constexpr std::size_t huge_page = 2 << 20;

  static double as_nodes(std::size_t bytes) {
    return static_cast<double>(bytes) / 64;
  }

  void in_parts(std::size_t bytes, const std::function<void(std::size_t, std::size_t)>& run) const {
    share(threads_, threads_, as_nodes(bytes), [&](int first, int last) {
      const std::size_t start = bytes * first / threads_;
      const std::size_t end = bytes * last / threads_;
      if (end > start) run(start, end - start);
    });
  }

  int threads_;
};

}  // namespace

std::unique_ptr<Queue> make_queue(int threads) {
  return std::make_unique<CpuQueue>(threads);
}

}  // namespace undula::cpu
