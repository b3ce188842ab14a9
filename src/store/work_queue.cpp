#include "store/work_queue.hpp"

#include <system_error>
#include <utility>

#include "base/errors.hpp"

namespace undula {

WorkQueue::WorkQueue() {
  try {
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
  } catch (const std::system_error& error) {
    throw EnvironmentError(thread_refusal(error.code().value()));
  }
}

WorkQueue::Ticket WorkQueue::post(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_all();
  return ++posted_;
}

void WorkQueue::wait(Ticket ticket) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return done_ >= ticket || failure_; });
  if (failure_) std::rethrow_exception(failure_);
}

bool WorkQueue::is_busy_with(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  return done_ < ticket && !failure_;
}

void WorkQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!failure_ && changed_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    std::exception_ptr failure;
    try {
      job();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    ++done_;
    changed_.notify_all();
  }
}

}  // namespace undula
