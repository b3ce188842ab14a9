// Watches over a run: shows how far it has come on standard error, and lets a signal stop it.
#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <utility>

#include "cli/commands.hpp"
#include "cli/progress_display.hpp"

namespace undula {
namespace {

std::atomic<int> first_signal = 0;
/// The time in milliseconds at which each signal first came, or 0 if it has not.
std::array<std::atomic<std::int64_t>, NSIG> first_ms{};

void note_signal(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
}

/// Handles a signal that a person repeats when the checkpoint takes too long.
void note_or_obey_signal(int signal) {
  note_signal(signal);
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now_ms = clock.tv_sec * 1000 + clock.tv_nsec / 1'000'000;
  std::int64_t then_ms = 0;
  // Not sooner: `timeout` and batch systems deliver one request twice in quick succession.
  if (!first_ms[signal].compare_exchange_strong(then_ms, now_ms) && now_ms - then_ms >= 1000) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

/// On Linux `signal` keeps its handler, and restarts the system calls that it interrupts.
void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM}) std::signal(signal, note_or_obey_signal);
  // Warnings of batch systems, limits and timers. SIGXCPU comes again every second.
  for (const int signal : {SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM, SIGVTALRM, SIGPWR}) {
    std::signal(signal, note_signal);
  }
  if (!is_ignored(SIGHUP)) std::signal(SIGHUP, note_signal);  // Under nohup the run goes on.
  // A limit on file size is to be reported like a full disk, and a closed log is no reason to stop.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

int stop_signal() {
  return first_signal;
}

RunSummary run_with_progress(const Job& job, bool quiet) {
  ProgressDisplay display;
  const std::int64_t steps = job.setup().numerics.steps;
  bool is_under_way = false;
  return job.run([&](const Progress& progress) {
    if (!std::exchange(is_under_way, true) && job.has_checkpoint() && !quiet) {
      std::cerr << fmt::format("Resuming at t = {:g} s, step {}.\n", progress.time, progress.step);
    }
    if (!progress.warning.empty()) {
      display.wipe();
      warn({progress.warning});
    }
    if (!quiet && (display.is_due() || progress.step == steps)) {
      display.show(static_cast<double>(progress.step) / static_cast<double>(steps),
                   fmt::format("step {} of {}, t = {:.2f} s", progress.step, steps, progress.time));
    }
    return stop_signal() == 0;
  });
}

}  // namespace undula
