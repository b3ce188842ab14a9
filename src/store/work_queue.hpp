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

/// Once a job has thrown, no other is run and every `wait` throws what it threw.
class WorkQueue {
 public:
  /// Jobs are numbered from 1.
  using Ticket = std::uint64_t;

  /// Throws EnvironmentError if the thread cannot start.
  WorkQueue();
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  /// Waits for the jobs that are left.
  ~WorkQueue();

  Ticket post(std::function<void()> job);
  /// Returns when that job is done: at once for ticket 0, which only asks after a failure.
  void wait(Ticket ticket);

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;
  Ticket posted_ = 0;
  Ticket done_ = 0;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace undula
