// The GPU's loops: a thread for each pack of nodes or each index, around the kernels in
// UNDULA_CATALOGUE.
#include "kernels/cuda/loops.hpp"

#include <bit>

#include UNDULA_CATALOGUE
#include "kernels/cuda/cursor.cuh"
#include "kernels/cuda/launch.cuh"

namespace undula::cuda {
namespace {

constexpr int team_threads = 1024;

int blocks_for(int count, int per_block) {
  return (count + per_block - 1) / per_block;
}

template <Reduction Kind, class T>
__device__ T fold(T a, T b) {
  return Kind == Reduction::sum ? a + b : max(a, b);
}

template <Reduction Kind, class Total, class T, int LaneCount, std::size_t Count>
__device__ void fold_lanes(std::array<Total, Count>& values,
                           const std::array<Lanes<T, LaneCount>, Count>& packs, int active) {
#pragma unroll
  for (int r = 0; r < Count; ++r) {
#pragma unroll
    for (int l = 0; l < LaneCount; ++l) {
      if (l < active) values[r] = fold<Kind, Total>(values[r], packs[r].lane[l]);
    }
  }
}

/// The first thread of the warp gets the result.
template <Reduction Kind, class T>
__device__ T fold_warp(T value) {
#if __CUDA_ARCH__ >= 800
  // Numbers that are not negative sort as their bits do.
  if (Kind == Reduction::max && std::is_same_v<T, float>)
    return __uint_as_float(__reduce_max_sync(~0U, __float_as_uint(value)));
#endif
#pragma unroll
  for (int distance = warp / 2; distance > 0; distance /= 2) {
    value = fold<Kind>(value, __shfl_down_sync(~0U, value, distance));
  }
  return value;
}

/// Folds a block's values in a fixed order. Only thread r of the block gets result r.
template <Reduction Kind, int Threads, class T, std::size_t Count>
__device__ double fold_block(std::array<T, Count> values, int thread) {
  __shared__ T of_warp[Count][Threads / warp];
#pragma unroll
  for (int r = 0; r < Count; ++r) {
    values[r] = fold_warp<Kind>(values[r]);
    if (thread % warp == 0) of_warp[r][thread / warp] = values[r];
  }
  __syncthreads();
  T total = 0;
  if (thread < Count) {
#pragma unroll
    for (int w = 0; w < Threads / warp; ++w) total = fold<Kind>(total, of_warp[thread][w]);
  }
  return total;
}

/// How a launch's blocks cover its region. They are tiles, so that a stencil's neighbours come
/// from the L1 cache, and they run band after band of rows.
struct Sweep {
  int bands;
  int overflow_bits;  ///< Low bits of the launch's y, for bands that its z has no room for.
  bool is_reversed;
};

/// Rounds a block's sum up to a multiple of 2^-26. Such numbers add up exactly, and so in any
/// order, to 10^8.
[[maybe_unused]] __device__ double in_quanta(double sum) {
  constexpr double quanta = 1 << 26;
  return ceil(sum * quanta) * (1 / quanta);
}

template <class Kernel>
struct NodeLoop {
  static constexpr int most_threads = block_threads;
  static constexpr int least_blocks = Kernel::gpu_blocks;
  Region region;
  Kernel kernel;
  Sweep sweep;
  double* results;

  __device__ __forceinline__ void operator()(Block block) const {
    constexpr int lanes = Kernel::gpu_lanes;
    const int layer = block.index.y >> sweep.overflow_bits;
    const int turn =
        (block.index.z << sweep.overflow_bits) + block.index.y - (layer << sweep.overflow_bits);
    if (turn >= sweep.bands) return;
    const int band = sweep.is_reversed ? sweep.bands - 1 - turn : turn;
    const Cursor<lanes> at(region, region.i0 + (block.index.x * blockDim.x + threadIdx.x) * lanes,
                           region.j0 + band * blockDim.y + threadIdx.y, layer);
    const bool is_inside = at.i < region.i1 && at.j < region.j1;
    follow_previous_kernel();
    if constexpr (Kernel::reduction == Reduction::none) {
      if (is_inside) kernel(at);
    } else {
      constexpr bool has_both = Kernel::reduction == Reduction::both;
      constexpr Reduction kind = has_both ? Reduction::max : Kernel::reduction;
      std::array<typename Kernel::Scalar, Kernel::results> values{};
      std::array<double, Kernel::results> sums{};
      if (is_inside) {
        const auto packs = kernel(at);
        fold_lanes<kind>(values, packs, at.active());
        if constexpr (has_both) fold_lanes<Reduction::sum>(sums, packs, at.active());
      }
      const int thread = threadIdx.y * blockDim.x + threadIdx.x;
      const double total = fold_block<kind, block_threads>(values, thread);
      const double sum = has_both ? fold_block<Reduction::sum, block_threads>(sums, thread) : 0;
      if (thread >= Kernel::results) return;
      if constexpr (kind == Reduction::max) {
        atomicMax(reinterpret_cast<long long*>(results + thread), __double_as_longlong(total));
        if constexpr (has_both) atomicAdd(results + Kernel::results + thread, in_quanta(sum));
      } else {
        results[(thread * std::size_t{1} * sweep.bands + band) * block.count.x + block.index.x] =
            total;
      }
    }
  }
};

/// Block r adds up the partial sums of result r.
template <int Threads>
struct AddPartialSums {
  [[maybe_unused]] static constexpr int most_threads = Threads;
  [[maybe_unused]] static constexpr int least_blocks = 0;
  const double* partial;
  std::size_t count;
  double* results;

