// The places at which loads are sampled.
#pragma once

#include "kernels/flow/loads.hpp"
#include "model/model.hpp"

namespace undula {

/// The pieces of all bodies, and then the piles. `LoadSite::nearest` is left to each rank.
struct LoadSites {
  explicit LoadSites(const Model& model);

  std::vector<Gauge> places;
  std::vector<LoadSite> sites;
  std::vector<std::size_t> owners;  ///< Each one's number among the bodies and then the piles.
  std::size_t first_pile = 0;
};

}  // namespace undula
