// How variables that grow in time are cut into chunks.
#pragma once

#include <cstddef>
#include <vector>

namespace undula {

using Shape = std::vector<std::size_t>;

/// Short rows are gathered into chunks of about this size: one write for each would be slow.
inline constexpr std::size_t gathered_chunk_bytes = std::size_t{128} * 1024;
/// Long rows are split into chunks of at most this size, far below HDF5's limit of 4 GB.
inline constexpr std::size_t largest_chunk_bytes = std::size_t{8} * 1024 * 1024;

/// The chunk for a variable that is expected to reach `shape`, time first. Chunks are of even
/// size, since the file holds the last one along each axis in full.
Shape chunk_shape(const Shape& shape, std::size_t value_bytes);

/// The bytes in the file of the chunks that cover `shape`.
std::size_t chunked_bytes(const Shape& shape, const Shape& chunk, std::size_t value_bytes);

}  // namespace undula
