// A file of the operating system, with ownership and exceptions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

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

}  // namespace undula
