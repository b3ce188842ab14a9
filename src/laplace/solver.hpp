// Solves Laplace's equation under a given surface, by defect correction.
//
//   (M1)  a += M^-1 R / d,  for the amplitudes a, the defect R of (L2) and M of (M3)
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "grid/grid.hpp"
#include "kernels/field.hpp"
#include "kernels/laplace/convergence.hpp"
#include "kernels/laplace/inlet.hpp"
#include "laplace/anderson.hpp"
#include "laplace/column_passes.hpp"
#include "laplace/multigrid.hpp"
#include "laplace/options.hpp"

namespace undula {

/// Whether rounding to single precision stays far below the tolerance and the grid's own error.
bool single_precision_suffices(const Grid& grid, double greatest_depth,
                               const SolverOptions& options);

/// Whether a solver also finds the surface's rates, and whether walls let water into them.
enum class Rates { none, plain, with_inflow };

enum class Into { defect, rise };
/// Launches what adds a flow through walls to the solver's `inlet`.
using Source = std::function<void(Into)>;

/// What a solver needs where water may run dry.
template <class Real>
struct ThinWater {
  double dry = 0;                   ///< The least height of a column in metres.
  const Real* low_order = nullptr;  ///< This and the next are those of `Switches`.
  const Real* per_inertia = nullptr;
};

/// The unknown psi is the potential less its surface value, as the amplitudes of nz - 1 vertical
/// modes. `Real` is its precision.
template <class Real>
class LaplaceSolver {
 public:
  /// `walls` may be null. On their dry nodes the surface must be zero, and psi stays so.
  /// With a `sibling` it solves in the same water, and shares the weights of its pairs.
  LaplaceSolver(Executor& executor, const Grid& grid, std::span<const double> depth,
                const Walls* walls, const SolverOptions& options, Rates rates,
                Kernels kernels = Kernels::fastest, const LaplaceSolver* sibling = nullptr);

  /// Leaves out the `PairWeights`.
  static std::size_t bytes(const Grid& grid, Rates rates);

  /// Sets the surface to solve under, over the present `depth`. The fields' halos must be filled to
  /// `halo_of` the grid, or beyond a wider `halo`. `vortical` is added to the gradient of phi.
  void set_surface(const double* eta, const double* phi, std::array<double*, 2> vortical = {},
                   int halo = 0);
  /// Lets columns run dry. The caller must then store the `weights` for every surface.
  void allow_thin_water(const ThinWater<Real>& thin);
  /// Lets solves stop short of the tolerance. `per_surf` is that of `weight_in_tests`.
  void allow_leeway(const Leeway& leeway, double per_surf);
  /// Leaves out the tiles that are idle. Psi must be zero there.
  void skip_land(Tiles water) { shoals_.water = water; }
  /// Finds the `potential` of the `integrals` too, from which fluxes follow. It takes a plane.
  void keep_potential();
  /// Sets the bed's upward velocity in m/s, which is otherwise zero.
  void set_bed_rise(const Real* rise) { bed_rise_ = rise; }
  void set_sources(std::vector<Source> sources) { sources_ = std::move(sources); }
  [[nodiscard]] Inlet<Real> inlet(Into into) const;

  /// Improves psi until the test is met. The host neither waits nor learns the verdict, so this can
  /// be recorded; the verdict stays in `status`.
  void launch_solve(Real* psi);
  /// Solves with the host watching, and turns to Anderson acceleration, for good, once plain
  /// iteration is too slow.
  SolverStatus solve(Field<Real>& psi);
  /// Clears a failure.
  void reset();
  /// Turns to Anderson acceleration, for good.
  void accelerate();

  /// Finds the `integrals` and the `rates` of a solution.
  void find_rates(const Real* psi);
  /// Finds the `surplus` of those rates over what the sources and the bed bring.
  void balance_volume();

  [[nodiscard]] bool is_accelerated() const { return anderson_.has_value(); }
  [[nodiscard]] SolverStatus* status() const { return status_.data(); }
  [[nodiscard]] const Field<double>& depth() const { return depth_; }
  [[nodiscard]] const ColumnBasis& basis() const { return basis_; }
  [[nodiscard]] const PairWeights<Real>& weights() const { return *weights_; }
  /// What the bed and the flows through walls bring to each node in m/s. Either may be null.
  [[nodiscard]] std::array<const Real*, 2> inflows() const { return {bed_rise_, inflow_.data()}; }
  /// It is for the solution that the `rates` are of.
  [[nodiscard]] HeldInflow<Real> held_inflow() const {
    return {basis_.modes(), layout_.plane, solution_, surface().d, rates().head};
  }
  [[nodiscard]] SolvedSurface<Real> surface() const;
  [[nodiscard]] ColumnIntegrals<Real> integrals() const;
  [[nodiscard]] FlowRates<Real> rates() const;
  [[nodiscard]] const Buffer<double>& surplus() const { return surplus_; }
  [[nodiscard]] Buffer<double>& surplus() { return surplus_; }

 private:
  [[nodiscard]] typename MirrorSteps<Real>::Lines lines_to_mirror(int axis) const;
  void iterate(Real* psi);
  SolverStatus solve_accelerated(Real* psi);

  Executor& executor_;
  Grid grid_;
  Layout layout_;
  Field<double> depth_;
  Field<Real> planes_;  ///< The surface's, and then any for the integrals and the rates.
  Field<Real> potential_;
  Field<Real> inflow_;  ///< What the flows through walls bring, in m/s.
  std::array<Buffer<double>, 2> widths_;
  Buffer<double> surplus_;
  const Real* solution_ = nullptr;
  const Real* bed_rise_ = nullptr;
  std::vector<Source> sources_;
  bool is_inflow_clear_ = true;
  ColumnBasis basis_;
  Shoals shoals_;
  std::shared_ptr<PairWeights<Real>> weights_;
  Multigrid<Real> multigrid_;
  std::unique_ptr<ColumnPasses<Real>> passes_;
  Buffer<SolverStatus> status_;
  KeepIterating test_;
  std::optional<Anderson<Real>> anderson_;
};

}  // namespace undula
