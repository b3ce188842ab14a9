// The checkpoint's format. Every later release must resume version 2, and version 1 too.
//
// The file is HDF5, with the root attribute `format_version`. HDF5's format of version 1.8 has
// checksums on all its metadata, but only a Fletcher sum for values, which a block of zeros passes.
// So each dataset has the attribute `crc32`: zlib's sum of its values, little-endian and in C
// order. Numbers, counts and flags are doubles, and text is UTF-8 bytes. Maps are (y, x), without
// halos, in SI units. Waves, paddles, pressure and uplift follow from the time alone.
//
//   case, undula_version   the resolved case, and the program that wrote the file
//   state/
//     step, time           the steps done, and their time
//     eta, phi             maps of the surface; 0 behind walls, and on dry ground eta is the bed's
//     vortical_x, _y       with shallows, maps of the velocity U on the face after each node
//     stirring             with shallows, a map of the eddies' power
//     starts_to_break      whether the next step must look for breakers
//     damping, rollers     with breakers, their damping and two maps of the rollers' momentum, in
//                          the solver's precision
//     pore_water           with porous mounds: m, q along x and y, and the rate of rising water
//     loads/history        each body's integrals in the last eight states
//     loads/slamming       the front that is passing each pile
//     discharge/           each line's `rate`, and the `volume` that has crossed it
//     paddle_travels       with output.paddles, the integral of each blade's velocity
//     level_behind_walls   a map of the mean level behind absorbing walls
//     filters_behind_walls those walls' filters: z0, the five states' real and imaginary parts, and
//                          eta_b, each at every node beside one. If the list is missing or of
//                          another length, they start at rest on the level above
//     zone_memories_SIDE   the two memories over that side's matched zone, as (2, y, x)
//     surf_means_SIDE      the mean level, then the mean current, along a zone through the surf
//     zone_variance        a map of the mean squared shortfall in zones that absorb a sea
//     lifted               the volume by which the bed has risen, unless that is zero
//     iterations, residual, energy, volume   the state's diagnostics
//   statistics/
//     samples              the states gathered. The maps are there if it is above 0
//     mean, max, min, squares, cubes   of eta; the last two sum powers of its departure
//     rate_mean, rate_squares          the same for eta's rate
//     breaking, dry                    the numbers of states in a breaker, and dry
//     flux_x, flux_y, depth            the sums of the volume flux and of the water's depth
//     eta_tide, eta_tide_tide, eta_eta_tide   with a tide, the sums of those products
//   result/
//     run_id, axes, rows/AXIS   the result's identity, its time axes and their lengths, without an
//                          unscheduled last snapshot
//     owes_kinematics      this state's solve for kinematics failed, and its rows are still due
//     highest_elevation    with summary/, the run's summary so far and its warnings
//   guesses/
//     scheme               2; another number means guesses of another kind
//     psi_0, psi_1, ...    the last solutions, latest first, as (mode, y, x) in the solver's
//                          precision
//     surplus              the latest one's sums for the balance of volume
//     weights, gram_0 to gram_3, first_step   how they are combined, the fits behind that, and the
//                          step since which they are kept
//     accelerated          whether the solver has turned to Anderson acceleration
//     kinematics/          `modes_rate` and `accelerated`, for the solver of accelerations
//
// The maps of the shallows and of zones count as 0 if they are missing. A case with porous mounds
// or loads needs their arrays. Without guesses, as after a failure, a run differs by the solver's
// tolerance. Version 1 has state/mixing_length in place of `damping`. That is ignored, so breakers
// start afresh. It has no sums of the flux, so u_mean and v_mean are NaN if statistics had begun.
#include "store/checkpoint_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <bit>
#include <cerrno>
#include <system_error>

#include "base/memory_limit.hpp"
#include "store/hdf5.hpp"
#include "store/result.hpp"

