#include "kernels/cuda/queue.cuh"

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "base/errors.hpp"
#include "kernels/cuda/loops.hpp"
#include "kernels/cuda/pool.cuh"

namespace undula::cuda {
namespace {

// Other threads, and this one's allocations, stay free while a stream is recorded.
constexpr auto capture_mode = cudaStreamCaptureModeRelaxed;

__global__ void probe() {}

/// Code compiled for an older GPU does not wait for the kernel before it, even on a newer one.
bool kernels_wait_for_each_other() {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, probe), "loading the kernels");
  return attributes.ptxVersion >= 90;
}

Event end_of(cudaStream_t stream) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  check(cudaEventRecord(event, stream), "recording an event");
  return {event, cudaEventDestroy};
}

#if UNDULA_GRAPH_LOOPS
/// The graph being recorded, and the nodes that the next one must follow.
struct Capture {
  cudaGraph_t graph = nullptr;
  const cudaGraphNode_t* last = nullptr;
  std::size_t count = 0;

  explicit Capture(cudaStream_t stream) {
    cudaStreamCaptureStatus status{};
#if CUDART_VERSION >= 13000
    check(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, nullptr, &count),
#else
    check(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, &count),
#endif
          "recording a step");
  }
};

void append_node(cudaStream_t stream, cudaGraphNodeParams& parameters) {
  const Capture capture(stream);
  cudaGraphNode_t node = nullptr;
  constexpr auto replace = cudaStreamSetCaptureDependencies;
#if CUDART_VERSION >= 13000
  check(cudaGraphAddNode(&node, capture.graph, capture.last, nullptr, capture.count, &parameters),
        "recording a loop");
  check(cudaStreamUpdateCaptureDependencies(stream, &node, nullptr, 1, replace),
        "recording a loop");
#else
  check(cudaGraphAddNode(&node, capture.graph, capture.last, capture.count, &parameters),
        "recording a loop");
  check(cudaStreamUpdateCaptureDependencies(stream, &node, 1, replace), "recording a loop");
#endif
}
#endif

}  // namespace

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // This clears the error, so that a later call does not report it again.
  throw EnvironmentError(std::string("The GPU failed while ") + doing + ": " +
                         cudaGetErrorString(status) + ".");
}

bool records_graphs() {
  // A program runs on any driver of its toolkit's major version, also on one before 12.4.
  int driver = 0;
  cudaDriverGetVersion(&driver);
  const char* wish = std::getenv("UNDULA_CUDA_GRAPHS");
  return UNDULA_GRAPH_LOOPS && driver >= 12040 &&
         (wish == nullptr || std::string_view(wish) != "0");
}

CudaQueue::CudaQueue(bool is_alone)
    : is_alone_(is_alone), can_start_early_(kernels_wait_for_each_other()) {
  // The main stream comes first, so work that is run aside only fills the gaps.
  constexpr int urgent = -1;
  check(cudaStreamCreateWithPriority(&stream_, cudaStreamNonBlocking, urgent), "creating a stream");
  check(cudaStreamCreateWithFlags(&loop_stream_, cudaStreamNonBlocking), "creating a stream");
  check(cudaStreamCreateWithFlags(&side_stream_, cudaStreamNonBlocking), "creating a stream");
  check(cudaStreamCreateWithFlags(&early_stream_, cudaStreamNonBlocking), "creating a stream");
  check(cudaEventCreateWithFlags(&junction_, cudaEventDisableTiming), "creating an event");
}

CudaQueue::CudaQueue(LoopSeat seat, Tape* tape, Pool& pool)
    : tape_(tape), stream_(cudaStreamPerThread), seat_(seat), pool_(&pool) {}

CudaQueue::~CudaQueue() {
  for (double* sums : partial_sums_) release(sums, Memory::device);
  release(flag_, Memory::shared);
  if (tape_ != nullptr) return;
  cudaEventDestroy(junction_);
  cudaStreamDestroy(early_stream_);
  cudaStreamDestroy(side_stream_);
  cudaStreamDestroy(loop_stream_);
  cudaStreamDestroy(stream_);
}

void* allocate_block(std::size_t bytes, Memory memory) {
  void* data = nullptr;
  const auto status = memory == Memory::device ? cudaMalloc(&data, bytes)
                                               : cudaHostAlloc(&data, bytes, cudaHostAllocMapped);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw EnvironmentError("The GPU's memory is full: " + std::to_string(bytes / 1000000 + 1) +
                           " MB more were needed. Use a coarser grid, or --device cpu.");
  }
  check(status, "allocating memory");
  return data;
}

void release_block(void* data, Memory memory) noexcept {
  memory == Memory::device ? cudaFree(data) : cudaFreeHost(data);
}

void* CudaQueue::allocate(std::size_t bytes, Memory memory) {
  void* piece = pool_ != nullptr ? pool_->take(bytes, memory) : nullptr;
  return piece != nullptr ? piece : allocate_block(bytes, memory);
}

