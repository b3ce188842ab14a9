#pragma once

#include "kernels/surface/free_surface.hpp"
#include "kernels/walls/links.hpp"

namespace undula {

/// Adds the second term of the filter (W3), which takes over within three cells of a wall. It is
/// given as links, with the weights of another node's value less this one's.
template <class Real>
struct FilterBesideWalls {
  static constexpr const char* name = "filter, beside walls";
  LinkLists<Real> lists;
  const double* per_share;
  const double* eta;  ///< The elevation before the filter.
  SurfaceFields filtered;
  int halo;

  UNDULA_INLINE void operator()(int index) const {
    const LinkCursor<Real> at(lists, index, halo);
    SurfaceRates<double> change{};
    at.for_each_link([&](const auto& other) {
      change.eta += other.weight * (other.load(eta) - at.load(eta));
      change.phi += other.weight * other.step;
    });
    const double scale = at.load(per_share);
    at.store_with_halo(filtered.eta, at.load(filtered.eta) + scale * change.eta);
    at.store_with_halo(filtered.phi, at.load(filtered.phi) + scale * change.phi);
  }
};

}  // namespace undula