  __device__ void operator()(Block block) const {
    follow_previous_kernel();
    std::array<double, 1> sum{};
#pragma unroll 8
    for (std::size_t at = threadIdx.x; at < count; at += Threads) {
      sum[0] += partial[block.index.x * count + at];
    }
    const double total = fold_block<Reduction::sum, Threads>(sum, threadIdx.x);
    if (threadIdx.x == 0) results[block.index.x] = total;
  }
};

template <class Kernel>
struct IndexLoop : SmallLoop {
  int count;
  Kernel kernel;

  __device__ __forceinline__ void operator()(Block block) const {
    const int index = block.index.x * blockDim.x + threadIdx.x;
    if constexpr (!StartsEarly<Kernel>) follow_previous_kernel();
    if (index < count) kernel(index);
    if constexpr (StartsEarly<Kernel>) follow_previous_kernel();
  }
};

/// A block of threads that runs one loop after another, each seeing what the last one wrote.
struct Team {
  template <class Visit>
  __device__ void for_each_node(const Region& region, Visit visit) const {
    const int nx = region.layout.x.n;
    for (int node = threadIdx.x; node < nx * region.layout.y.n; node += blockDim.x) {
      visit(Cursor<1>(region, node % nx, node / nx, 0));
    }
    __syncthreads();
  }
};

template <class Kernel>
struct TeamLoop {
  static constexpr int most_threads = team_threads;
  static constexpr int least_blocks = 0;
  Kernel kernel;

  __device__ __forceinline__ void operator()(Block block) const {
    follow_previous_kernel();
    kernel(block.index.x, Team());
  }
};

}  // namespace

template <class Kernel>
void for_each_node(Queue& queue, const Region& region, const Kernel& kernel, double* results) {
  auto& gpu = static_cast<CudaQueue&>(queue);
  const int columns = region.i1 - region.i0;
  const int rows = region.j1 - region.j0;
  // Idle warps would hold registers that the other members of a batch need.
  const bool is_short = Kernel::reduction == Reduction::none && columns <= warp * Kernel::gpu_lanes;
  const dim3 block = rows > 1 ? dim3(warp, block_warps) : dim3(is_short ? warp : block_threads);
  constexpr int most_bands = 65535;
  Sweep sweep{.bands = blocks_for(rows, block.y)};
  sweep.overflow_bits = std::bit_width(static_cast<unsigned>((sweep.bands - 1) / most_bands));
  sweep.is_reversed = gpu.reverses(region.count() * kernel.bytes_per_node());
  const dim3 grid(blocks_for(columns, block.x * Kernel::gpu_lanes),
                  region.layers << sweep.overflow_bits,
                  blocks_for(sweep.bands, 1 << sweep.overflow_bits));
  if constexpr (Kernel::reduction == Reduction::sum) {
    const std::size_t blocks = std::size_t{grid.x} * sweep.bands;
    double* partial = gpu.partial_sums(blocks * Kernel::results);
    launch(gpu, NodeLoop<Kernel>{region, kernel, sweep, partial}, grid, block);
    const auto add = [&]<class Loop>(Loop loop) {
      launch(gpu, loop, Kernel::results, Loop::most_threads);
    };
    gpu.tape() != nullptr ? add(AddPartialSums<block_threads>{partial, blocks, results})
                          : add(AddPartialSums<team_threads>{partial, blocks, results});
  } else {
    launch(gpu, NodeLoop<Kernel>{region, kernel, sweep, results}, grid, block);
  }
}

template <class Kernel>
void for_each_index(Queue& queue, int count, const Kernel& kernel) {
  auto& gpu = static_cast<CudaQueue&>(queue);
  // Small blocks spread a few long-running indices over the multiprocessors, but many are slow to
  // start.
  const int block = count < 16384 && gpu.tape() == nullptr ? warp : block_threads;
  launch(gpu, IndexLoop<Kernel>{{}, count, kernel}, blocks_for(count, block), block);
}

template <class Kernel>
void for_each_team(Queue& queue, int count, const Kernel& kernel) {
  auto& gpu = static_cast<CudaQueue&>(queue);
  launch(gpu, TeamLoop<Kernel>{kernel}, count,
         gpu.tape() != nullptr ? batch_threads : team_threads);
}

template <class Condition>
void repeat(Queue& queue, const Work& body, const Condition& condition) {
  repeat_on(static_cast<CudaQueue&>(queue), body, condition);
}

#define UNDULA_NODE_LOOP(...) \
  template void for_each_node(Queue&, const Region&, const __VA_ARGS__&, double*);
#define UNDULA_INDEX_LOOP(...) template void for_each_index(Queue&, int, const __VA_ARGS__&);
#define UNDULA_TEAM_LOOP(...) template void for_each_team(Queue&, int, const __VA_ARGS__&);
#define UNDULA_REPEAT(...) template void repeat(Queue&, const Work&, const __VA_ARGS__&);
UNDULA_NODE_KERNELS(UNDULA_NODE_LOOP)
UNDULA_INDEX_KERNELS(UNDULA_INDEX_LOOP)
UNDULA_TEAM_KERNELS(UNDULA_TEAM_LOOP)
UNDULA_CONDITIONS(UNDULA_REPEAT)

}  // namespace undula::cuda
