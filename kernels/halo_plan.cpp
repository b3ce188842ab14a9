#include "kernels/halo_plan.hpp"

#include <algorithm>

namespace undula {
namespace {

struct Image {
  int cell;
  int node;
};

/// Lists the cells in and around the taker's part of an axis that repeat the giver's nodes.
std::vector<Image> images_along(const Extent& taker, const Extent& giver, int width) {
  std::vector<Image> images;
  for (int cell = taker.first - width; cell < taker.last + width; ++cell) {
    const int node = taker.source(cell);
    if (giver.owns(node)) images.push_back({cell, node});
  }
  return images;
}

enum class End { giver, taker };

/// Appends the offsets, at one end, of the cells that go from giver to taker, in an order that both
/// ends find. Returns their number.
std::size_t add_cells(std::vector<std::ptrdiff_t>& offsets, End end, const Layout& layout,
                      int width, std::span<const ExtraNode> extras, const Part& giver,
                      const Part& taker) {
  const std::size_t before = offsets.size();
  const std::vector<Image> columns = images_along(taker[0], giver[0], width);
  if (columns.empty()) return 0;
  // A level of one row has no halo rows, and all ranks read that one, whoever owns it.
  const std::vector<Image> rows =
      layout.y.n > 1 ? images_along(taker[1], giver[1], width) : images_along({1}, giver[1], 0);
  std::vector<Image> outer_columns = columns;
  std::erase_if(outer_columns, [&](Image column) { return taker[0].owns(column.cell); });
  for (const Image row : rows) {
    for (const Image column : taker[1].owns(row.cell) ? outer_columns : columns) {
      offsets.push_back(end == End::giver ? layout.offset(column.node, row.node)
                                          : layout.offset(column.cell, row.cell));
    }
  }
  for (const auto [offset, i, j] : extras) {
    const bool is_own = taker[0].owns(i) && taker[1].owns(j);
    if (!is_own && std::ranges::count(columns, i, &Image::node) > 0 &&
        std::ranges::count(rows, j, &Image::node) > 0) {
      offsets.push_back(offset);
    }
  }
  return offsets.size() - before;
}

}  // namespace

HaloPlan::HaloPlan(const Layout& layout, int width, std::span<const ExtraNode> extras,
                   std::span<const Part> parts, int rank) {
  const Part& own = parts[rank];
  kept = add_cells(received, End::taker, layout, width, extras, own, own);
  for (int other = 0; other < std::ssize(parts); ++other) {
    if (other == rank) continue;
    const std::size_t out = add_cells(sent, End::giver, layout, width, extras, own, parts[other]);
    const std::size_t in =
        add_cells(received, End::taker, layout, width, extras, parts[other], own);
    if (out > 0) to.push_back({other, out});
    if (in > 0) from.push_back({other, in});
  }
  add_cells(sent, End::giver, layout, width, extras, own, own);
}

std::vector<CellRun> runs_of(std::span<const std::ptrdiff_t> offsets,
                             std::span<const HaloPlan::Peer> messages, int longest) {
  std::vector<CellRun> runs;
  int before = 0;
  for (const HaloPlan::Peer& message : messages) {
    const auto cells = static_cast<int>(message.cells);
    for (int place = 0; place < cells; ++place) {
      const std::ptrdiff_t offset = offsets[before + place];
      if (place > 0 && runs.back().length < longest &&
          offset == runs.back().offset + runs.back().length) {
        ++runs.back().length;
      } else {
        runs.push_back({offset, 1, place, cells, before});
      }
    }
    before += cells;
  }
  return runs;
}

}  // namespace undula
