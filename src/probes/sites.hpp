// The weights with which the flow is read between the nodes and beside walls.
#pragma once

#include <vector>

#include "grid/column_basis.hpp"
#include "kernels/buffer.hpp"
#include "kernels/column_series.hpp"
#include "kernels/flow/interpolation.hpp"
#include "model/model.hpp"

namespace undula {

/// Whether a point is read by a fit, beside walls or a paddle, which reaches `max_reach` nodes.
bool is_fitted(const Site& site, Point point);

/// Whether this rank reads a point: it owns the node around which the point's weights lie. That is
/// `middle`, unless they are a fit.
bool is_read_here(const Site& site, const Layout& layout, Point point, Graph::Cell middle);

/// The terms of such a fit. There are none in open water, and out of the water they give
/// NaN.
std::vector<FitTerm> terms_at(const Site& site, Point point);

/// Each mode's shape on each of the levels in turn.
std::vector<Tangent> shapes_on_levels(const std::vector<double>& sigmas, const ColumnBasis& basis);

/// Only this rank's sites are on the device.
struct SiteList {
  SiteList(Executor& executor, const Site& site, const std::vector<Gauge>& places);

  std::size_t count;             ///< The number of all ranks' sites.
  std::vector<std::size_t> own;  ///< The numbers of this rank's.
  Buffer<double> heights;
  Buffer<FitTerm> terms;
  Buffer<SiteWeights> weights;
};

/// The weights that give slopes at those nodes of a patch that lie beside walls or paddles.
/// Without those the lists are null.
struct PatchSlopes {
  PatchSlopes(Executor& executor, const Site& site, const Region& patch);

  Buffer<int> first;
  Buffer<SlopeTerm> terms;
  Buffer<PaddleFaces> faces;  ///< One for each node, if there is a paddle.
};

}  // namespace undula
