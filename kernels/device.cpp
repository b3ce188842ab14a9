#include "kernels/device.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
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

constexpr std::string_view on_each = ", on each of";

std::string on_ranks(const std::string& name, const Ranks& ranks) {
  return ranks.is_alone() ? name : fmt::format("{}{} {} ranks", name, on_each, ranks.count());
}

/// Returns the width in bytes of the CPU's vector registers, and the name of their instructions.
std::pair<int, const char*> vector_unit() {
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
  // A machine's ranks divide its cores, since a launcher may have left them the same ones.
  const int sharers = ranks.on_machine().count;
  if (threads <= 0) threads = std::clamp(cores_allowed() / sharers, 1, omp_get_max_threads());
  const std::string model = system_entry("/proc/cpuinfo", "model name");
  const auto [vector_bytes, unit] = vector_unit();
  const std::string name = fmt::format("{}, {} thread{}, {}", model.empty() ? "CPU" : model,
                                       threads, threads == 1 ? "" : "s", unit);
  return {Backend::cpu, threads, vector_bytes, on_ranks(name, ranks), &ranks, sharers};
}

Device cuda_device(Ranks& ranks) {
  if (ranks.on_machine().count > 1) cuda::choose_device(ranks.on_machine().rank);
  return {.backend = Backend::cuda, .name = on_ranks(cuda::open_device(), ranks), .ranks = &ranks};
}

Device for_one_rank(Device device) {
  device.name.resize(std::min(device.name.size(), device.name.rfind(on_each)));
  device.ranks = &Ranks::alone();
  device.sharers = 1;
  return device;
}

void compare_with_other_ranks(Device& device) {
  Ranks& ranks = *device.ranks;
  if (ranks.is_alone()) return;
  const bool has_gpu = device.backend == Backend::cuda;
  if (ranks.largest(has_gpu ? 1 : 0) == 0) return;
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

bool has_nvidia_card(const std::string& root) {
  namespace fs = std::filesystem;
  std::error_code no_bus;
  const fs::directory_iterator devices(root + "/sys/bus/pci/devices", no_bus);
  return std::any_of(begin(devices), end(devices), [](const fs::path& device) {
    std::string vendor;
    std::string kind;
    std::ifstream(device / "vendor") >> vendor;
    std::ifstream(device / "class") >> kind;
    return vendor == "0x10de" && kind.starts_with("0x03");  // NVIDIA, and a display controller.
  });
}

bool has_visible_gpu() {
  if (const char* chosen = std::getenv("CUDA_VISIBLE_DEVICES")) {
    const std::string_view list = chosen;
    // Slurm sets "NoDevFiles" for a job that asked for no GPU.
    if (list.empty() || list.starts_with('-') || list == "NoDevFiles") return false;
  }
  return driver_has_gpu() || has_nvidia_card();
}

}  // namespace undula
