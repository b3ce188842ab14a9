#include "kernels/device.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/errors.hpp"
#include "base/memory_limit.hpp"
#include "kernels/cuda/loops.hpp"

namespace undula {
namespace {

/// Returns what follows "key:" on the first line of a file under /proc that has it.
std::string system_entry(const char* path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const auto value = line.find_first_not_of(" \t", line.find(':') + 1);
    if (line.starts_with(key) && value != std::string::npos) return line.substr(value);
  }
  return {};
}

std::size_t free_main_memory() {
  const std::string kilobytes = system_entry("/proc/meminfo", "MemAvailable");
  const std::size_t machine = kilobytes.empty() ? sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)
                                                : std::stoull(kilobytes) * 1024;
  return std::min(machine, memory_limit());
}

/// A container may see every core yet be allowed a few; threads beyond those only wait.
int cores_allowed() {
  std::ifstream limit("/sys/fs/cgroup/cpu.max");
  double quota = 0;
  double period = 0;
  const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  return limit >> quota >> period ? static_cast<int>(std::ceil(quota / period))
                                  : std::max(cores, omp_get_max_threads());
}

/// Divides the cores among a machine's ranks, which a launcher may have left the same cores.
int default_threads(const Ranks& ranks) {
  return std::clamp(cores_allowed() / ranks.on_machine().count, 1, omp_get_max_threads());
}

std::string on_ranks(const std::string& name, const Ranks& ranks) {
  return ranks.is_alone() ? name : fmt::format("{}, on each of {} ranks", name, ranks.count());
}

struct VectorUnit {
  int bytes;
  const char* name;
};

VectorUnit vector_unit() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl")) {
    return {64, "AVX-512"};
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return {32, "AVX2"};
  return {16, "SSE2"};
#elif defined(__aarch64__)
  return {16, "NEON"};
#else
  return {16, "128-bit vectors"};
#endif
}

}  // namespace

std::size_t Device::free_memory() const {
  return backend == Backend::cuda ? cuda::free_memory() : free_main_memory();
}

Device cpu_device(int threads, Ranks& ranks) {
  if (threads <= 0) threads = default_threads(ranks);
  const std::string model = system_entry("/proc/cpuinfo", "model name");
  const VectorUnit unit = vector_unit();
  const std::string name = fmt::format("{}, {} thread{}, {}", model.empty() ? "CPU" : model,
                                       threads, threads == 1 ? "" : "s", unit.name);
  return {Backend::cpu,          threads, unit.bytes,
          on_ranks(name, ranks), &ranks,  ranks.on_machine().count};
}

Device cuda_device(Ranks& ranks) {
  if (ranks.on_machine().count > 1) cuda::choose_device(ranks.on_machine().rank);
  return {.backend = Backend::cuda, .name = on_ranks(cuda::open_device(), ranks), .ranks = &ranks};
}

void compare_with_other_ranks(Device& device) {
  Ranks& ranks = *device.ranks;
  if (ranks.is_alone()) return;
  const bool has_gpu = device.backend == Backend::cuda;
  const bool any_has = ranks.largest(has_gpu ? 1 : 0) > 0;
  if (!any_has) return;
  // One rank on a CPU would set the pace of all. Asking for a GPU throws why it has none.
  ranks.together([&] {
    if (!has_gpu) device = cuda_device(ranks);
  });
  const auto own = cuda::identity();
  device.sharers = static_cast<int>(std::ranges::count(ranks.gather(own), own));
}

Device best_device(int threads, Ranks& ranks) {
  try {
    return cuda_device(ranks);
  } catch (const EnvironmentError&) {
    return cpu_device(threads, ranks);
  }
}

}  // namespace undula
