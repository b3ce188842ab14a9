// HDF5's format of version 1.8 has checksums on all its metadata, but only a Fletcher sum for
// values, which a block of zeros passes. So each dataset has a CRC-32 of its own.
#include "store/checkpoint_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <system_error>

#include "base/memory_limit.hpp"
#include "store/hdf5.hpp"
#include "store/hdf5_mutex.hpp"
#include "store/result.hpp"
#include "store/system_file.hpp"

namespace undula {
namespace {

namespace fs = std::filesystem;
using hdf5::check;
using hdf5::Handle;

static_assert(std::endian::native == std::endian::little, "checksums are of the bytes as stored");

/// Disk space kept in hand, so that the file can always be closed.
constexpr std::size_t metadata_margin = std::size_t{64} * 1024;

fs::path draft_path(const Destination& result) {
  return result.companion("checkpoint.part");
}

std::unique_lock<std::mutex> lock_library() {
  std::unique_lock lock(hdf5_mutex);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // Each thread has its own setting.
  return lock;
}

Handle access_properties() {
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  check(H5Pset_fapl_sec2(access));
  check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
  check(H5Pset_file_locking(access, false, true));  // The result's lock covers it.
  return access;
}

hid_t type_of(const ArrayForm& form) {
  if (form.value_bytes == sizeof(char)) return H5T_STD_U8LE;
  return form.value_bytes == sizeof(float) ? H5T_IEEE_F32LE : H5T_IEEE_F64LE;
}

Handle space_of(const ArrayForm& form) {
  return hdf5::dataspace(std::vector<hsize_t>(form.shape.begin(), form.shape.end()));
}

Handle one_plane_of(const ArrayForm& form, std::size_t plane) {
  Handle space = space_of(form);
  if (form.shape.size() <= 2) return space;
  std::vector<hsize_t> start(form.shape.size());
  std::vector<hsize_t> count(form.shape.begin(), form.shape.end());
  for (std::size_t axis = form.shape.size() - 2; axis-- > 0; plane /= form.shape[axis]) {
    start[axis] = plane % form.shape[axis];
    count[axis] = 1;
  }
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
  return space;
}

/// Hands `move` a buffer and the two dataspaces for each plane, and returns the CRC-32 of what it
/// left in the buffer.
template <class Move>
std::uint32_t move_planes(const ArrayForm& form, const Move& move) {
  std::vector<std::byte> bytes(form.plane_bytes());
  uLong sum = 0;
  for (std::size_t plane = 0; plane < form.planes() && !bytes.empty(); ++plane) {
    // HDF5 copies value by value unless both sides have the same shape.
    ArrayForm in_memory = form;
    for (std::size_t axis = 0; axis + 2 < form.shape.size(); ++axis) in_memory.shape[axis] = 1;
    move(plane, std::span(bytes), space_of(in_memory), one_plane_of(form, plane));
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  }
  return static_cast<std::uint32_t>(sum);
}

void set_attribute(hid_t object, const char* name, std::uint32_t value) {
  const Handle attribute(
      H5Acreate2(object, name, H5T_STD_U32LE, space_of({}), H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, H5T_NATIVE_UINT32, &value));
}

std::uint32_t attribute_of(hid_t object, const char* name) {
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
    throw hdf5::Error(fmt::format("{} is not one number", name));
  }
  std::uint32_t value = 0;
  check(H5Aread(attribute, H5T_NATIVE_UINT32, &value));
  return value;
}

/// Without the times of their making, equal states give equal files.
Handle timeless(hid_t property_class) {
  Handle properties(H5Pcreate(property_class));
  check(H5Pset_obj_track_times(properties, false));
  return properties;
}

class Draft final : public StateWriter {
 public:
  explicit Draft(const fs::path& path)
      : disk_(path, O_RDWR | O_CREAT | O_EXCL),
        file_(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(H5P_FILE_CREATE),
                        access_properties())) {
    set_attribute(file_, "format_version", checkpoint_version);
    write_text("undula_version", std::string(program_version()));
  }

  void write(const std::string& name, const ArrayForm& form, const PlaneVisitor& fill) override {
    // HDF5 cannot undo a write that fails half way, so a full disk has to be met here.
    disk_.allocate(size(), form.planes() * form.plane_bytes() + metadata_margin);
    add_groups_of(name);
    const Handle dataset(H5Dcreate2(file_, name.c_str(), type_of(form), space_of(form), H5P_DEFAULT,
                                    timeless(H5P_DATASET_CREATE), H5P_DEFAULT));
    const auto store = [&](std::size_t plane, std::span<std::byte> bytes, hid_t from, hid_t to) {
      fill(plane, bytes);
      check(H5Dwrite(dataset, type_of(form), from, to, H5P_DEFAULT, bytes.data()));
    };
    set_attribute(dataset, "crc32", move_planes(form, store));
  }

  /// Returns when the disk has it all.
  void close() {
    check(H5Fflush(file_, H5F_SCOPE_LOCAL));
    const hsize_t bytes = size();
    check(H5Fclose(file_.release()));
    disk_.resize(std::min<std::uint64_t>(bytes, disk_.size()));
    disk_.sync();
  }

