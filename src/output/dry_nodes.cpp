#include "output/dry_nodes.hpp"

#include <algorithm>
#include <limits>

namespace undula {

DryNodes::DryNodes(const Model& model, const Patch& patch) : columns_(patch.columns()) {
  if (!model.site->walls) return;
  std::size_t column = 0;
  for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
    for (int i = patch.i0; i < patch.i0 + patch.nx; ++i, ++column) {
      if (model.site->is_wet(model.site->grid.index(i, j))) continue;
      const bool goes_on = !runs_.empty() && runs_.back().first + runs_.back().count == column;
      if (!goes_on) runs_.push_back({column, 0});
      ++runs_.back().count;
    }
  }
}

void DryNodes::blank(std::span<double> maps) const {
  if (runs_.empty()) return;
  for (std::size_t start = 0; start < maps.size(); start += columns_) {
    for (const auto& [first, count] : runs_) {
      std::ranges::fill(maps.subspan(start + first, count),
                        std::numeric_limits<double>::quiet_NaN());
    }
  }
}

}  // namespace undula
