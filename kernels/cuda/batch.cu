// A batch on a GPU: its members' queues, and the graph that steps them all.
#include "kernels/batch.hpp"

#include <atomic>
#include <stdexcept>
#include <utility>

#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/loops.hpp"
#include "kernels/cuda/pool.cuh"

namespace undula::cuda {
namespace {

using Word = Tape::Word;

struct ClearBytes : SmallLoop {
  static constexpr int per_thread = 32;
  char* data;
  std::size_t bytes;

  __device__ void operator()(Block block) const {
    follow_previous_kernel();
    const std::size_t stride = std::size_t{block.count.x} * block_threads;
    for (std::size_t at = block.index.x * block_threads + threadIdx.x; at < bytes; at += stride) {
      data[at] = 0;
    }
  }
};

/// Memory on the GPU for tables and arguments, which grows as needed. It gives none back before it
/// dies, since launches may still read what it held.
class Room {
 public:
  explicit Room(CudaQueue& gpu) : gpu_(gpu) {}
  Room(const Room&) = delete;
  ~Room() {
    for (Word* piece : pieces_) gpu_.CudaQueue::release(piece, Memory::device);
  }

  Word* reserve(std::size_t words) {
    if (words > size_) {
      size_ = size_ == 0 ? words : 2 * words;
      pieces_.push_back(static_cast<Word*>(gpu_.allocate(size_ * sizeof(Word), Memory::device)));
    }
    return pieces_.back();
  }

  /// Later launches on `stream` see the values.
  template <class T>
  const T* store(const std::vector<T>& values, CudaQueue& stream) {
    static_assert(sizeof(T) == sizeof(Word));
    stream.start_upload(reserve(values.size()), values.data(), values.size() * sizeof(T));
    return reinterpret_cast<const T*>(pieces_.back());
  }

 private:
  CudaQueue& gpu_;
  std::vector<Word*> pieces_;
  std::size_t size_ = 0;
};

/// Launches a section, whose slots are numbered from `first`.
void launch_slots(CudaQueue& gpu, const std::vector<Schedule::Slot>& slots, int first,
                  const Plan* plans, std::size_t members) {
  const auto launch_one = [&](const Schedule::Slot& slot) {
    const LaunchForm& form = slot.form;
    if (form.kernel == nullptr) return gpu.rejoin();
    const auto kernel =
        reinterpret_cast<void (*)(const Plan*, int)>(const_cast<void*>(form.kernel));
    const int number = first + static_cast<int>(&slot - slots.data());
    if (slot.blocks == 0) return;
    gpu.launch(kernel, dim3(slot.blocks, members), dim3(form.threads_x, form.threads_y), plans,
               number);
  };
  for (auto slot = slots.begin(); slot != slots.end();) {
    const bool is_aside = slot->form.is_aside;
    const auto launch_run = [&] {
      for (; slot != slots.end() && slot->form.is_aside == is_aside; ++slot) launch_one(*slot);
    };
    is_aside ? gpu.run_aside(launch_run) : launch_run();
  }
}

/// Launches tapes that have no loops and serve once, and empties them.
void play(CudaQueue& gpu, std::vector<Tape*> tapes, Room& room) {
  std::erase_if(tapes, [](const Tape* tape) { return tape->is_empty(); });
  if (tapes.empty()) return;
  Schedule schedule;
  std::size_t words = 0;
  for (const Tape* tape : tapes) {
    schedule.admit(*tape);
    words += tape->words.size();
  }
  // One upload holds the addresses of the plans, then the plans, and then the arguments.
  const std::size_t slots = schedule.slots();
  std::vector<const Word*> table(tapes.size() * (1 + slots) + words);
  const Word* on_device = room.reserve(table.size());
  std::size_t next_word = table.size() - words;
  for (std::size_t member = 0; member < tapes.size(); ++member) {
    Tape& tape = *tapes[member];
    const std::size_t plan = tapes.size() + member * slots;
    table[member] = on_device + plan;
    schedule.place(tape, on_device + next_word, std::span(table).subspan(plan, slots));
    std::memcpy(&table[next_word], tape.words.data(), tape.words.size() * sizeof(Word));
    next_word += tape.words.size();
    tape.clear();
  }
  const auto* plans = reinterpret_cast<const Plan*>(room.store(table, gpu));
  launch_slots(gpu, schedule.sections().front(), 0, plans, tapes.size());
}

struct Recording {
  explicit Recording(CudaQueue& member) : argument_room(member), plan_room(member) {}

