#include "store/result_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

namespace undula {

ResultLock::ResultLock(std::filesystem::path lock_file) : path_(std::move(lock_file)) {
  // A run that was just killed, or a reader that mends the file, lets go in a moment.
  constexpr int attempts = 25;
  for (int attempt = 1; !try_lock(); ++attempt) {
    if (attempt == attempts) throw std::system_error(EWOULDBLOCK, std::generic_category());
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

ResultLock::~ResultLock() {
  unlink(path_.c_str());  // While it is still locked.
}

bool ResultLock::try_lock() {
  // Another user's run may have left the file, and reading is enough to lock it.
  const bool is_foreign = access(path_.c_str(), W_OK) != 0 && errno == EACCES;
  const SystemFile& file =
      file_.emplace(path_, (is_foreign ? O_RDONLY : O_RDWR) | O_CREAT | O_NOFOLLOW);
  // Any other failure means a file system without locks, which is no reason not to run.
  if (flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  return file.is_at(path_);  // Its last holder may have removed it since it was opened.
}

}  // namespace undula
