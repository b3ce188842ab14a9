// A zone's target has the long bound waves, and lacks the short ones. The zone sends out free waves
// in their place, which a line of sources at its inner edge cancels.
//
// A bound wave (Z9) has the wavenumber K_n into the domain. The free wave of its frequency and its
// wavenumber along the side has the wavenumber k, the part k_n of it, and the group speed c_g:
//   (Z10)  eta_t += R^2 G(n) Re sum c_g (T k_n + P K_n omega / g) M(K_n - k_n) c c' / k
// G is a Gaussian across the zone with an integral of 1. M is the Fourier transform of the slope of
// the share of a free wave that gets from within the zone to its inner edge. A record, and a sea of
// too many components, instead have all bound waves in the target, summed on the host.
#pragma once

#include "kernels/surface/zones.hpp"
#include "model/incident.hpp"
#include "stepping/sampled_sea.hpp"

namespace undula {

/// The sources for one sea in one zone.
class SecondOrderSources {
 public:
  /// This rank must have some of the `nodes`. `wall_rate` is the zone's gamma at its wall, in 1/s.
  /// `wet` is as for the kernel.
  SecondOrderSources(Context& context, Side side, const Sea& sea, double wall_rate,
                     const double* wet);

  /// The seas that come in through a side, and have bound waves.
  static std::vector<Sea> seas_for(const Model& model, Side side);
  /// The nodes of a side's sources, on all ranks.
  static Region nodes(const Site& site, Side side);

  [[nodiscard]] SampledSea& strength() { return strength_; }
  void add(const Stage& stage, const ZoneLevel* level);

 private:
  Executor& executor_;
  AddLineSource kernel_;
  SampledSea strength_;
  Buffer<double> weights_;
};

}  // namespace undula
