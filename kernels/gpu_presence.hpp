// Finds whether the machine has a GPU at all, even one that the program cannot use.
#pragma once

#include <filesystem>

namespace undula {

/// Whether an NVIDIA GPU is on the PCI bus, which needs neither a driver nor a build with CUDA.
bool has_nvidia_card(const std::filesystem::path& root = "/");

/// Whether the machine has a GPU that the user has not hidden with CUDA_VISIBLE_DEVICES.
bool has_visible_gpu();

namespace cuda {

/// Whether there is a driver, and it does not say that the machine has no GPU.
bool driver_has_gpu();

}  // namespace cuda
}  // namespace undula
