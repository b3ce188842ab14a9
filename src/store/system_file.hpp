// Files of the operating system, with ownership and exceptions: plain, or with a journal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace undula {

template <class Value>
std::span<const std::byte> bytes_of(const Value& value) {
  return std::as_bytes(std::span(&value, 1));
}

/// Every call throws std::system_error if it fails.
class SystemFile {
 public:
  /// `flags` are those of open(2).
  SystemFile(const std::filesystem::path& path, int flags);
  SystemFile(const SystemFile&) = delete;
  SystemFile& operator=(const SystemFile&) = delete;
  ~SystemFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint64_t size() const;
  /// Whether `path` still leads to this file.
  [[nodiscard]] bool is_at(const std::filesystem::path& path) const;

  /// What lies past the end reads as zeros.
  void read(std::uint64_t address, std::span<std::byte> bytes) const;
  template <class Value>
  [[nodiscard]] Value read_value(std::uint64_t address) const {
    Value value{};
    read(address, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
  void write(std::uint64_t address, std::span<const std::byte> bytes) const;
  void resize(std::uint64_t bytes) const;
  /// Claims disk space for the range, if the file system can, and lengthens the file to hold it.
  void allocate(std::uint64_t address, std::uint64_t bytes) const;
  /// Has the system begin to put the range on the disk, so that a later `sync` is short.
  void begin_sync(std::uint64_t address, std::uint64_t bytes) const;
  /// Returns when the disk has all that was written.
  void sync() const;

 private:
  int descriptor_;
};

/// Returns when the disk has the names in the folder of `file`, an absolute path, as they are now.
void sync_folder_of(const std::filesystem::path& file);

/// Changes are held in memory until `commit`. That copies them to a journal at the very end of the
/// file, then makes them, then strikes out the journal. A disk keeps no order among writes, so it
/// is synced before each of the three. So the file is either as a commit left it, or ends in a
/// journal that completes one. system_file.cpp gives the journal's format, which the Python
/// package reads too. Every call throws std::system_error if it fails.
class JournaledFile {
 public:
  struct Patch {
    std::uint64_t address = 0;
    std::vector<std::byte> bytes;
  };

  /// `flags` are those of open(2). Completes a commit that was cut short.
  JournaledFile(const std::filesystem::path& path, int flags);

  /// The file itself, in which space can be reserved.
  [[nodiscard]] const SystemFile& disk() const { return disk_; }

  /// What it reads includes the changes that are held.
  void read(std::uint64_t address, std::span<std::byte> bytes) const;
  void hold(std::uint64_t address, std::span<const std::byte> bytes);
  /// Writes at once, which is safe only where no committed contents lie.
  void write_through(std::uint64_t address, std::span<const std::byte> bytes);
  [[nodiscard]] bool has_changes() const { return !held_.empty(); }

  /// The contents reach to `old_end` before the commit, and to `new_end` after it.
  void commit(std::uint64_t old_end, std::uint64_t new_end);

 private:
  void update_held(std::uint64_t address, std::span<const std::byte> bytes);
  void apply(std::span<const Patch> patches) const;

  SystemFile disk_;
  std::vector<Patch> held_;  ///< They agree wherever they overlap, so their order is free.
};

}  // namespace undula
