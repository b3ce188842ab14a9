// The profiles and filters of the nodes through whose walls water leaves, as tables for kernels.
#pragma once

#include <map>

#include "kernels/walls/outflow.hpp"
#include "model/model.hpp"
#include "waves/absorber.hpp"

namespace undula {

/// A paddle's wall is a mirror, at the grid's own order.
WaterAtWall water_at_paddle(const Model& model, Side side, double depth);

/// How a node acts on the waves of the peak period.
struct PeakResponse {
  double sent;     ///< The wave that goes out, for each metre of the elevation over its level.
  double reading;  ///< The elevation that it reads at the wall, over the true one.
};

template <class Real>
class WallFilters {
 public:
  WallFilters(const Model& model, const ColumnBasis& basis);

  /// Adds a node. Like nodes share one design.
  void add(const AbsorbingNode& node, double depth);
  /// The node need not have been added.
  PeakResponse response(const AbsorbingNode& node, double depth);

  [[nodiscard]] const std::vector<double>& gains() const { return gains_; }
  [[nodiscard]] const std::vector<WallFilter>& filters() const { return filters_; }
  [[nodiscard]] const std::vector<int>& filter_of() const { return filter_of_; }
  /// Each part of an `Inlet` for each node: of its profile q, or of (sigma q)'.
  [[nodiscard]] std::vector<Real> parts(bool are_lifted) const;

 private:
  struct Design {
    double depth;
    double drain;
    PeakResponse response;
    std::array<std::vector<double>, 2> parts;
  };

  int design_for(const AbsorbingNode& node, double depth);

  const Model& model_;
  const ColumnBasis& basis_;
  AbsorberRequest request_;
  double deepest_;
  std::map<std::array<long, 6>, int> known_;
  std::vector<Design> designs_;
  std::vector<WallFilter> filters_;
  std::vector<int> filter_of_;
  std::vector<double> gains_;
};

}  // namespace undula
