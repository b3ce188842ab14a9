// What keeps the volume although a solve stops at its tolerance.
//
// Each stage takes the surplus out where the surface moves most. With sums over all nodes,
//   (L5)  eta_t -= |eta_t| sum A (eta_t - r - <q>) / sum A |eta_t|
#pragma once

#include <array>

#include "kernels/kernel.hpp"

namespace undula {

/// Returns the sums that `surplus_share` needs. Each term is cut into two parts on fixed scales,
/// whose sums are exact. They therefore do not depend on how ranks or threads share the nodes.
template <class Real>
struct SumSurplus : NodeKernel<double, Reduction::sum, 4> {
  static constexpr const char* name = "volume balance";
  const Real* rise;
  /// What the bed's motion and the flows through walls bring, in m/s. Either may be null.
  std::array<const Real*, 2> inflows;
  const double* along_x;  ///< Each node's part of a spacing, which is a half at a wall.
  const double* along_y;
  const double* per_share;  ///< As for `Pairs`.
  /// Adding one of these to a term, and taking it away again, leaves that part of the term.
  std::array<double, 2> scales;

  [[nodiscard]] int bytes_per_node() const { return sizeof(Real); }

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, 4> operator()(const At& at) const {
    using P = Pack<At, double>;
    const P own = At::template convert<double>(at.load(rise));
    P surplus = own;
    UNDULA_UNROLL
    for (int n = 0; n < 2; ++n) {
      if (inflows[n] != nullptr) surplus -= At::template convert<double>(at.load(inflows[n]));
    }
    P area = at.along_x(along_x) * along_y[at.j];
    if (per_share != nullptr)
      area = where(at.load(per_share) > 0.0, area / at.load(per_share), P{});
    const auto [coarse, fine] = parts_of(area * surplus);
    const auto [coarse_size, fine_size] = parts_of(area * larger(own, -own));
    return {coarse, fine, coarse_size, fine_size};
  }

  template <class P>
  [[nodiscard]] UNDULA_INLINE std::array<P, 2> parts_of(P term) const {
    const P coarse = (term + scales[0]) - scales[0];
    return {coarse, ((term - coarse) + scales[1]) - scales[1]};
  }
};

/// Returns the share of its size by which each node's rise must be lowered.
UNDULA_INLINE double surplus_share(const double* sums) {
  const double size = sums[2] + sums[3];
  return size > 0 ? (sums[0] + sums[1]) / size : 0;
}

}  // namespace undula
