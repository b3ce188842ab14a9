#include "store/system_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace undula {
namespace {

/// Repeats a call that a signal has cut short.
template <class Call>
auto checked(const Call& call) {
  while (true) {
    if (const auto result = call(); result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

struct stat status_of(int descriptor) {
  struct stat status {};
  checked([&] { return fstat(descriptor, &status); });
  return status;
}

}  // namespace

SystemFile::SystemFile(const std::filesystem::path& path, int flags)
    : descriptor_(checked([&] { return open(path.c_str(), flags | O_CLOEXEC, 0666); })) {}

SystemFile::~SystemFile() {
  close(descriptor_);
}

std::uint64_t SystemFile::size() const {
  return status_of(descriptor_).st_size;
}

bool SystemFile::is_at(const std::filesystem::path& path) const {
  const struct stat own = status_of(descriptor_);
  struct stat named {};
  return stat(path.c_str(), &named) == 0 && named.st_dev == own.st_dev &&
         named.st_ino == own.st_ino;
}

void SystemFile::read(std::uint64_t address, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const auto done = checked([&] {
      return pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(address));
    });
    if (done == 0) break;
    address += done;
    bytes = bytes.subspan(done);
  }
  std::ranges::fill(bytes, std::byte{});
}

void SystemFile::write(std::uint64_t address, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const auto done = checked([&] {
      return pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(address));
    });
    address += done;
    bytes = bytes.subspan(done);
  }
}

void SystemFile::resize(std::uint64_t bytes) const {
  checked([&] { return ftruncate(descriptor_, static_cast<off_t>(bytes)); });
}

void SystemFile::allocate([[maybe_unused]] std::uint64_t address,
                          [[maybe_unused]] std::uint64_t bytes) const {
#ifdef __linux__
  if (fallocate(descriptor_, 0, static_cast<off_t>(address), static_cast<off_t>(bytes)) == 0) {
    return;
  }
  // Any other failure means a file system that cannot reserve, and the write takes its chance.
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) {
    throw std::system_error(errno, std::generic_category());
  }
#endif
}

void SystemFile::begin_sync([[maybe_unused]] std::uint64_t address,
                            [[maybe_unused]] std::uint64_t bytes) const {
#ifdef __linux__
  sync_file_range(descriptor_, static_cast<off_t>(address), static_cast<off_t>(bytes),
                  SYNC_FILE_RANGE_WRITE);  // The sync reports any failure.
#endif
}

void SystemFile::sync() const {
  // EINVAL is the answer of a file system that has nothing to sync.
  checked([&] { return fsync(descriptor_) == 0 || errno == EINVAL ? 0 : -1; });
}

void sync_folder_of(const std::filesystem::path& file) {
  // A folder that may be written but not read cannot be opened to sync it.
  if (access(file.parent_path().c_str(), R_OK) != 0) return;
  SystemFile(file.parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace undula
