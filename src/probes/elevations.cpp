#include "probes/elevations.hpp"

#include "probes/sites.hpp"

namespace undula {
namespace {

/// Fills the weights of the `width` nodes around `position`, and returns the first of them. Near an
/// end they lie in the halo.
template <class Weights>
int interpolate(const Axis& axis, double position, int width, Weights& weights) {
  if (axis.n == 1) {
    weights[0] = 1;
    return 0;
  }
  const double place = axis.place_of(position);
  const int first = std::clamp(static_cast<int>(place), 0, axis.intervals() - 1) - (width / 2 - 1);
  std::vector<double> nodes(width);
  for (int n = 0; n < width; ++n) nodes[n] = axis.is_even() ? first + n : axis.node(first + n);
  std::ranges::copy(stencil_weights(nodes, axis.is_even() ? place : position, 0), weights.begin());
  return first;
}

}  // namespace

Elevations::Elevations(Context& context, const WetTest& wet, const std::vector<Point>& points)
    : context_(context), wet_(wet), count_(points.size()) {
  const Site& site = *context.model.site;
  const Grid& grid = site.grid;
  std::vector<Probe> probes;
  std::vector<ProbeTerm> terms;
  for (std::size_t n = 0; n < points.size(); ++n) {
    const Point point = points[n];
    has_fits_ = has_fits_ || is_fitted(site, point);
    Probe open{};
    const int i = interpolate(grid.x, point.x, grid.order, open.along_x);
    const int j = interpolate(grid.y, point.y, grid.order, open.along_y);
    open.corner = context.layout.offset(i, j);
    const int half = grid.order / 2 - 1;
    const Graph::Cell middle{i + half, grid.is_flume() ? 0 : j + half};
    open.within = {grid.x.place_of(point.x) - middle.i,
                   grid.is_flume() ? 0 : grid.y.place_of(point.y) - middle.j};
    if (!is_read_here(site, context.layout, point, middle)) continue;
    Probe fit{.first_term = static_cast<int>(terms.size())};
    for (const auto& [offset, w, smooth] : terms_at(site, point))
      terms.push_back({offset, w.value});
    fit.end_term = static_cast<int>(terms.size());
    probes.push_back(fit.end_term > fit.first_term ? fit : open);
    own_.push_back(n);
  }
  probes_ = {context.executor, probes};
  terms_ = {context.executor, terms};
  values_ = {context.executor, 2 * own_.size(), Memory::shared};
}

void Elevations::launch(const Stage& state) {
  double* eta = state.surface.eta;
  if (has_fits_) context_.executor.exchange<double>({context_.layout, max_reach}, {eta});
  context_.executor.for_each_index(static_cast<int>(probes_.size()),
                                   ReadProbes{probes_.data(), terms_.data(), context_.grid.order,
                                              context_.layout.row, wet_, eta, values_.data()});
}

std::vector<Elevations::Reading> Elevations::collect() const {
  std::vector<double> all(2 * count_);
  for (std::size_t n = 0; n < own_.size(); ++n)
    std::copy_n(values_.data() + 2 * n, 2, &all[2 * own_[n]]);
  context_.executor.ranks().merge(all);
  std::vector<Reading> readings(count_);
  for (std::size_t n = 0; n < count_; ++n) readings[n] = {all[2 * n], all[2 * n + 1]};
  return readings;
}

}  // namespace undula