  Room argument_room;
  Room plan_room;
  Tape tape;
  const Word* arguments = nullptr;
  Plan plan = nullptr;
  int edition = -1;  ///< That of the schedule which `plan` is for.
};

/// What it does alone is complete on return, so any thread's own stream will do.
class MemberQueue final : public CudaQueue {
 public:
  MemberQueue(LoopSeat seat, MemberQueue*& place, Pool& pool)
      : CudaQueue(seat, &before, pool), place_(place) {
    place_ = this;
  }
  ~MemberQueue() override { place_ = nullptr; }

  void release(void* data, Memory memory) noexcept override {
    // A member that frees memory in the middle of a step is being destroyed.
    if (replayed != nullptr) {
      after.clear();
      ahead.clear();
      begin_again();
    }
    try {
      finish_alone();
    } catch (const std::exception&) {
      // The GPU has failed, which the next call reports.
    }
    CudaQueue::release(data, memory);
  }

  void clear(void* data, std::size_t bytes) override {
    const std::size_t blocks = bytes / (block_threads * ClearBytes::per_thread) + 1;
    cuda::launch(*this, ClearBytes{{}, static_cast<char*>(data), bytes}, blocks, block_threads);
  }

  void copy(void* to, const void* from, const Rows& rows) override {
    finish_alone();
    CudaQueue::copy(to, from, rows);
  }

  void wait() override {
    if (replayed != nullptr) throw std::logic_error("a member waits before its batch has advanced");
    if (tape_ == &ahead) catch_up();
    if (before.is_empty()) return;
    play(*this, {&before}, room_);
    CudaQueue::wait();
  }

  Work record(const Work& work) override {
    const auto recording = std::make_shared<Recording>(*this);
    Tape* const was = std::exchange(tape_, &recording->tape);
    is_recording_ = true;
    work();
    is_recording_ = false;
    tape_ = was;
    recording->arguments = recording->argument_room.store(recording->tape.words, *this);
    CudaQueue::wait();
    return [this, recording] {
      replayed = recording;
      tape_ = &after;
    };
  }

  void run_aside(const Work& work) override {
    tape_->is_aside = is_recording_;
    work();
    tape_->is_aside = false;
  }

  void rejoin() override {
    if (is_recording_) tape_->sections.back().push_back({});
  }

  Work run_ahead(const Work& work) override {
    Tape* const was = std::exchange(tape_, &ahead);
    work();
    tape_ = was;
    return [this, round = rounds_] { round == rounds_ ? catch_up() : await_ahead(); };
  }

  /// The batch has launched its tapes.
  void begin_again() {
    replayed = nullptr;
    tape_ = &before;
    ++rounds_;
  }

  // These are what it holds back, in their order. `ahead` may run beside any number of steps.
  Tape before;
  std::shared_ptr<Recording> replayed;
  Tape after;
  Tape ahead;
  Event ahead_done;  ///< It follows the last `ahead` that the batch launched.

 private:
  void await_ahead() {
    if (ahead_done) check(cudaEventSynchronize(ahead_done.get()), "running a kernel");
    ahead_done = nullptr;
  }

  void catch_up() {
    await_ahead();
    (replayed != nullptr ? after : before).take_from(ahead);
  }

  void finish_alone() {
    catch_up();
    wait();
  }

  MemberQueue*& place_;
  Room room_{*this};
  std::int64_t rounds_ = 0;  ///< How often the batch has launched its tapes.
};

class CudaBatch final : public Batch {
 public:
  explicit CudaBatch(int seats) : members_(seats), plans_(seats) {
    check(cudaGetDevice(&device_), "describing itself");
    in_step_ = reinterpret_cast<Plan*>(tables_.reserve(2 * members_.size() + 1));
    in_loop_ = in_step_ + seats;
    any_goes_on_ = reinterpret_cast<int*>(in_loop_ + seats);
    gpu_.clear(in_step_, (2 * members_.size() + 1) * sizeof(Word));
    gpu_.wait();
  }

