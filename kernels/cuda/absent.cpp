// Stands in for the CUDA back end in a build without the toolkit.
#include "base/errors.hpp"
#include "kernels/cuda/loops.hpp"
#include "kernels/device.hpp"

namespace undula {
namespace {

[[noreturn]] void refuse() {
  throw EnvironmentError(
      "No GPU can be used: this program was built without CUDA. Build it again with a CUDA "
      "toolkit (12 or later) that supports the GPU, or use --device cpu.");
}

}  // namespace

void cuda::choose_device(int /*turn*/) {
  refuse();
}

std::string cuda::open_device() {
  refuse();
}

bool driver_has_gpu() {
  return false;
}

std::array<char, 16> cuda::identity() {
  refuse();
}

std::size_t cuda::free_memory() {
  refuse();
}

std::unique_ptr<Queue> cuda::make_queue(bool /*is_alone*/) {
  refuse();
}

std::unique_ptr<Batch> cuda::make_batch(int /*seats*/) {
  refuse();
}

std::string cuda_build() {
  return {};
}

std::vector<std::string> describe_gpus() {
  return {};
}

}  // namespace undula
