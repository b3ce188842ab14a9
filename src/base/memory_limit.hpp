// The memory that a container, a batch system or `ulimit` allows.
#pragma once

#include <cstddef>
#include <filesystem>

namespace undula {

/// The tightest limit of the process's control groups and those above them, in bytes. With none,
/// the largest size there is. Beyond that limit the process is killed unwarned.
std::size_t memory_limit(const std::filesystem::path& root = "/");

/// The bytes that this process may still map under `ulimit -v` and `ulimit -d`, beyond which an
/// allocation fails. With neither limit, the largest size there is.
std::size_t address_space_left();

/// What HDF5 may take for its own work, in bytes. It crashes if one of its allocations fails.
inline constexpr std::size_t library_headroom = std::size_t{16} << 20;

/// What a run must have to spare when it creates its result, so that it still has that later on.
inline constexpr std::size_t starting_headroom = 3 * library_headroom;

/// Throws std::bad_alloc unless so many bytes could be allocated now.
void require_headroom(std::size_t bytes = library_headroom);

}  // namespace undula
