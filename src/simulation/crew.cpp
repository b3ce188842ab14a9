#include "simulation/crew.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "kernels/cpu/loops.hpp"
#include "kernels/cuda/loops.hpp"

namespace undula {
namespace {

/// A case with more columns keeps a GPU, or a thread, nearly as busy by itself.
constexpr double most_columns_in_batch = 300e3;
constexpr double most_columns_for_each_thread = 4e3;
constexpr double most_columns_side_by_side = 50e3;
/// A batch with more columns in all, or more members, is no faster for each.
constexpr double columns_of_full_batch = 4e6;
constexpr double most_seats = 512;
/// No case takes more of a GPU's memory for each point.
constexpr double most_bytes_a_point = 400;
/// The host's work in a step of so many members is worth a thread.
constexpr int members_for_a_thread = 16;
/// More would wait for a GPU to start their launches.
constexpr int most_squads = 4;

/// Raises the limit on open files as far as is allowed, and returns how many runs it then admits.
double runs_within_file_limit() {
  constexpr double kept_free = 128;
  constexpr double files_of_run = 4;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 4096));
  setrlimit(RLIMIT_NOFILE, &limit);
  return (static_cast<double>(limit.rlim_cur) - kept_free) / files_of_run;
}

void run_alone(const std::unique_ptr<Runner>& runner) {
  while (runner && runner->start_step()) runner->finish_step();
}

/// The members that one thread steps. While it does their work on the host, the GPU has others'.
struct Squad {
  std::unique_ptr<Batch> batch;
  std::vector<std::unique_ptr<Runner>> runners;
  std::exception_ptr failure;

  void run() {
    try {
      batch->enter_thread();
      for (auto& runner : runners) start_step(runner);
      while (std::erase(runners, nullptr), !runners.empty()) {
        batch->advance();
        for (auto& runner : runners) {
          runner->finish_step();
          start_step(runner);
        }
      }
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }

  static void start_step(std::unique_ptr<Runner>& runner) {
    if (runner && !runner->start_step()) runner = nullptr;
  }
};

void run_batch(std::size_t first, int count, int threads, const Device& device,
               const MakeRunner& make) {
  // Half of the cores are left to the threads that write results.
  const int teams =
      std::clamp(count / members_for_a_thread, 1, std::clamp(threads / 2, 1, most_squads));
  const int seats = (count - 1) / teams + 1;
  std::vector<Squad> squads(teams);
  for (Squad& squad : squads) {
    squad.batch = cuda::make_batch(seats);
    squad.runners.resize(seats);
  }
  cpu::side_by_side(threads, count, [&](int n) {
    Squad& squad = squads[n / seats];
    Device own = device;
    own.batch = squad.batch.get();
    own.batch->enter_thread();
    squad.runners[n % seats] = make(first + n, own);
  });
  cpu::side_by_side(teams, teams, [&](int n) { squads[n].run(); });
  for (const Squad& squad : squads) {
    if (squad.failure) std::rethrow_exception(squad.failure);
  }
}

}  // namespace

Crew Crew::for_cases(std::size_t count, double columns, double points, const Device& device,
                     int threads) {
  if (device.backend == Backend::cpu) {
    const double most = std::min(most_columns_side_by_side, threads * most_columns_for_each_thread);
    const auto size = std::min<std::size_t>(count, threads);
    return size > 1 && columns <= most ? Crew{Kind::side_by_side, size, threads} : Crew{};
  }
  const double room = static_cast<double>(device.free_memory()) / device.sharers / 2;
  const double seats =
      std::min({most_seats, runs_within_file_limit(), columns_of_full_batch / columns,
                room / (most_bytes_a_point * points)});
  if (count < 2 || seats < 2 || columns > most_columns_in_batch) return {};
  // Batches of one size leave no few members to run last.
  const std::size_t batches = (count - 1) / static_cast<std::size_t>(seats) + 1;
  return {Kind::batch, (count - 1) / batches + 1, threads};
}

void Crew::run(std::size_t count, const Device& device, const MakeRunner& make) const {
  if (kind == Kind::batch) {
    for (std::size_t first = 0; first < count; first += size) {
      run_batch(first, static_cast<int>(std::min(size, count - first)), threads, device, make);
    }
    return;
  }
  const Device own = kind == Kind::side_by_side ? cpu_device(1) : device;
  cpu::side_by_side(static_cast<int>(size), static_cast<int>(count),
                    [&](int n) { run_alone(make(n, own)); });
}

}  // namespace undula
