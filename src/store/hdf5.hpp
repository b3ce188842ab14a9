// HDF5's C API with ownership and exceptions.
#pragma once

#include <hdf5.h>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace undula::hdf5 {

/// Holds the cause alone, such as "No space left on device".
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws Error, with the innermost cause on HDF5's error stack.
[[noreturn]] void throw_last_error();

/// Passes on what a call returned, unless it is the negative value that tells of a failure.
template <typename Result>
Result check(Result result) {
  if (result < 0) throw_last_error();
  return result;
}

/// Owns an identifier of any kind.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(check(id)) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  hid_t id_ = H5I_INVALID_HID;
};

Handle dataspace(std::span<const hsize_t> shape);

/// The type of UTF-8 strings of any length.
Handle string_type();

/// Creation properties of a file, group or dataset, set as netCDF sets them.
Handle creation_properties(hid_t property_class);

class Driver;

/// A file that changes only in `flush` and `close`, and there all at once. If the program dies or
/// the object is destroyed, it is as it was at the last flush. Besides Error, its calls throw
/// std::system_error, and std::bad_alloc before HDF5 could run out of memory.
class File {
 public:
  enum Mode { create, reopen };

  /// `create` fails if the file exists, and `reopen` completes a flush that was cut short.
  File(const std::filesystem::path& path, Mode mode);
  ~File();

  operator hid_t() const { return handle_; }

  /// Claims disk space ahead of a write, when the file is fit to be flushed. If there is none, what
  /// has been written is flushed before the throw: after a write that failed half way it cannot be.
  void reserve(std::size_t bytes);
  /// To be called before anything is shortened or deleted. No dataset may be written until the next
  /// flush.
  void begin_cutting();
  /// Returns when the disk has it all.
  void flush();
  /// Every group and dataset must have been closed.
  void close();

 private:
  std::unique_ptr<Driver> driver_;
  Handle handle_;
};

}  // namespace undula::hdf5
