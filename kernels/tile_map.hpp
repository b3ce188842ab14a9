// The memory behind `Tiles`.
#pragma once

#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/tiles.hpp"

namespace undula {

class TileMap {
 public:
  /// No tile is idle.
  TileMap() = default;

  /// Tiles start idle unless `is_marked(i, j)` within their reach. Those on the rim of this rank's
  /// part are never idle, since marks cross neither seams nor periodic ends.
  template <class IsMarked>
  TileMap(Executor& executor, const Layout& layout, IsMarked is_marked) {
    const bool is_flume = layout.y.n == 1;
    const int first_column = (layout.x.first >> Tiles::width_bits) - spare;
    const int first_row = (layout.y.first >> Tiles::height_bits) - spare;
    tiles_.pitch = is_flume ? 0 : columns_of(layout);
    tiles_.origin = -first_row * tiles_.pitch - first_column;
    std::vector<unsigned char> states(bytes(layout), Tiles::reached);
    tiles_.states = states.data();
    const Region part{layout};
    const int rim = is_flume ? 0 : Tiles::reach + (1 << Tiles::height_bits);
    constexpr int rim_x = Tiles::reach + (1 << Tiles::width_bits);
    for (int j = part.j0 + rim; j < part.j1 - rim; ++j) {
      for (int i = part.i0 + rim_x; i < part.i1 - rim_x - max_lanes; ++i)
        states[tiles_.index_of(i, j)] = Tiles::idle;
    }
    for (int j = part.j0; j < part.j1; ++j) {
      for (int i = part.i0; i < part.i1; ++i) tiles_.mark(Tiles::Node{i, j}, is_marked(i, j));
    }
    states_ = {executor, states};
    tiles_.states = states_.data();
  }

  static std::size_t bytes(const Layout& layout) {
    const int rows = layout.y.n == 1 ? 1 : (layout.y.count() >> Tiles::height_bits) + 2 * spare + 2;
    return static_cast<std::size_t>(rows) * columns_of(layout);
  }

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }

 private:
  /// The tiles beyond each side, which cover the halo, a row's padding and the reach of a mark.
  static constexpr int spare = 8;

  static int columns_of(const Layout& layout) {
    return (layout.x.count() >> Tiles::width_bits) + 2 * spare + 2;
  }

  Buffer<unsigned char> states_;
  Tiles tiles_;
};

}  // namespace undula
