// RK4 for the fields other than the surface's elevation and potential.
#pragma once

#include <array>

#include "kernels/tiles.hpp"

namespace undula {

/// A stage of RK4 for some values.
struct RungeKuttaStage {
  const double* now;  ///< The values whose rates are taken, if the kernel needs them.
  const double* start;
  const double* sum_so_far;
  double* sum;  ///< Null in the last stage, whose `start` is the sum.
  double* next;
  double to_sum;   ///< In seconds.
  double to_next;  ///< In seconds.
};

/// One stage of RK4, as in `Advance`: sum = sum_so_far + to_sum rate, next = start + to_next rate.
/// It leaves the rate at zero, for the next stage to add to. A layer is one of up to two fields.
struct AdvanceFields : NodeKernel<double> {
  static constexpr const char* name = "advance other fields";
  Tiles nonzero;
  std::array<double*, 2> rates;
  std::array<RungeKuttaStage, 2> stages;

  [[nodiscard]] int bytes_per_node() const {
    return (stages[0].sum != nullptr ? 6 : 4) * sizeof(double);
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (nonzero.is_idle(at)) return;
    double* rate = rates[at.k];
    const RungeKuttaStage& stage = stages[at.k];
    const auto change = at.load(rate);
    const auto value = at.load(stage.start) + stage.to_next * change;
    if (stage.sum != nullptr)
      at.store(stage.sum, at.load(stage.sum_so_far) + stage.to_sum * change);
    at.store(rate, Pack<At, double>{});
    at.store_with_halo(stage.next, value);
  }
};

}  // namespace undula
