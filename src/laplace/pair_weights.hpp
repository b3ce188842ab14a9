// The pairs of nodes in the kinetic energy, and their weights, on the device.
#pragma once

#include "grid/grid.hpp"
#include "kernels/field.hpp"
#include "walls/links.hpp"

namespace undula {

template <class Real>
class PairWeights {
 public:
  /// `walls` may be null.
  PairWeights(Executor& executor, const Grid& grid, const Walls* walls);

  static std::size_t bytes(const Grid& grid, bool has_walls, bool has_shallows);

  [[nodiscard]] const Pairs<Real>& pairs() const { return pairs_; }
  /// How far each face along x and along y lets long stencils cross it. Null in open water on an
  /// even grid.
  [[nodiscard]] std::array<const Real*, 2> clearance() const {
    return {planes_.data(clearance_planes), planes_.data(clearance_planes + 1)};
  }
  /// What the long pairs add to the weights of the nearest, once they can `fade`.
  [[nodiscard]] std::array<const Real*, 2> for_long_pairs() const {
    return {for_shallows_.data(0), for_shallows_.data(1)};
  }

  /// Lets a process `fade` the long pairs, and store the weights of the nearest for each surface.
  void allow_shallows(const Real* low_order, const Real* per_inertia);
  /// Weighs the long pairs for the present `low_order`, whose whole halo must be filled. Idle
  /// tiles keep their weights.
  void fade(Tiles lively) const;

  /// Returns `links` as they are under a surface.
  [[nodiscard]] LinkLists<Real> reading(const SolvedSurface<Real>& surface,
                                        LinkLists<Real> links) const {
    links.steps = {surface.steps[0], surface.steps[1]};
    links.low_order = low_order_;
    return links;
  }

  /// Runs a kernel that sums over pairs on every node, and fills `halo` nodes around.
  template <class Kernel>
  void for_each_node(const SolvedSurface<Real>& surface, int halo, const Kernel& kernel) const {
    executor_.for_each_node({layout_, halo}, kernel);
    beside_walls(surface, halo, kernel);
  }

  /// Does only the part of that which adds the links beside walls.
  template <class Kernel>
  void beside_walls(const SolvedSurface<Real>& surface, int halo, const Kernel& kernel) const {
    for_each_listed(executor_, links_.list, with_links(surface, halo, kernel));
  }

  template <class Kernel>
  [[nodiscard]] WithLinks<Real, Kernel> with_links(const SolvedSurface<Real>& surface, int halo,
                                                   const Kernel& kernel) const {
    return {kernel, reading(surface, links_), halo};
  }

 private:
  /// A plane of scratch comes first, since kernels read beyond the halo of the clearance for
  /// weights that nothing uses.
  static constexpr int clearance_planes = 1;
  static constexpr int weight_planes = clearance_planes + 2;

  void allocate();
  template <int Axis>
  void weigh_long_pairs(Real* nearest, const Real* conductance, Tiles lively = {}) const;

  Executor& executor_;
  Grid grid_;
  const Walls* walls_;
  Layout layout_;
  Pairs<Real> pairs_;
  Field<Real> planes_;
  Field<Real> for_shallows_;  ///< The long pairs' part, and then any clearance that walls leave.
  Field<Real> spacings_;
  Field<double> per_share_;
  const Real* low_order_ = nullptr;
  Lists lists_;
  LinkLists<Real> links_{};
};

}  // namespace undula
