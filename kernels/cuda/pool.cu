#include "kernels/cuda/pool.cuh"

#include "kernels/cuda/queue.cuh"
#include "kernels/layout.hpp"

namespace undula::cuda {

void* Pool::take(std::size_t bytes, Memory memory) {
  const std::size_t block = memory == Memory::device ? 32 << 20 : 2 << 20;
  if (bytes > block / 4) return nullptr;
  const Kind kind{round_up(bytes, 256), memory};
  const std::lock_guard lock(mutex_);
  if (const auto spare = spare_.extract(kind)) return spare.mapped();
  Rest& rest = rests_[memory];
  if (rest.bytes < kind.first) {
    blocks_.emplace_back(allocate_block(block, memory),
                         [memory](void* data) { release_block(data, memory); });
    rest = {static_cast<char*>(blocks_.back().get()), block};
  }
  void* piece = rest.start;
  rest = {rest.start + kind.first, rest.bytes - kind.first};
  pieces_[piece] = kind;
  return piece;
}

bool Pool::take_back(void* piece) {
  const std::lock_guard lock(mutex_);
  const auto found = pieces_.find(piece);
  if (found != pieces_.end()) spare_.emplace(found->second, piece);
  return found != pieces_.end();
}

}  // namespace undula::cuda