  std::unique_ptr<Queue> join() override {
    const int seat = joined_++;
    return std::make_unique<MemberQueue>(LoopSeat{in_step_ + seat, in_loop_ + seat, any_goes_on_},
                                         members_.at(seat), pool_);
  }

  void enter_thread() const override { check(cudaSetDevice(device_), "being chosen"); }

  void advance() override {
    play(gpu_, tapes(&MemberQueue::before), rooms_[0]);
    launch_ahead();
    launch_step();
    play(gpu_, tapes(&MemberQueue::after), rooms_[1]);
    for (MemberQueue* member : members_) {
      if (member != nullptr) member->begin_again();
    }
    gpu_.wait();
  }

 private:
  std::vector<Tape*> tapes(Tape MemberQueue::*which) const {
    std::vector<Tape*> all;
    for (MemberQueue* member : members_) {
      if (member != nullptr && !(member->*which).is_empty()) all.push_back(&(member->*which));
    }
    return all;
  }

  void launch_ahead() {
    std::vector<MemberQueue*> early;
    std::ranges::copy_if(members_, std::back_inserter(early), [](const MemberQueue* member) {
      return member != nullptr && !member->ahead.is_empty();
    });
    if (early.empty()) return;
    gpu_.run_ahead([&] {
      play(gpu_, tapes(&MemberQueue::ahead), rooms_[2]);
      const Event done = gpu_.mark();
      for (MemberQueue* member : early) member->ahead_done = done;
    });
  }

  [[nodiscard]] Recording* replayed_by(std::size_t seat) const {
    return members_[seat] != nullptr ? members_[seat]->replayed.get() : nullptr;
  }

  void launch_step() {
    for (std::size_t seat = 0; seat < members_.size(); ++seat) {
      const Recording* recording = replayed_by(seat);
      if (recording == nullptr || recording->edition >= 0) continue;
      if (!schedule_.admit(recording->tape)) continue;
      ++edition_;
      step_ = nullptr;
    }
    for (std::size_t seat = 0; seat < members_.size(); ++seat) {
      Recording* recording = replayed_by(seat);
      plans_[seat] = recording != nullptr ? plan_of(*recording) : nullptr;
    }
    if (schedule_.slots() == 0) return;
    gpu_.start_upload(in_step_, plans_.data(), plans_.size() * sizeof(Plan));
    if (!step_) step_ = gpu_.record([this] { launch_schedule(); });
    step_();
  }

  Plan plan_of(Recording& recording) {
    if (std::exchange(recording.edition, edition_) == edition_) return recording.plan;
    std::vector<const Word*> plan(schedule_.slots());
    if (schedule_.place(recording.tape, recording.arguments, plan)) step_ = nullptr;
    return recording.plan = recording.plan_room.store(plan, gpu_);
  }

  void launch_schedule() {
    int first = 0;
    bool is_loop = false;
    for (const std::vector<Schedule::Slot>& slots : schedule_.sections()) {
      // All members make a loop's first pass, and those that have not converged make the next.
      const Plan* plans = in_step_;
      const auto pass = [&] {
        launch_slots(gpu_, slots, first, std::exchange(plans, in_loop_), members_.size());
      };
      is_loop ? repeat_on(gpu_, pass, AnyGoesOn{any_goes_on_}) : pass();
      is_loop = !is_loop;
      first += static_cast<int>(slots.size());
    }
    gpu_.rejoin();
  }

  Pool pool_;
  CudaQueue gpu_{true};
  int device_ = 0;
  std::vector<MemberQueue*> members_;  ///< A seat is null before and after its member's life.
  std::atomic<int> joined_ = 0;
  std::vector<Plan> plans_;
  Room tables_{gpu_};
  Plan* in_step_;
  Plan* in_loop_;
  int* any_goes_on_;
  std::array<Room, 3> rooms_{Room(gpu_), Room(gpu_), Room(gpu_)};
  Schedule schedule_;
  int edition_ = 0;
  Work step_;
};

}  // namespace

std::unique_ptr<Batch> make_batch(int seats) {
  return std::make_unique<CudaBatch>(seats);
}

}  // namespace undula::cuda
