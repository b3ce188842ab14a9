#include "kernels/gpu_presence.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

namespace undula {

namespace fs = std::filesystem;

bool has_nvidia_card(const fs::path& root) {
  std::error_code no_bus;
  const fs::directory_iterator devices(root / "sys/bus/pci/devices", no_bus);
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
  return cuda::driver_has_gpu() || has_nvidia_card();
}

}  // namespace undula