namespace undula {
namespace {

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

/// Hands `move` each plane's number, its place and a buffer, and returns the CRC-32 of what it left
/// in the buffer.
template <class Move>
std::uint32_t move_planes(const ArrayForm& form, const Move& move) {
  const hdf5::Shape shape(form.shape.begin(), form.shape.end());
  std::vector<std::byte> bytes(form.plane_bytes());
  uLong sum = 0;
  for (std::size_t plane = 0; plane < form.planes() && !bytes.empty(); ++plane) {
    hdf5::Block block{hdf5::Shape(shape.size()), shape};
    std::size_t rest = plane;
    for (auto axis = std::ssize(shape) - 3; axis >= 0; --axis) {
      block.start[axis] = rest % shape[axis];
      block.count[axis] = 1;
      rest /= shape[axis];
    }
    move(plane, block, std::span(bytes));
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  }
  return static_cast<std::uint32_t>(sum);
}

std::uint32_t attribute_of(hid_t object, const char* name) {
  std::uint32_t value = 0;
  if (hdf5::read_attribute(object, name, H5T_NATIVE_UINT32, &value)) return value;
  throw hdf5::Error(fmt::format("{} is not one number", name));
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
    hdf5::set_attribute(file_, "format_version", H5T_NATIVE_UINT32, &checkpoint_version);
    write_text("undula_version", std::string(program_version()));
  }

  void write(const std::string& name, const ArrayForm& form, const PlaneVisitor& fill) override {
    // HDF5 cannot undo a write that fails half way, so a full disk has to be met here.
    disk_.allocate(size(), form.planes() * form.plane_bytes() + metadata_margin);
    add_groups_of(name);
    const Handle space = hdf5::dataspace({form.shape.begin(), form.shape.end()});
    const Handle dataset(H5Dcreate2(file_, name.c_str(), type_of(form), space, H5P_DEFAULT,
                                    timeless(H5P_DATASET_CREATE), H5P_DEFAULT));
    const std::uint32_t sum = move_planes(form, [&](auto plane, const auto& block, auto bytes) {
      fill(plane, bytes);
      hdf5::write_block(dataset, block, type_of(form), bytes.data());
    });
    hdf5::set_attribute(dataset, "crc32", H5T_NATIVE_UINT32, &sum);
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
      if (hdf5::has_member(file_, path)) continue;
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
    guarded([&] {
      Handle file(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, access_properties()));
      if (const auto version = attribute_of(file, "format_version"); version > checkpoint_version) {
        throw InputError(
            fmt::format("{} is a checkpoint of format version {}, and this program knows only {}. "
                        "Resume it with a later Undula",
                        path_.string(), version, checkpoint_version));
      }
      file_ = std::move(file);  // Not sooner: a throw must close it under the lock.
    });
  }

  ~Checkpoint() override {
    const auto lock = lock_library();
    file_ = {};
  }

  [[nodiscard]] std::optional<ArrayForm> form_of(const std::string& name) const override {
    std::optional<ArrayForm> form;
    guarded([&] {
      if (!hdf5::has_member(file_, name)) return;
      const Handle dataset(H5Dopen2(file_, name.c_str(), H5P_DEFAULT));
      const hdf5::Shape shape = hdf5::shape_of(dataset);
      form = ArrayForm{{shape.begin(), shape.end()}, H5Tget_size(Handle(H5Dget_type(dataset)))};
    });
    return form;
  }

  void read(const std::string& name, const ArrayForm& form,
            const PlaneVisitor& take) const override {
    const std::optional<ArrayForm> stored = form_of(name);
    guarded([&] {
      if (!stored) throw hdf5::Error(fmt::format("it has no /{}", name));
      if (stored != form) throw hdf5::Error(fmt::format("/{} has the wrong shape or type", name));
      const Handle dataset(H5Dopen2(file_, name.c_str(), H5P_DEFAULT));
      const std::uint32_t sum = move_planes(form, [&](auto plane, const auto& block, auto bytes) {
        hdf5::read_block(dataset, block, type_of(form), bytes.data());
        take(plane, bytes);
      });
      if (sum != attribute_of(dataset, "crc32")) {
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

  fs::path path_;
  Handle file_;
};

}  // namespace

void write_checkpoint(const Destination& result,
                      const std::function<void(StateWriter&)>& contents) {
  const Destination checkpoint{checkpoint_path(result)};
  const fs::path draft = draft_path(result);
  checkpoint.try_to_write([&] {
    write_and_rename(draft, checkpoint.path, [&] {
      require_headroom();
      const auto lock = lock_library();
      Draft file(draft);
      contents(file);
      file.close();
    });
    sync_folder_of(draft);
  });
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
