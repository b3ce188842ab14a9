// The loop inside a recorded step. The driver supplies cudaGraphSetConditional when it loads a
// file's kernels, and an old driver has none. So no other kernel is in this file.
#include "kernels/cuda/launch.cuh"
#include "kernels/laplace/catalogue.hpp"

#if UNDULA_GRAPH_LOOPS
namespace undula::cuda {
namespace {

template <class Condition>
__global__ void tell_graph(Condition condition, cudaGraphConditionalHandle handle) {
  follow_previous_kernel();
  cudaGraphSetConditional(handle, condition());
}

}  // namespace

template <class Condition>
void repeat_in_graph(CudaQueue& gpu, const Work& body, const Condition& condition) {
  const auto handle = gpu.new_condition();
  const auto pass = [&] {
    body();
    gpu.launch(tell_graph<Condition>, 1, 1, condition, handle);
  };
  pass();
  gpu.record_loop(handle, pass);
}

#define UNDULA_REPEAT(...) \
  template void repeat_in_graph(CudaQueue&, const Work&, const __VA_ARGS__&);
UNDULA_CONDITIONS(UNDULA_REPEAT)
UNDULA_REPEAT(AnyGoesOn)

}  // namespace undula::cuda
#endif
