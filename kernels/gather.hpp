// Brings a rectangle of nodes from the ranks that own them to the first rank.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "kernels/executor.hpp"

namespace undula {

/// One rank's values on the device, row by row.
struct OwnValues {
  const void* first;
  std::size_t pitch;  ///< Values from one row to the next.
  std::size_t value_bytes;
};

/// Collects each rank's own values of `region` in the first rank's `whole`, row by row. The other
/// ranks do not use `whole`.
void gather(Executor& executor, const Region& region, const OwnValues& own, void* whole);

/// Gathers `region` from a field that has the region's layout.
inline void gather_field(Executor& executor, const Region& region, const double* field,
                         std::span<double> whole) {
  const Layout& layout = region.layout;
  const Region own = region.own();
  const std::size_t pitch = std::max(layout.row, layout.x.count());
  gather(executor, region, {field + layout.offset(own.i0, own.j0), pitch, sizeof(double)},
         whole.data());
}

}  // namespace undula
