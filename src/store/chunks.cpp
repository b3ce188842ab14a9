#include "store/chunks.hpp"

#include <algorithm>

namespace undula {
namespace {

std::size_t divide_up(std::size_t a, std::size_t b) {
  return (a + b - 1) / b;
}

}  // namespace

Shape chunk_shape(const Shape& shape, std::size_t value_bytes) {
  Shape chunk(shape.size());
  std::size_t bytes = value_bytes;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const std::size_t limit = axis == 0 ? gathered_chunk_bytes : largest_chunk_bytes;
    const std::size_t length = std::max<std::size_t>(shape[axis], 1);
    const std::size_t pieces = divide_up(length, std::max<std::size_t>(limit / bytes, 1));
    chunk[axis] = divide_up(length, pieces);
    bytes *= chunk[axis];
  }
  return chunk;
}

std::size_t chunked_bytes(const Shape& shape, const Shape& chunk, std::size_t value_bytes) {
  std::size_t bytes = value_bytes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    bytes *= divide_up(shape[axis], chunk[axis]) * chunk[axis];
  }
  return bytes;
}

}  // namespace undula
