#include "probes/sites.hpp"

#include <limits>

#include "grid/discretisation.hpp"
#include "walls/lists.hpp"
#include "walls/sites.hpp"

namespace undula {
namespace {

/// The terms of a fit beside walls. There are none in open water.
std::vector<FitTerm> terms_at(const Model& model, Point point) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const Footing footing = footing_of(model.site->walls.get(), point);
  if (footing == Footing::open) return {};
  if (footing == Footing::dry) return {{0, {nan, nan, nan, nan, nan, nan}}};
  const Places places(*model.site->walls, model.site->grid, max_reach);
  std::vector<FitTerm> terms;
  for (const auto& [id, w] : fit_beside_walls(*model.site->walls, point).terms) {
    terms.push_back({places.of(id).offset, {w[0], w[1], w[2], w[3], w[4], w[5]}});
  }
  return terms;
}

/// The node around which a site's weights lie, whose owner reads it.
Graph::Cell middle_of(const Model& model, Point point, const SiteWeights& site) {
  if (footing_of(model.site->walls.get(), point) == Footing::fitted) {
    return model.site->walls->graph().cell(model.site->walls->anchor(point).value().id);
  }
  return {site.x.first + site.x.width / 2, site.y.first + site.y.width / 2};
}

}  // namespace

SiteList::SiteList(Executor& executor, const Model& model, const std::vector<Position>& positions)
    : count_(positions.size()) {
  const Grid& grid = model.site->grid;
  const Layout layout = layout_of(grid);
  std::vector<SiteWeights> sites;
  std::vector<FitTerm> terms;
  std::vector<double> heights;
  for (std::size_t n = 0; n < count_; ++n) {
    const Position& at = positions[n];
    SiteWeights site{weights_around(grid.x, at.x, grid.order),
                     weights_around(grid.y, at.y, grid.order), layout.row};
    const auto [i, j] = middle_of(model, {at.x, at.y}, site);
    if (!layout.owns(i, j)) continue;
    const std::vector<FitTerm> fit = terms_at(model, {at.x, at.y});
    terms.insert(terms.end(), fit.begin(), fit.end());
    site.term_count = static_cast<int>(fit.size());
    site.x.first -= layout.x.first;
    site.y.first -= layout.y.first;
    sites.push_back(site);
    heights.push_back(at.z);
    own_.push_back(n);
  }
  terms_ = Buffer<FitTerm>(executor, terms);
  const FitTerm* next = terms_.data();
  for (SiteWeights& site : sites) {
    site.terms = next;
    next += site.term_count;
  }
  sites_ = Buffer<SiteWeights>(executor, sites);
  heights_ = Buffer<double>(executor, heights);
}

PatchSlopes::PatchSlopes(Executor& executor, const Model& model, const Region& patch) {
  if (!model.site->walls) return;
  const Grid& grid = model.site->grid;
  std::vector<int> first{0};
  std::vector<SlopeTerm> terms;
  for (int j = patch.j0; j < patch.j1; ++j) {
    for (int i = patch.i0; i < patch.i1; ++i) {
      if (model.site->is_wet(grid.index(i, j)) && needs_fit(*model.site->walls, i, j)) {
        for (const FitTerm& term : terms_at(model, {grid.x.node(i), grid.y.node(j)})) {
          terms.push_back({term.offset, term.weights.x, term.weights.y});
        }
      }
      first.push_back(static_cast<int>(terms.size()));
    }
  }
  first_ = Buffer<int>(executor, first);
  terms_ = Buffer<SlopeTerm>(executor, terms);
}

}  // namespace undula
