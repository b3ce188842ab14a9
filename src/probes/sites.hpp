// The weights with which the flow is read, on the device.
#pragma once

#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/flow/interpolation.hpp"
#include "model/model.hpp"

namespace undula {

/// In metres: x and y along the grid's axes, and z above still water.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// Sites that are out of the water read as NaN.
class SiteList {
 public:
  SiteList(Executor& executor, const Model& model, const std::vector<Position>& positions);

  /// The number of all ranks' sites.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// The numbers of this rank's sites, which alone are on the device.
  [[nodiscard]] const std::vector<std::size_t>& own() const { return own_; }
  [[nodiscard]] const SiteWeights* data() const { return sites_.data(); }
  [[nodiscard]] const double* heights() const { return heights_.data(); }

 private:
  std::size_t count_;
  std::vector<std::size_t> own_;
  Buffer<double> heights_;
  Buffer<FitTerm> terms_;
  Buffer<SiteWeights> sites_;
};

/// The weights that give slopes at those nodes of a patch that lie beside walls.
class PatchSlopes {
 public:
  PatchSlopes(Executor& executor, const Model& model, const Region& patch);

  /// Null without walls.
  [[nodiscard]] SlopeLists view() const {
    return {first_.size() == 0 ? nullptr : first_.data(), terms_.data()};
  }

 private:
  Buffer<int> first_;
  Buffer<SlopeTerm> terms_;
};

}  // namespace undula
