// How a loop reaches the GPU: in a launch of its own, or in one that a batch's members share.
//
// A loop is a struct whose call operator does the work of one block of threads, and calls
// `follow_previous_kernel` before it touches a field. `most_threads` and `least_blocks` are its
// launch bounds.
#pragma once

#include "kernels/cuda/queue.cuh"

namespace undula::cuda {

inline constexpr int warp = 32;
inline constexpr int block_warps = 4;
inline constexpr int block_threads = warp * block_warps;
/// The most threads of a block in a batch, whose many members fill the GPU.
inline constexpr int batch_threads = 256;

/// A block's place in its launch, or in its member's share of one.
struct Block {
  uint3 index;
  dim3 count;
};

struct SmallLoop {
  static constexpr int most_threads = block_threads;
  static constexpr int least_blocks = 0;
};

template <class Loop>
struct alignas(Tape::Word) Share {
  dim3 blocks;
  Loop loop;
};

/// A member's arguments for each slot of a `Schedule`. They are null where it has no launch.
using Plan = const Tape::Word* const*;

template <class Loop>
__global__ void __launch_bounds__(Loop::most_threads, Loop::least_blocks)
    alone(const __grid_constant__ Loop loop) {
  loop(Block{blockIdx, gridDim});
}

/// Row m of the launch's blocks works for member m, unless that has no plan. It fetches the
/// member's arguments while the kernel before it ends.
template <class Loop>
__global__ void __launch_bounds__(Loop::most_threads < batch_threads ? Loop::most_threads
                                                                     : batch_threads)
    together(const Plan* plans, int slot) {
  const Plan plan = plans[blockIdx.y];
  const Tape::Word* words = plan != nullptr ? plan[slot] : nullptr;
  if (words == nullptr) return follow_previous_kernel();
  constexpr int count = sizeof(Share<Loop>) / sizeof(Tape::Word);
  __shared__ alignas(16) Tape::Word own[count];
  for (int n = threadIdx.y * blockDim.x + threadIdx.x; n < count; n += blockDim.x * blockDim.y) {
    own[n] = words[n];
  }
  __syncthreads();
  const auto& [blocks, loop] = *reinterpret_cast<const Share<Loop>*>(own);
  const unsigned row = blockIdx.x / blocks.x;
  if (row >= blocks.y * blocks.z) return follow_previous_kernel();
  loop(Block{{blockIdx.x % blocks.x, row % blocks.y, row / blocks.y}, blocks});
}

template <class Loop>
void launch(CudaQueue& gpu, const Loop& loop, dim3 blocks, dim3 threads) {
  Tape* tape = gpu.tape();
  if (tape == nullptr) return gpu.launch(alone<Loop>, blocks, threads, loop);
  tape->add({reinterpret_cast<const void*>(together<Loop>), threads.x, threads.y},
            blocks.x * blocks.y * blocks.z, Share<Loop>{blocks, loop});
}

template <class Condition>
struct TellHost : SmallLoop {
  Condition condition;
  int* flag;

  __device__ void operator()(Block /*block*/) const {
    follow_previous_kernel();
    *flag = condition();
  }
};

/// Keeps a member in its batch's loop for as long as its own condition holds.
template <class Condition>
struct TellBatch : SmallLoop {
  Condition condition;
  LoopSeat seat;

  __device__ void operator()(Block /*block*/) const {
    follow_previous_kernel();
    const bool goes_on = condition();
    *seat.in_loop = goes_on ? *seat.in_step : nullptr;
    if (goes_on) *seat.any_goes_on = 1;
  }
};

/// The condition of a batch's loop.
struct AnyGoesOn {
  int* flag;

  __device__ bool operator()() const {
    const bool goes_on = *flag != 0;
    *flag = 0;
    return goes_on;
  }
};

template <class Condition>
void repeat_on(CudaQueue& gpu, const Work& body, const Condition& condition) {
  if (gpu.is_recording() && gpu.tape() != nullptr) {
    gpu.tape()->sections.emplace_back();
    body();
    launch(gpu, TellBatch<Condition>{{}, condition, gpu.seat()}, 1, 1);
    gpu.tape()->sections.emplace_back();
    return;
  }
#if UNDULA_GRAPH_LOOPS
  if (gpu.is_recording()) return repeat_in_graph(gpu, body, condition);
#endif
  do {
    body();
    launch(gpu, TellHost<Condition>{{}, condition, gpu.flag()}, 1, 1);
    gpu.wait();
  } while (*gpu.flag() != 0);
}

}  // namespace undula::cuda
