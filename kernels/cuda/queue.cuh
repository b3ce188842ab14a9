// A CUDA stream, and the recording of its launches into graphs.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <vector>

#include "kernels/overlap.hpp"
#include "kernels/queue.hpp"
#include "kernels/schedule.hpp"

// This is true if the toolkit can compile a loop inside a graph, which came with CUDA 12.4.
#define UNDULA_GRAPH_LOOPS (CUDART_VERSION >= 12040)

namespace undula::cuda {

/// Throws EnvironmentError unless `status` is success.
void check(cudaError_t status, const char* doing);

/// Whether steps are recorded as graphs. Both the toolkit and the driver must know of loops inside
/// a graph, and UNDULA_CUDA_GRAPHS must not be 0. If not, the host takes part in every iteration.
bool records_graphs();

/// Throws EnvironmentError.
void* allocate_block(std::size_t bytes, Memory memory);
void release_block(void* data, Memory memory) noexcept;

class Pool;

using Event = std::shared_ptr<CUevent_st>;

/// A member's entries in its batch's tables of plans, and the flag that keeps their loop going.
struct LoopSeat {
  const Tape::Word* const* const* in_step;
  const Tape::Word* const** in_loop;
  int* any_goes_on;
};

class CudaQueue : public Queue {
 public:
  explicit CudaQueue(bool is_alone);
  ~CudaQueue() override;

  void* allocate(std::size_t bytes, Memory memory) override;
  void release(void* data, Memory memory) noexcept override;
  void clear(void* data, std::size_t bytes) override;
  void copy(void* to, const void* from, const Rows& rows) override;
  void wait() override;
  Work record(const Work& work) override;
  void run_aside(const Work& work) override;
  void rejoin() override;
  Work run_ahead(const Work& work) override;
  double time(const Work& work) override;

  /// Launches `kernel`, which must begin with `follow_previous_kernel`.
  template <class... Parameters, class... Arguments>
  void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, const Arguments&... arguments) {
    cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{grid, block, 0, stream_, &early, follows_a_kernel_ ? 1U : 0U};
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
    follows_a_kernel_ = is_recording_ && can_start_early_;
  }

  /// Copies from main memory ahead of later launches. The source is free again on return.
  void start_upload(void* to, const void* from, std::size_t bytes);
  /// Returns an event that marks the present end of its work.
  Event mark();

  /// A member of a batch puts its launches on this tape. It is null for any other queue.
  [[nodiscard]] Tape* tape() const { return tape_; }
  [[nodiscard]] const LoopSeat& seat() const { return seat_; }

  [[nodiscard]] bool is_recording() const { return is_recording_; }

  /// Large launches run in turn from the first row and from the last, so that each begins on what
  /// the one before left in the L2 cache.
  bool reverses(double bytes) {
    if (bytes > 20e6) is_reversed_ = !is_reversed_;
    return is_reversed_;
  }

  /// Returns room for the partial sums of one launch. It stays valid as long as the queue.
  double* partial_sums(std::size_t count);

  /// A flag that a kernel sets and the host reads.
  [[nodiscard]] int* flag() const { return flag_; }

#if UNDULA_GRAPH_LOOPS
  /// Makes a condition for `record_loop`, which kernels set. Call it only while recording.
  cudaGraphConditionalHandle new_condition();
  /// Records while (condition) body(). Call it only while recording.
  void record_loop(cudaGraphConditionalHandle condition, const Work& body);
#endif

 protected:
  /// Makes a member of a batch, which has no streams of its own.
  CudaQueue(LoopSeat seat, Tape* tape, Pool& pool);

  Tape* tape_ = nullptr;
  bool is_recording_ = false;

 private:
  /// Launches `work` on another stream, behind all that the main one has so far.
  void run_on(cudaStream_t& other, const Work& work);

  cudaStream_t stream_ = nullptr;
  cudaStream_t loop_stream_ = nullptr;
  cudaStream_t side_stream_ = nullptr;
  cudaStream_t early_stream_ = nullptr;
  cudaEvent_t junction_ = nullptr;
  bool has_work_aside_ = false;
  bool is_alone_ = true;
  bool can_start_early_ = false;
  bool follows_a_kernel_ = false;
  bool is_reversed_ = false;
  LoopSeat seat_{};
  Pool* pool_ = nullptr;
  int* flag_ = static_cast<int*>(CudaQueue::allocate(sizeof(int), Memory::shared));
  std::vector<double*> partial_sums_;
  std::size_t partial_sums_count_ = 0;
};

/// Records do body() while (condition()). It is compiled for the solver's conditions.
template <class Condition>
void repeat_in_graph(CudaQueue& gpu, const Work& body, const Condition& condition);

}  // namespace undula::cuda
