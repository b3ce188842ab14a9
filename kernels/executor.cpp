#include "kernels/executor.hpp"

#include <algorithm>
#include <vector>

namespace undula {
namespace {

/// Width in nodes of a part's rim. Nodes inside the rim read no halo, on their level or the next.
constexpr int rim_rows = max_halo;
constexpr int rim_columns = max_lanes;

/// The number of nodes whose work lasts about as long as an exchange's messages take. With fewer,
/// the launches on the rim cost more time than is hidden.
int nodes_to_hide_an_exchange(const Device& device) {
  return device.backend == Backend::cuda ? 1000000 : 4000 * device.threads;
}

bool is_whole_part(const Region& region) {
  const Region part{region.layout};
  return region.i0 == part.i0 && region.i1 == part.i1 && region.j0 == part.j0 &&
         region.j1 == part.j1;
}

/// Widens a region to whole GPU packs. The halo cells that this computes are replaced later.
Region in_whole_lanes(Region region) {
  region.i0 -= region.i0 % max_gpu_lanes;
  region.i1 = std::min(region.layout.x.n, static_cast<int>(round_up(region.i1, max_gpu_lanes)));
  return region;
}

/// Returns a band inside the rim, of about `nodes` nodes: more rows would slow the rim's columns.
Region inside_rim(Region region, int nodes) {
  const int rim = region.layout.y.n > 1 ? rim_rows : 0;
  const int columns = std::max(0, region.i1 - region.i0 - 2 * rim_columns) / max_lanes * max_lanes;
  const int rows = std::clamp(region.j1 - region.j0 - 2 * rim, 0, nodes / std::max(columns, 1) + 1);
  region.i0 += rim_columns;
  region.i1 = region.i0 + columns;
  region.j0 += rim;
  region.j1 = region.j0 + rows;
  return region;
}

std::array<Region, 4> rim_of(const Region& region, const Region& inside) {
  std::array rim{region, inside, inside, region};
  rim[0].j1 = inside.j0;
  rim[1].i1 = std::exchange(rim[1].i0, region.i0);
  rim[2].i0 = std::exchange(rim[2].i1, region.i1);
  rim[3].j0 = inside.j1;
  return rim;
}

/// One rank's part of a gathered region.
struct Tile {
  std::size_t start;  ///< Bytes from the start of the whole.
  std::size_t rows;
  std::size_t bytes;  ///< The length of each row.
};

std::unique_ptr<Queue> queue_for(const Device& device) {
  if (device.batch != nullptr) return device.batch->join();
  return device.backend == Backend::cuda ? cuda::make_queue(device.ranks->is_alone())
                                         : cpu::make_queue(device.threads);
}

}  // namespace

Executor::Executor(const Device& device) : device_(device), queue_(queue_for(device)) {}

void Executor::over_own_part(Region region, bool can_overlap,
                             const std::function<void(const Region&)>& run) {
  if (region.is_empty()) return finish_exchange();
  region.halo = 0;
  const bool is_whole = is_whole_part(region);
  if (is_whole) region = in_whole_lanes(region);
  const int nodes = nodes_to_hide_an_exchange(device_);
  const Region inside = inside_rim(region, nodes);
  if (!rest_of_exchange_ || !can_overlap || !is_whole || inside.count() / inside.layers < nodes) {
    finish_exchange();
    return run(region);
  }
  run(inside);
  finish_exchange();
  for (const Region& side : rim_of(region, inside)) {
    if (!side.is_empty()) run(side);
  }
}

void Executor::share(double* values, int count, void (Ranks::*combine)(std::span<double>)) {
  if (ranks().is_alone()) return;
  std::vector<double> shared(count);
  const Rows all{.bytes = count * sizeof(double)};
  queue_->copy(shared.data(), values, all);
  wait_for_ranks([&] { (ranks().*combine)(shared); });
  queue_->copy(values, shared.data(), all);
}

std::shared_ptr<void> Executor::allocate(std::size_t bytes, Memory memory) {
  void* data = queue_->allocate(std::max<std::size_t>(bytes, 1), memory);
  *memory_used_ += bytes;
  return {data, [queue = queue_, used = memory_used_, bytes, memory](void* dead) {
            queue->release(dead, memory);
            *used -= bytes;
          }};
}

void Executor::launch_timed(const char* name, double bytes, const Work& start) {
  KernelTime& entry = (*profile_)[name];
  entry.seconds += queue_->time(start);
  entry.bytes += bytes;
  ++entry.launches;
}

void gather(Executor& executor, const Region& region, const OwnValues& own, void* whole) {
  Ranks& ranks = region.layout.is_split ? executor.ranks() : Ranks::alone();
  const std::size_t pitch = (region.i1 - region.i0) * own.value_bytes;
  Tile tile{};
  if (const Region part = region.own(); !part.is_empty()) {
    tile = {(part.j0 - region.j0) * pitch + (part.i0 - region.i0) * own.value_bytes,
            static_cast<std::size_t>(part.j1 - part.j0), (part.i1 - part.i0) * own.value_bytes};
  }
  const std::vector<Tile> tiles = ranks.gather(tile);
  const auto download = [&](std::byte* to, std::size_t to_pitch) {
    executor.queue().copy(to, own.first,
                          {tile.bytes, tile.rows, to_pitch, own.pitch * own.value_bytes});
  };
  std::vector<std::byte> message;
  if (!ranks.is_first()) {
    message.resize(tile.rows * tile.bytes);
    download(message.data(), tile.bytes);
    return ranks.send(0, message);
  }

  auto* first = static_cast<std::byte*>(whole);
  download(first + tile.start, pitch);
  for (int rank = 1; rank < ranks.count(); ++rank) {
    const Tile& theirs = tiles[rank];
    message.resize(theirs.rows * theirs.bytes);
    ranks.receive(rank, message);
    for (std::size_t row = 0; row < theirs.rows; ++row) {
      std::copy_n(&message[row * theirs.bytes], theirs.bytes, first + theirs.start + row * pitch);
    }
  }
}

}  // namespace undula
