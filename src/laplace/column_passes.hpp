// The passes over the finest grid that hold a whole column, compiled for the number of its modes.
//
// Such a column stays in registers. A basin at order 4 or 6 with up to 6 modes has a faster form.
#pragma once

#include <memory>

#include "grid/column_basis.hpp"
#include "kernels/laplace/convergence.hpp"
#include "kernels/laplace/rates.hpp"
#include "laplace/multigrid.hpp"
#include "laplace/pair_weights.hpp"

namespace undula {

/// The most levels for which there are kernels in single precision.
inline constexpr int max_single_precision_levels = 17;

/// The plain kernels, which are in double precision, take any column. Tests check the others
/// against them.
enum class Kernels { fastest, plain };

/// What a solver needs to know of land and shallows.
struct Shoals {
  double dry = 0;       ///< The least height of a column in metres, or 0 if none runs dry.
  double thinnest = 0;  ///< As for `Correct`.
  double per_surf = 0;  ///< As for `weight_in_tests`.
  Tiles water{};        ///< They are idle far from all water.
};

/// What the passes work on. It must outlive them.
template <class Real>
struct PassInputs {
  Executor& executor;
  const ColumnBasis& basis;
  const PairWeights<Real>& weights;
  SolvedSurface<Real> surface;
  const Multigrid<Real>& multigrid;
  int halo;
  const Shoals& shoals;
};

template <class Real>
class ColumnPasses {
 public:
  ColumnPasses() = default;
  ColumnPasses(const ColumnPasses&) = delete;
  ColumnPasses& operator=(const ColumnPasses&) = delete;
  virtual ~ColumnPasses() = default;

  static std::unique_ptr<ColumnPasses> make(const PassInputs<Real>& inputs, Kernels kernels);

  /// Leaves the defect of psi on the multigrid's finest level.
  virtual void find_defect(const Real* psi, const Real* bed_rise) = 0;
  /// Adds the multigrid's correction, and takes the `sizes` of w's change and of w.
  virtual void correct(Real* psi, Sizes* sizes) = 0;
  /// Stores the `integrals` of psi, and then the surface's `rates`.
  virtual void find_rates(const Real* psi, const Real* bed_rise, ColumnIntegrals<Real> integrals,
                          FlowRates<Real> rates) = 0;
};

}  // namespace undula
