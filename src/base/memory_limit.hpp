// The memory that a container, a batch system or `ulimit` allows.
#pragma once

#include <cstddef>
#include <filesystem>

namespace undula {

/// Returns the tightest limit, in bytes, of the process's control groups and those above them, or
/// the largest size if there is none. Beyond that limit the process is killed unwarned.
std::size_t memory_limit(const std::filesystem::path& root = "/");

/// Returns the bytes that this process may still map under `ulimit -v` and `ulimit -d`, or the
/// largest size if neither is set. Beyond that an allocation fails.
std::size_t address_space_left();

/// Bytes that HDF5 may take for its own work. It crashes if one of its allocations fails.
inline constexpr std::size_t library_headroom = std::size_t{16} << 20;

/// Bytes that a run must have to spare when it creates its result, to have enough later on.
inline constexpr std::size_t starting_headroom = 3 * library_headroom;

/// Throws std::bad_alloc unless `bytes` could be allocated now.
void require_headroom(std::size_t bytes = library_headroom);

}  // namespace undula
