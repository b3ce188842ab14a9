#include "store/hdf5.hpp"

#include <fcntl.h>

#include <csignal>
#include <cstdlib>
#include <string_view>
#include <system_error>

#include "base/memory_limit.hpp"
#include "store/hdf5_driver.hpp"

namespace undula::hdf5 {
namespace {

/// Disk space kept in hand for the metadata and the journal of the next flush.
constexpr std::size_t metadata_margin = std::size_t{256} * 1024;

herr_t keep_innermost(unsigned depth, const H5E_error2_t* error, void* description) {
  if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(description) = error->desc;
  return 0;
}

void prepare_library() {
  // At exit HDF5 would try again to close a file that failed to close, and crash.
  [[maybe_unused]] static const herr_t once = H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then like a full disk.
}

Handle access_properties(Driver& driver) {
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  driver.serve(access);
  // The classic superblock has no "open for writing" mark to turn readers away after a kill.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_V18));
  // With no chunk cache, a row is written by itself, and those before it are left alone.
  check(H5Pset_cache(access, 0, 0, 0, 1));
  return access;
}

}  // namespace

void throw_last_error() {
  std::string cause = "HDF5 gave no reason";
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);
  // A failed system call is described at length, with addresses; its error number says it all.
  constexpr std::string_view marker = "errno = ";
  if (const auto at = cause.rfind(marker); at != std::string::npos) {
    cause = std::generic_category().message(std::atoi(&cause[at + marker.size()]));
  }
  throw Error(cause);
}

Handle dataspace(std::span<const hsize_t> shape) {
  return Handle(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
}

Handle string_type() {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, H5T_VARIABLE));
  check(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

Handle creation_properties(hid_t property_class) {
  constexpr unsigned ordered = H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED;
  Handle properties(H5Pcreate(property_class));
  if (property_class != H5P_DATASET_CREATE) check(H5Pset_link_creation_order(properties, ordered));
  check(H5Pset_attr_creation_order(properties, ordered));
  check(H5Pset_obj_track_times(properties, false));
  return properties;
}

File::File(const std::filesystem::path& path, Mode mode) {
  require_headroom(mode == create ? starting_headroom : library_headroom);
  prepare_library();
  driver_ = std::make_unique<Driver>(path, mode == create ? O_RDWR | O_CREAT | O_EXCL : O_RDWR);
  const Handle access = access_properties(*driver_);
  handle_ = Handle(mode == reopen ? H5Fopen(path.c_str(), H5F_ACC_RDWR, access)
                                  : H5Fcreate(path.c_str(), H5F_ACC_EXCL,
                                              creation_properties(H5P_FILE_CREATE), access));
}

File::~File() = default;

void File::reserve(std::size_t bytes) {
  require_headroom();
  try {
    driver_->disk().allocate(driver_->end(), bytes + metadata_margin);
  } catch (const std::system_error&) {
    flush();
    throw;
  }
}

void File::begin_cutting() {
  driver_->begin_cutting();
}

void File::flush() {
  check(H5Fflush(handle_, H5F_SCOPE_LOCAL));
  driver_->commit();
}

void File::close() {
  flush();
  driver_->disk().resize(driver_->end());
  check(H5Fclose(handle_.release()));
}

}  // namespace undula::hdf5
