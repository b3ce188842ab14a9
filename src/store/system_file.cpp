// A journal is a list of patches, each an address, a size and that many bytes. Its trailer is the
// file's last 24 bytes: the list's size, its CRC-32 and "UNDULAJ1". Numbers are 64-bit and
// little-endian. A commit ends by zeroing the trailer. All this relies on a disk that has stored
// what it reports as synced, and that does not tear a sector of 512 bytes.
#include "store/system_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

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

using Bytes = std::vector<std::byte>;
using Patch = JournaledFile::Patch;

static_assert(std::endian::native == std::endian::little);

/// Before the bytes of each patch.
struct Heading {
  std::uint64_t address;
  std::uint64_t size;
};

/// After the patches, and last in the file.
struct Trailer {
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
  std::array<char, 8> mark{};
};

constexpr std::array journal_mark{'U', 'N', 'D', 'U', 'L', 'A', 'J', '1'};

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void append(Bytes& journal, std::span<const std::byte> bytes) {
  const std::size_t start = journal.size();
  journal.resize(start + bytes.size());
  std::ranges::copy(bytes, std::span(journal).subspan(start).begin());
}

Bytes journal_of(std::span<const Patch> patches) {
  Bytes journal;
  for (const Patch& patch : patches) {
    append(journal, bytes_of(Heading{patch.address, patch.bytes.size()}));
    append(journal, patch.bytes);
  }
  append(journal, bytes_of(Trailer{journal.size(), checksum_of(journal), journal_mark}));
  return journal;
}

/// None unless the file ends in a whole journal.
std::vector<Patch> read_journal(const SystemFile& file) {
  if (file.size() < sizeof(Trailer)) return {};
  const std::uint64_t end = file.size() - sizeof(Trailer);
  const auto trailer = file.read_value<Trailer>(end);
  if (trailer.mark != journal_mark || trailer.size > end) return {};
  Bytes journal(trailer.size);
  file.read(end - trailer.size, journal);
  if (checksum_of(journal) != trailer.checksum) return {};

  std::vector<Patch> patches;
  for (std::span<const std::byte> rest = journal; !rest.empty();) {
    Heading heading{};
    if (rest.size() < sizeof heading) return {};
    std::memcpy(&heading, rest.data(), sizeof heading);
    rest = rest.subspan(sizeof heading);
    if (heading.size > rest.size() || heading.address > end - heading.size) return {};
    const auto bytes = rest.first(heading.size);
    patches.push_back({heading.address, Bytes(bytes.begin(), bytes.end())});
    rest = rest.subspan(heading.size);
  }
  return patches;
}

/// Copies what two stretches of the file have in common from one to the other.
void copy_overlap(std::uint64_t from, std::span<const std::byte> source, std::uint64_t to,
                  std::span<std::byte> target) {
  const std::uint64_t first = std::max(from, to);
  const std::uint64_t end = std::min(from + source.size(), to + target.size());
  if (first < end) std::memcpy(&target[first - to], &source[first - from], end - first);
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

JournaledFile::JournaledFile(const std::filesystem::path& path, int flags) : disk_(path, flags) {
  if (const std::vector<Patch> patches = read_journal(disk_); !patches.empty()) apply(patches);
}

void JournaledFile::read(std::uint64_t address, std::span<std::byte> bytes) const {
  disk_.read(address, bytes);
  for (const Patch& patch : held_) copy_overlap(patch.address, patch.bytes, address, bytes);
}

void JournaledFile::hold(std::uint64_t address, std::span<const std::byte> bytes) {
  std::erase_if(held_, [&](const Patch& older) {
    return older.address == address && older.bytes.size() <= bytes.size();
  });
  update_held(address, bytes);
  held_.push_back({address, Bytes(bytes.begin(), bytes.end())});
}

void JournaledFile::write_through(std::uint64_t address, std::span<const std::byte> bytes) {
  update_held(address, bytes);
  disk_.write(address, bytes);
  constexpr std::size_t least_worth_a_transfer = 1 << 16;
  if (bytes.size() >= least_worth_a_transfer) disk_.begin_sync(address, bytes.size());
}

void JournaledFile::update_held(std::uint64_t address, std::span<const std::byte> bytes) {
  for (Patch& older : held_) copy_overlap(address, bytes, older.address, older.bytes);
}

void JournaledFile::commit(std::uint64_t old_end, std::uint64_t new_end) {
  std::vector<Patch> patches;
  for (Patch& patch : std::exchange(held_, {})) {
    if (patch.address >= old_end) {
      disk_.write(patch.address, patch.bytes);  // Nothing leads there yet.
    } else {
      patches.push_back(std::move(patch));
    }
  }
  // For readers that know of no journal: first the start of the file, which says how long it is,
  // then from the back, since things mostly lie after what points to them.
  std::ranges::sort(patches, {}, [](const Patch& patch) {
    return std::pair(patch.address != 0, ~patch.address);
  });
  const Bytes journal = journal_of(patches);
  const std::uint64_t least_size = std::max(old_end, new_end) + journal.size();
  disk_.sync();  // All that the journal leads to.
  disk_.write(std::max(disk_.size(), least_size) - journal.size(), journal);
  apply(patches);
}

void JournaledFile::apply(std::span<const Patch> patches) const {
  disk_.sync();  // The journal, before the first of its changes.
  for (const Patch& patch : patches) disk_.write(patch.address, patch.bytes);
  disk_.sync();  // The last of them, before the journal is given up.
  disk_.write(disk_.size() - sizeof(Trailer), bytes_of(Trailer{}));
}

}  // namespace undula