void CudaQueue::release(void* data, Memory memory) noexcept {
  if (pool_ == nullptr || !pool_->take_back(data)) release_block(data, memory);
}

void CudaQueue::clear(void* data, std::size_t bytes) {
  check(cudaMemsetAsync(data, 0, bytes, stream_), "clearing memory");
}

void CudaQueue::copy(void* to, const void* from, const Rows& rows) {
  if (rows.bytes == 0) return;
  check(rows.count == 1 ? cudaMemcpyAsync(to, from, rows.bytes, cudaMemcpyDefault, stream_)
                        : cudaMemcpy2DAsync(to, rows.to_pitch, from, rows.from_pitch, rows.bytes,
                                            rows.count, cudaMemcpyDefault, stream_),
        "copying memory");
  CudaQueue::wait();
}

void CudaQueue::start_upload(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_), "copying memory");
}

Event CudaQueue::mark() {
  return end_of(stream_);
}

void CudaQueue::wait() {
  check(cudaStreamSynchronize(stream_), "running a kernel");
}

Work CudaQueue::record(const Work& work) {
  if (!is_alone_ || !records_graphs()) return work;
  cudaGraph_t graph = nullptr;
  rejoin();
  check(cudaStreamBeginCapture(stream_, capture_mode), "recording a step");
  is_recording_ = true;
  work();
  is_recording_ = false;
  follows_a_kernel_ = false;
  check(cudaStreamEndCapture(stream_, &graph), "recording a step");
  cudaGraphExec_t ready = nullptr;
  const auto status = cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphDestroy(graph);
  check(status, "preparing a recorded step");
  check(cudaGraphUpload(ready, stream_), "preparing a recorded step");
  return [steps = std::shared_ptr<CUgraphExec_st>(ready, cudaGraphExecDestroy), stream = stream_] {
    check(cudaGraphLaunch(steps.get(), stream), "launching a step");
  };
}

void CudaQueue::run_on(cudaStream_t& other, const Work& work) {
  check(cudaEventRecord(junction_, stream_), "ordering work");
  check(cudaStreamWaitEvent(other, junction_), "ordering work");
  std::swap(stream_, other);
  const bool followed_a_kernel = std::exchange(follows_a_kernel_, false);
  work();
  std::swap(stream_, other);
  follows_a_kernel_ = followed_a_kernel;
}

void CudaQueue::run_aside(const Work& work) {
  if (!is_alone_) return work();
  run_on(side_stream_, work);
  has_work_aside_ = true;
}

Work CudaQueue::run_ahead(const Work& work) {
  if (!is_alone_) return Queue::run_ahead(work);
  run_on(early_stream_, work);
  // Work that is run aside starts behind the main stream, and so waits too.
  return [this, done = end_of(early_stream_)] {
    check(cudaStreamWaitEvent(stream_, done.get()), "ordering work");
  };
}

void CudaQueue::rejoin() {
  if (!std::exchange(has_work_aside_, false)) return;
  check(cudaEventRecord(junction_, side_stream_), "ordering work");
  check(cudaStreamWaitEvent(stream_, junction_), "ordering work");
  follows_a_kernel_ = false;
}

double CudaQueue::time(const Work& work) {
  const auto start = mark();
  work();
  const auto end = mark();
  float milliseconds = 0;
  check(cudaEventSynchronize(end.get()), "running a kernel");
  check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "timing a kernel");
  return milliseconds / 1e3;
}

double* CudaQueue::partial_sums(std::size_t count) {
  if (count > partial_sums_count_) {
    // Smaller buffers are kept, since recorded launches may still point at them.
    partial_sums_.push_back(static_cast<double*>(allocate(count * sizeof(double), Memory::device)));
    partial_sums_count_ = count;
  }
  return partial_sums_.back();
}

#if UNDULA_GRAPH_LOOPS
cudaGraphConditionalHandle CudaQueue::new_condition() {
  cudaGraphConditionalHandle condition{};
  check(cudaGraphConditionalHandleCreate(&condition, Capture(stream_).graph), "recording a loop");
  return condition;
}

void CudaQueue::record_loop(cudaGraphConditionalHandle condition, const Work& body) {
  cudaGraphNodeParams loop = {};
  loop.type = cudaGraphNodeTypeConditional;
  loop.conditional.handle = condition;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  append_node(stream_, loop);

  std::swap(stream_, loop_stream_);
  follows_a_kernel_ = false;
  check(cudaStreamBeginCaptureToGraph(stream_, loop.conditional.phGraph_out[0], nullptr, nullptr, 0,
                                      capture_mode),
        "recording a loop");
  body();
  check(cudaStreamEndCapture(stream_, nullptr), "recording a loop");
  std::swap(stream_, loop_stream_);
  follows_a_kernel_ = false;
}
#endif

std::unique_ptr<Queue> make_queue(bool is_alone) {
  return std::make_unique<CudaQueue>(is_alone);
}

}  // namespace undula::cuda