 private:
  void add_groups_of(const std::string& name) {
    for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
      const std::string path = name.substr(0, end);
      if (check(H5Lexists(file_, path.c_str(), H5P_DEFAULT)) > 0) continue;
      const Handle group(
          H5Gcreate2(file_, path.c_str(), H5P_DEFAULT, timeless(H5P_GROUP_CREATE), H5P_DEFAULT));
    }
  }

  [[nodiscard]] hsize_t size() const {
    hsize_t bytes = 0;
    check(H5Fget_filesize(file_, &bytes));
    return bytes;
  }

  SystemFile disk_;
  Handle file_;
};

class Checkpoint final : public StateReader {
 public:
  explicit Checkpoint(fs::path path) : path_(std::move(path)) {
    std::uint32_t version = 0;
    guarded([&] {
      Handle file(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, access_properties()));
      version = attribute_of(file, "format_version");
      if (version <= checkpoint_version) file_ = std::move(file);
    });
    if (version <= checkpoint_version) return;
    throw InputError(fmt::format(
        "{} is a checkpoint of format version {}, and this program knows only {}. Resume it with a "
        "later Undula",
        path_.string(), version, checkpoint_version));
  }

  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint() override {
    const auto lock = lock_library();
    file_ = {};
  }

  [[nodiscard]] std::optional<ArrayForm> form_of(const std::string& name) const override {
    std::optional<ArrayForm> form;
    guarded([&] {
      if (exists(name)) form = stored_form(Handle(H5Dopen2(file_, name.c_str(), H5P_DEFAULT)));
    });
    return form;
  }

  void read(const std::string& name, const ArrayForm& form,
            const PlaneVisitor& take) const override {
    guarded([&] {
      if (!exists(name)) throw hdf5::Error(fmt::format("it has no /{}", name));
      const Handle dataset(H5Dopen2(file_, name.c_str(), H5P_DEFAULT));
      if (stored_form(dataset) != form) {
        throw hdf5::Error(fmt::format("/{} has the wrong shape or type", name));
      }
      const auto load = [&](std::size_t plane, std::span<std::byte> bytes, hid_t to, hid_t from) {
        check(H5Dread(dataset, type_of(form), to, from, H5P_DEFAULT, bytes.data()));
        take(plane, bytes);
      };
      if (move_planes(form, load) != attribute_of(dataset, "crc32")) {
        throw hdf5::Error(fmt::format("/{} does not match its checksum", name));
      }
    });
  }

 private:
  void guarded(const std::function<void()>& work) const {
    const auto lock = lock_library();
    try {
      work();
    } catch (const hdf5::Error& error) {
      throw InputError(
          fmt::format("the checkpoint {} is damaged: {}. Put a good copy in its place, or start "
                      "again with --overwrite",
                      path_.string(), error.what()));
    }
  }

  /// HDF5 takes a missing group on the way for an error.
  [[nodiscard]] bool exists(const std::string& name) const {
    const std::size_t slash = name.rfind('/');
    return (slash == std::string::npos || exists(name.substr(0, slash))) &&
           check(H5Lexists(file_, name.c_str(), H5P_DEFAULT)) > 0;
  }

  static ArrayForm stored_form(hid_t dataset) {
    const Handle space(H5Dget_space(dataset));
    std::vector<hsize_t> shape(check(H5Sget_simple_extent_ndims(space)));
    check(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
    return {{shape.begin(), shape.end()}, H5Tget_size(Handle(H5Dget_type(dataset)))};
  }

  fs::path path_;
  Handle file_;
};

}  // namespace

fs::path checkpoint_path(const Destination& result) {
  constexpr std::size_t longest = 244;  // A file's name has at most 255 bytes.
  std::error_code ignored;
  fs::path file = fs::is_symlink(result.path, ignored) ? result.target() : result.path;
  return file.replace_filename(file.filename().string().substr(0, longest) + ".checkpoint");
}

void write_checkpoint(const Destination& result,
                      const std::function<void(StateWriter&)>& contents) {
  const Destination checkpoint{checkpoint_path(result)};
  const fs::path draft = draft_path(result);
  std::error_code ignored;
  const auto give_up = [&](const std::string& cause) {
    fs::remove(draft, ignored);
    return checkpoint.cannot_write(cause);
  };
  fs::remove(draft, ignored);  // A kill may have left it.
  try {
    require_headroom();
    const auto lock = lock_library();
    Draft file(draft);
    contents(file);
    file.close();
    fs::rename(draft, checkpoint.path);
    sync_folder_of(draft);
  } catch (const hdf5::Error& error) {
    throw give_up(error.what());
  } catch (const std::system_error& error) {
    throw give_up(error.code().message());
  } catch (const std::exception&) {
    fs::remove(draft, ignored);
    throw;
  }
}

std::unique_ptr<StateReader> open_checkpoint(const Destination& result) {
  const fs::path path = checkpoint_path(result);
  if (access(path.c_str(), R_OK) != 0) {
    throw EnvironmentError(
        fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  }
  require_headroom();
  return std::make_unique<Checkpoint>(path);
}

void remove_checkpoint(const Destination& result) {
  std::error_code error;
  fs::remove(draft_path(result), error);
  // If it came back after a power cut, it would pass for the checkpoint of the new result.
  if (fs::remove(checkpoint_path(result), error)) sync_folder_of(result.target());
  if (error) throw Destination{checkpoint_path(result)}.cannot_write(error.message());
}

}  // namespace undula
