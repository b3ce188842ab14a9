#include "kernels/cpu/loops.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <mutex>

#include "base/errors.hpp"
#include "kernels/cpu/team_size.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace undula::cpu {
namespace {

/// Treats denormals as zero while it lives. They arise ahead of a wave, and are 100 times slower.
class DenormalsAreZero {
#ifdef __x86_64__
 public:
  DenormalsAreZero() {
    _mm_setcsr(saved_ | flush_and_read_as_zero);
  }
  ~DenormalsAreZero() {
    _mm_setcsr(saved_);
  }

 private:
  static constexpr unsigned flush_and_read_as_zero = 0x8040;
  unsigned saved_ = _mm_getcsr();
#endif
};

thread_local bool leads_a_team = false;
thread_local int largest_team = 1;

/// Starts `count` threads at once, and ends them. They are not std::threads, since each of those
/// calls free(), for which glibc sets aside 64 MB of address space for good.
void try_threads(int count) {
  std::mutex gate;
  const auto pass = [](void* mutex) -> void* {
    const std::lock_guard lock(*static_cast<std::mutex*>(mutex));
    return nullptr;
  };
  std::vector<pthread_t> threads(count);
  int started = 0;
  int error = 0;
  gate.lock();
  while (started < count && error == 0) {
    error = pthread_create(&threads[started], nullptr, pass, &gate);
    if (error == 0) ++started;
  }
  gate.unlock();
  for (int n = 0; n < started; ++n) pthread_join(threads[n], nullptr);
  if (error != 0) throw EnvironmentError(thread_refusal(error));
}

/// Runs at exit. `try_threads` cannot foresee OMP_STACKSIZE, nor what other programs take later.
void correct_exit_status() {
  if (!leads_a_team) return;
  std::fprintf(stderr, "error: %s\n", thread_refusal(EAGAIN).c_str());
  std::_Exit(Fault::bad_environment);
}

/// OpenMP ends the process when it cannot start a thread. This guard lives around a parallel
/// region, and throws EnvironmentError if the system would refuse the region's threads. Should it
/// refuse them all the same, the process ends with that error's status.
class TeamGuard {
 public:
  explicit TeamGuard(int threads) {
    if (threads > largest_team) {
      [[maybe_unused]] static const int once = std::atexit(correct_exit_status);
      try_threads(threads - largest_team);
      largest_team = threads;
    }
    leads_a_team = true;
  }
  ~TeamGuard() { leads_a_team = false; }
};

// Waking the threads costs about as much as the work on this many nodes.
constexpr double least_nodes_to_share = 2000;

}  // namespace

void share(int threads, int count, double nodes, const std::function<void(int, int)>& run) {
  if (threads == 1 || count == 1 || nodes < least_nodes_to_share) {
    [[maybe_unused]] const DenormalsAreZero guard;
    return run(0, count);
  }
  thread_local TeamSize team_size;
  const TeamGuard team_guard(threads);
  const double start = omp_get_wtime();
  double quickest = std::numeric_limits<double>::infinity();
#pragma omp parallel num_threads(team_size.of(threads)) reduction(min : quickest)
  {
    [[maybe_unused]] const DenormalsAreZero guard;
    const std::int64_t thread = omp_get_thread_num();
    const int team = omp_get_num_threads();
    const auto first = static_cast<int>(count * thread / team);
    const auto last = static_cast<int>(count * (thread + 1) / team);
    if (first < last) {
      const double begun = omp_get_wtime();
      run(first, last);
      quickest = omp_get_wtime() - begun;
    }
  }
  team_size.note(threads, omp_get_wtime() - start, quickest);
}

void side_by_side(int threads, int count, const std::function<void(int)>& run) {
  if (std::min(threads, count) <= 1) {
    for (int index = 0; index < count; ++index) run(index);
    return;
  }
  const TeamGuard team_guard(threads);
#pragma omp parallel for num_threads(std::min(threads, count)) schedule(dynamic)
  for (int index = 0; index < count; ++index) run(index);
}

void reduce_rows(Reduction kind, int count, const std::vector<double>& rows, double* results) {
  for (int r = 0; r < count; ++r) {
    const bool adds = kind == Reduction::sum || (kind == Reduction::both && 2 * r >= count);
    double total = kind == Reduction::sum ? 0 : results[r];
    for (std::size_t at = r; at < rows.size(); at += count) {
      total = adds ? total + rows[at] : std::max(total, rows[at]);
    }
    results[r] = total;
  }
}

}  // namespace undula::cpu
