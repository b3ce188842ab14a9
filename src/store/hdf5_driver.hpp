// The driver through which HDF5 writes a result, so that a flush is all or nothing.
#pragma once

#include <hdf5.h>

#include <cstdint>
#include <filesystem>
#include <span>

#include "store/journaled_file.hpp"

namespace undula::hdf5 {

/// The values of datasets go straight to the disk, where nothing leads to them yet. Metadata waits
/// for `commit`, in whatever order and at whatever time HDF5 writes it, and is lost without one.
/// So HDF5 never meets a failure in writing metadata, from which it could not recover.
class Driver {
 public:
  /// `flags` are those of open(2).
  Driver(const std::filesystem::path& path, int flags);

  /// Has the file that is opened with these access properties go through this driver.
  void serve(hid_t access);

  [[nodiscard]] const SystemFile& disk() const { return file_.disk(); }
  /// The address at the end of the space that HDF5 has allotted.
  [[nodiscard]] std::uint64_t end() const { return end_; }

  /// Until the next commit the file may shrink, and no values are written: HDF5 would clear the
  /// rows that it cuts off while the file still shows them.
  void begin_cutting() { is_cutting_ = true; }
  /// HDF5 must have been flushed.
  void commit();

  // HDF5 calls these.
  void set_end(std::uint64_t end);
  void read(std::uint64_t address, std::span<std::byte> bytes) const { file_.read(address, bytes); }
  void write(H5FD_mem_t type, std::uint64_t address, std::span<const std::byte> bytes);

 private:
  JournaledFile file_;
  std::uint64_t committed_end_ = 0;
  std::uint64_t end_ = 0;
  bool is_cutting_ = false;
};

}  // namespace undula::hdf5
