#include "surface/gauges.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

#include "grid/discretisation.hpp"
#include "walls/lists.hpp"
#include "walls/sites.hpp"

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
  const double place = (position - axis.lower) / axis.spacing();
  const int first = std::clamp(static_cast<int>(place), 0, axis.intervals() - 1) - (width / 2 - 1);
  std::vector<double> nodes(width);
  std::iota(nodes.begin(), nodes.end(), first);
  std::ranges::copy(stencil_weights(nodes, place, 0), weights.begin());
  return first;
}

/// None if another rank reads it.
std::optional<Probe> open_probe(const Grid& grid, Point point) {
  const Layout layout = layout_of(grid);
  Probe probe{};
  const int i = interpolate(grid.x, point.x, grid.order, probe.along_x);
  const int j = interpolate(grid.y, point.y, grid.order, probe.along_y);
  const int to_middle = grid.order / 2 - 1;
  if (!layout.owns(i + to_middle, grid.is_flume() ? 0 : j + to_middle)) return {};
  probe.corner = layout.offset(i, j);
  return probe;
}

std::optional<Probe> fitted_probe(const Model& model, Point point, std::vector<ProbeTerm>& terms) {
  const Places places(*model.site->walls, model.site->grid, max_reach);
  const Stencil<6> fit = fit_beside_walls(*model.site->walls, point);
  if (!places.owns(fit.id)) return {};
  Probe probe{.first_term = static_cast<int>(terms.size())};
  for (const auto& [id, weights] : fit.terms) terms.push_back({places.of(id).offset, weights[0]});
  probe.end_term = static_cast<int>(terms.size());
  return probe;
}

std::optional<Probe> dry_probe(const Grid& grid, std::vector<ProbeTerm>& terms) {
  if (grid.rank != 0) return {};
  terms.push_back({0, std::numeric_limits<double>::quiet_NaN()});
  const auto end = static_cast<int>(terms.size());
  return Probe{.first_term = end - 1, .end_term = end};
}

}  // namespace

Gauges::Gauges(Executor& executor, const Model& model, const std::vector<Point>& points)
    : executor_(executor),
      order_(model.site->grid.order),
      layout_(layout_of(model.site->grid)),
      count_(points.size()) {
  std::vector<Probe> probes;
  std::vector<ProbeTerm> terms;
  for (std::size_t n = 0; n < count_; ++n) {
    const Footing footing = footing_of(model.site->walls.get(), points[n]);
    has_fits_ = has_fits_ || footing == Footing::fitted;
    const std::optional<Probe> probe =
        footing == Footing::open  ? open_probe(model.site->grid, points[n])
        : footing == Footing::dry ? dry_probe(model.site->grid, terms)
                                  : fitted_probe(model, points[n], terms);
    if (!probe) continue;
    probes.push_back(*probe);
    own_.push_back(n);
  }
  probes_ = Buffer<Probe>(executor, probes);
  terms_ = Buffer<ProbeTerm>(executor, terms);
  values_ = Buffer<double>(executor, own_.size(), Memory::shared);
}

void Gauges::read(double* eta) {
  if (has_fits_) executor_.exchange<double>({layout_, max_reach}, {eta});
  executor_.for_each_index(
      static_cast<int>(probes_.size()),
      ReadProbes{probes_.data(), terms_.data(), order_, layout_.row, eta, values_.data()});
}

void Gauges::collect(std::vector<double>& values) const {
  values.assign(count_, 0);
  for (std::size_t n = 0; n < own_.size(); ++n) values[own_[n]] = values_.data()[n];
  executor_.ranks().merge(values);
}

}  // namespace undula
