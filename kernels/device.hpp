// The processor that runs the kernels, and how it is chosen.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kernels/batch.hpp"
#include "kernels/ranks.hpp"

namespace undula {

enum class Backend { cpu, cuda };

struct Device {
  Backend backend = Backend::cpu;
  int threads = 1;                 ///< Number of CPU threads.
  int vector_bytes = 0;            ///< Width of the CPU's vector registers, in bytes.
  std::string name;                ///< Name to show, such as "NVIDIA H100 80GB HBM3".
  Ranks* ranks = &Ranks::alone();  ///< The processes that share the run, each with a device.
  int sharers = 1;                 ///< Number of ranks that use this device's memory.
  Batch* batch = nullptr;          ///< The batch that a simulation on it joins, if any.

  /// Bytes that can be allocated now.
  [[nodiscard]] std::size_t free_memory() const;
};

/// Returns the CPU. With `threads` 0 it uses all that OpenMP offers, or this rank's share of them.
Device cpu_device(int threads = 0, Ranks& ranks = Ranks::alone());

/// Returns the first visible GPU; the ranks on a machine take the GPUs in turn. Throws
/// EnvironmentError, saying why, when there is none to use.
Device cuda_device(Ranks& ranks = Ranks::alone());

/// Returns the GPU if one can be used, else the CPU.
Device best_device(int threads = 0, Ranks& ranks = Ranks::alone());

/// Returns a rank's device for work that the other ranks have no part in.
Device for_one_rank(Device device);

/// Counts the ranks that share this one's GPU. All ranks must call it, once each has a device.
/// Throws EnvironmentError if some have a GPU and others none.
void compare_with_other_ranks(Device& device);

/// The CUDA version and architectures compiled in, or empty in a build for the CPU alone.
std::string cuda_build();

/// Returns one line of text for each visible GPU.
std::vector<std::string> describe_gpus();

/// Whether the machine has a GPU that the user has not hidden with CUDA_VISIBLE_DEVICES, even one
/// that the program cannot use.
bool has_visible_gpu();

/// Whether an NVIDIA GPU is on the PCI bus, which needs neither a driver nor a build with CUDA.
bool has_nvidia_card(const std::string& root = "/");

/// Whether there is a driver, and it does not say that the machine has no GPU.
bool driver_has_gpu();

}  // namespace undula
