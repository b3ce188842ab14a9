#include "kernels/gather.hpp"

#include <algorithm>
#include <vector>

namespace undula {
namespace {

/// One rank's part of the gathered region, in rows and in bytes along them.
struct Tile {
  std::size_t first_row;
  std::size_t rows;
  std::size_t first_byte;
  std::size_t bytes;
};

Tile own_tile(const Region& region, std::size_t value_bytes) {
  const Region own = region.own();
  if (own.is_empty()) return {};
  return {static_cast<std::size_t>(own.j0 - region.j0), static_cast<std::size_t>(own.j1 - own.j0),
          (own.i0 - region.i0) * value_bytes, (own.i1 - own.i0) * value_bytes};
}

}  // namespace

void gather(Executor& executor, const Region& region, const OwnValues& own, void* whole) {
  Ranks& ranks = region.layout.is_split ? executor.ranks() : Ranks::alone();
  const Tile tile = own_tile(region, own.value_bytes);
  const std::vector<Tile> tiles = ranks.gather(tile);
  const auto download = [&](std::byte* to, std::size_t pitch) {
    executor.queue().copy(to, own.first,
                          {tile.bytes, tile.rows, pitch, own.pitch * own.value_bytes});
  };
  std::vector<std::byte> message;
  if (!ranks.is_first()) {
    message.resize(tile.rows * tile.bytes);
    download(message.data(), tile.bytes);
    return ranks.send(0, message);
  }

  const std::size_t pitch = (region.i1 - region.i0) * own.value_bytes;
  const auto start_of = [&](const Tile& of, std::size_t row) {
    return static_cast<std::byte*>(whole) + (of.first_row + row) * pitch + of.first_byte;
  };
  download(start_of(tile, 0), pitch);
  for (int rank = 1; rank < ranks.count(); ++rank) {
    const Tile& theirs = tiles[rank];
    message.resize(theirs.rows * theirs.bytes);
    ranks.receive(rank, message);
    for (std::size_t row = 0; row < theirs.rows; ++row) {
      std::copy_n(&message[row * theirs.bytes], theirs.bytes, start_of(theirs, row));
    }
  }
}

}  // namespace undula
