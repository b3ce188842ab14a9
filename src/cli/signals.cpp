#include "cli/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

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

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigemptyset(&action.sa_mask);
  sigaction(signal, &action, nullptr);
}

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM}) handle(signal, note_or_obey_signal);
  // Warnings of batch systems, limits and timers. SIGXCPU comes again every second.
  for (const int signal : {SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM, SIGVTALRM, SIGPWR}) {
    handle(signal, note_signal);
  }
  if (!is_ignored(SIGHUP)) handle(SIGHUP, note_signal);  // Under nohup the run goes on.
  // A limit on file size is to be reported like a full disk, and a closed log is no reason to stop.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

int stop_signal() {
  return first_signal;
}

}  // namespace undula
