// Stands in for the libcuda.so.1 of a driver for CUDA 11.8, which is too old for any build.
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): NVIDIA's names
extern "C" {
int cuDriverGetVersion(int* version) {
  *version = 11080;
  return 0;
}

int cuInit(unsigned /*flags*/) {
  return 803;  // CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, which every other call gives too.
}

int cuGetProcAddress_v2(const char* symbol, void** function) {
  const std::string_view name = symbol;
  *function = reinterpret_cast<void*>(cuInit);
  if (name == "cuDriverGetVersion") *function = reinterpret_cast<void*>(cuDriverGetVersion);
  if (name == "cuGetProcAddress") *function = reinterpret_cast<void*>(cuGetProcAddress_v2);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
