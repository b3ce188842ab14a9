// Brings a rectangle of nodes from the ranks that own them to the first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "kernels/executor.hpp"

namespace undula {

/// One rank's values on the device, row by row.
struct OwnValues {
  const void* first;
  std::size_t pitch;  ///< In values.
  std::size_t value_bytes;
};

/// Each rank brings the values at the nodes of `region` that it owns. On the first, `whole` takes
/// them all, row by row; on the others it is not used.
void gather(Executor& executor, const Region& region, const OwnValues& own, void* whole);

/// The same from a field with the region's layout.
inline void gather_field(Executor& executor, const Region& region, const double* field,
                         std::span<double> whole) {
  const Layout& layout = region.layout;
  const Region own = region.own();
  const std::size_t pitch = std::max(layout.row, layout.x.count());
  gather(executor, region, {field + layout.offset(own.i0, own.j0), pitch, sizeof(double)},
         whole.data());
}

}  // namespace undula
