// The running sums across the zones of one axis, which turn phi's shortfall into its rate.
//
// Where a zone crosses a seam, the sum passes from rank to rank, outwards. It is then added up in
// the same order as on one.
#pragma once

#include <vector>

#include "grid/grid.hpp"
#include "kernels/buffer.hpp"
#include "kernels/surface/zones.hpp"

namespace undula {

class ZoneSums {
 public:
  ZoneSums() = default;
  ZoneSums(Executor& executor, const Grid& grid) : executor_(&executor), grid_(grid) {}

  /// Adds a zone along a side, of which this rank has a part.
  void add(int side, const Region& strip);
  void set_openings(const double* openings) { kernel_.openings = openings; }

  /// `rate` has a value for each node of the whole axis.
  void integrate(const double* rate, double* phi);

 private:
  struct Handover {
    int rank;
    Buffer<double> values;

    [[nodiscard]] std::span<std::byte> bytes() const {
      return std::as_writable_bytes(std::span(values.data(), values.size()));
    }
  };

  Executor* executor_ = nullptr;
  Grid grid_;
  int zones_ = 0;
  int first_node_ = 0;
  IntegrateAcrossZones kernel_{};
  std::vector<Handover> taken_;
  std::vector<Handover> handed_on_;
};

}  // namespace undula
