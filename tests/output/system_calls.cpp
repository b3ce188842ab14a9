#include "tests/output/system_calls.hpp"

#include <sys/types.h>

#include <cerrno>
#include <utility>

namespace undula::testing {
namespace {

SystemCalls::Hook active_hook;
int active_descriptor = -1;
bool tears = false;
bool is_half_written = false;

bool fails(SystemCalls::Call call, int file) {
  active_descriptor = file;
  const int error = active_hook ? active_hook(call) : 0;
  if (error != 0) errno = error;
  return error != 0;
}

}  // namespace

SystemCalls::SystemCalls(Hook hook, bool tear) {
  active_hook = std::move(hook);
  tears = tear;
  is_half_written = false;
}

SystemCalls::~SystemCalls() {
  active_hook = nullptr;
  tears = false;
}

int SystemCalls::descriptor() {
  return active_descriptor;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" {
ssize_t __real_pwrite(int file, const void* bytes, size_t size, off_t address);
int __real_fallocate(int file, int mode, off_t address, off_t size);
int __real_ftruncate(int file, off_t size);

ssize_t __wrap_pwrite(int file, const void* bytes, size_t size, off_t address) {
  if (fails(SystemCalls::write, file)) return -1;
  is_half_written = tears && !is_half_written && size > 1;
  return __real_pwrite(file, bytes, is_half_written ? size / 2 : size, address);
}

int __wrap_fallocate(int file, int mode, off_t address, off_t size) {
  return fails(SystemCalls::allocate, file) ? -1 : __real_fallocate(file, mode, address, size);
}

int __wrap_ftruncate(int file, off_t size) {
  return fails(SystemCalls::truncate, file) ? -1 : __real_ftruncate(file, size);
}

// No test needs the real disk to be waited for.
int __wrap_fsync(int file) {
  return fails(SystemCalls::sync, file) ? -1 : 0;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace undula::testing
