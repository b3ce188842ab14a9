// A thread that does jobs in the order given.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace undula {

/// Once a job has thrown, no other is run and every `wait` throws what it threw. Otherwise
/// the destructor waits for the jobs that are left.
class WorkQueue {
 public:
  /// Jobs are numbered from 1.
  using Ticket = std::uint64_t;

  /// Throws EnvironmentError if the thread cannot start.
  WorkQueue();

  Ticket post(std::function<void()> job);
  /// Returns when that job is done: at once for ticket 0, which only asks after a failure.
  void wait(Ticket ticket);
  /// Whether `wait` would have to.
  bool is_busy_with(Ticket ticket);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> jobs_;
  Ticket posted_ = 0;
  Ticket done_ = 0;
  std::exception_ptr failure_;
  std::jthread thread_;  ///< It comes last, so that it ends before what it uses does.
};

}  // namespace undula
