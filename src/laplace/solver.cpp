#include "laplace/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/discretisation.hpp"
#include "kernels/laplace/balance.hpp"

namespace undula {
namespace {

// A change in w below this, in m/s, is rounding in still water.
constexpr double velocity_floor = 1e-15;

template <class Real>
int planes_for(Rates rates) {
  return SolvedSurface<Real>::planes +
         (rates == Rates::none ? 0 : ColumnIntegrals<Real>::planes + FlowRates<Real>::planes);
}

Buffer<double> relative_widths(Executor& executor, const Axis& axis) {
  std::vector<double> widths(axis.n);
  for (int i = 0; i < axis.n; ++i) widths[i] = axis.cell_width(i) / axis.spacing(i);
  return axis_table(executor, widths);
}

}  // namespace

bool single_precision_suffices(const Grid& grid, double greatest_depth,
                               const SolverOptions& options) {
  // Psi can be as large as w times the depth, and its rounding shows in w divided by the spacing.
  const double least_tolerance = std::max(1e-5, 4e-7 * greatest_depth / grid.least_spacing());
  return options.tolerance >= least_tolerance && grid.nz <= max_single_precision_levels;
}

template <class Real>
LaplaceSolver<Real>::LaplaceSolver(Executor& executor, const Grid& grid,
                                   std::span<const double> depth, const Walls* walls,
                                   const SolverOptions& options, Rates rates, Kernels kernels,
                                   const LaplaceSolver* sibling)
    : executor_(executor),
      grid_(grid),
      layout_(layout_of(grid)),
      depth_(executor, layout_),
      planes_(executor, layout_, planes_for<Real>(rates)),
      basis_(grid.nz - 1, grid.stretch),
      shoals_(sibling != nullptr ? Shoals{sibling->shoals_.dry, sibling->shoals_.thinnest}
                                 : Shoals{}),
      weights_(sibling != nullptr ? sibling->weights_
                                  : std::make_shared<PairWeights<Real>>(executor, grid, walls)),
      multigrid_(executor, grid, basis_.stiffness, std::ranges::max(depth), walls),
      passes_(ColumnPasses<Real>::make(
          {executor, basis_, *weights_, surface(), multigrid_, halo_of(grid), shoals_}, kernels)),
      status_(executor, 1),
      test_{status_.data(), options.tolerance, velocity_floor, options.max_iterations, true} {
  depth_.upload(depth);
  widths_ = {relative_widths(executor, grid.x), relative_widths(executor, grid.y)};
  surplus_ = {executor, SumSurplus<Real>::results};
  if (rates == Rates::with_inflow) inflow_ = {executor, layout_};
}

template <class Real>
std::size_t LaplaceSolver<Real>::bytes(const Grid& grid, Rates rates) {
  const Layout layout = layout_of(grid);
  const int planes = planes_for<Real>(rates) + (rates == Rates::with_inflow ? 1 : 0);
  return Field<double>::bytes(layout, 1) + Field<Real>::bytes(layout, planes) +
         Multigrid<Real>::bytes(grid);
}

template <class Real>
SolvedSurface<Real> LaplaceSolver<Real>::surface() const {
  return {planes_.data(0), planes_.data(1), {planes_.data(2), planes_.data(3)}};
}

template <class Real>
ColumnIntegrals<Real> LaplaceSolver<Real>::integrals() const {
  return {planes_.data(4), planes_.data(5), planes_.data(6),
          planes_.data(7), planes_.data(8), potential_.data()};
}

template <class Real>
FlowRates<Real> LaplaceSolver<Real>::rates() const {
  return {planes_.data(9), planes_.data(10), planes_.data(11)};
}

template <class Real>
Inlet<Real> LaplaceSolver<Real>::inlet(Into into) const {
  return {.level = multigrid_.level(0),
          .stiffness = multigrid_.stiffness(),
          .couplings = multigrid_.finest_couplings(),
          .d = surface().d,
          .total = inflow_.data(),
          .first = into == Into::defect ? 0 : basis_.modes(),
          .parts = into == Into::defect ? basis_.modes() : 1};
}

template <class Real>
void LaplaceSolver<Real>::allow_thin_water(const ThinWater<Real>& thin) {
  shoals_.dry = thin.dry;
  shoals_.thinnest = grid_.x.least_spacing();
  weights_->allow_shallows(thin.low_order, thin.per_inertia);
}

template <class Real>
void LaplaceSolver<Real>::allow_leeway(const Leeway& leeway, double per_surf) {
  test_.leeway = leeway;
  shoals_.per_surf = per_surf;
}

template <class Real>
void LaplaceSolver<Real>::keep_potential() {
  if (potential_.data() == nullptr) potential_ = {executor_, layout_};
}

template <class Real>
void LaplaceSolver<Real>::set_surface(const double* eta, const double* phi,
                                      std::array<double*, 2> vortical, int halo) {
  const Region with_halo = Region::with_halo(layout_, std::max(halo, halo_of(grid_)), 1);
  executor_.for_each_node(
      with_halo,
      MeasureSurface<Real>{.depth = depth_.data(),
                           .eta = eta,
                           .phi = phi,
                           .vortical = {vortical[0], vortical[1]},
                           .spacings = weights_->pairs().spacings,
                           .thinnest = static_cast<Real>(shoals_.dry > 0 ? shoals_.dry : NAN),
                           .row = layout_.row,
                           .surface = surface()});
  if (vortical[0] == nullptr) return;
  const MirrorSteps<Real> mirror{{lines_to_mirror(0), lines_to_mirror(1)}};
  executor_.for_each_index(mirror.lines[0].count + mirror.lines[1].count, mirror);
}

template <class Real>
typename MirrorSteps<Real>::Lines LaplaceSolver<Real>::lines_to_mirror(int axis) const {
  const Extent& along = axis == 0 ? layout_.x : layout_.y;
  if (along.periodic || along.n == 1 || Region{layout_}.is_empty()) return {};
  const int beside = grid_.is_flume() ? 0 : halo_of(grid_);
  const std::ptrdiff_t line_stride = axis == 0 ? layout_.row : 1;
  return {(axis == 0 ? layout_.y : layout_.x).count() + 2 * beside, line_stride,
          surface().steps.at(axis) - beside * line_stride,
          MirrorSteps<Real>::images_along(along, axis == 0 ? 1 : layout_.row)};
}

template <class Real>
void LaplaceSolver<Real>::iterate(Real* psi) {
  passes_->find_defect(psi, bed_rise_);
  for (const Source& add : sources_) add(Into::defect);
  is_inflow_clear_ = true;
  multigrid_.cycle_coarse_levels();
  Sizes* sizes = &status()->sizes;
  passes_->correct(psi, sizes);
  executor_.exchange<Real>({layout_, halo_of(grid_)}, {psi, grid_.nz - 1});
  executor_.fold_both(reinterpret_cast<double*>(sizes), sizeof(Sizes) / sizeof(double));
}

template <class Real>
void LaplaceSolver<Real>::balance_volume() {
  // The coarse sums are exact while the rise averages under 4 m/s, and the fine ones always.
  const double room = 4 * static_cast<double>(grid_.columns());
  executor_.for_each_node({layout_},
                          SumSurplus<Real>{.rise = rates().rise,
                                           .inflows = inflows(),
                                           .along_x = widths_[0].data(),
                                           .along_y = widths_[1].data(),
                                           .per_share = weights_->pairs().per_share,
                                           .scales = {3 * room, std::ldexp(3 * room * room, -52)}},
                          surplus_.data());
  executor_.add_up(surplus_.data(), SumSurplus<Real>::results);
}

template <class Real>
void LaplaceSolver<Real>::find_rates(const Real* psi) {
  solution_ = psi;
  if (!std::exchange(is_inflow_clear_, false)) inflow_.clear();
  for (const Source& add : sources_) add(Into::rise);
  passes_->find_rates(psi, bed_rise_, integrals(), rates());
}

template <class Real>
void LaplaceSolver<Real>::launch_solve(Real* psi) {
  executor_.repeat([&] { iterate(psi); }, test_);
}

template <class Real>
SolverStatus LaplaceSolver<Real>::solve(Field<Real>& psi) {
  if (!is_accelerated()) {
    launch_solve(psi.data());
    SolverStatus now = status_.download().front();
    if (now.verdict == Verdict::converged || now.verdict == Verdict::not_finite) return now;

    accelerate();
    now.iteration = 0;
    now.verdict = Verdict::going;
    status_.upload({&now, 1});
  }
  return solve_accelerated(psi.data());
}

template <class Real>
SolverStatus LaplaceSolver<Real>::solve_accelerated(Real* psi) {
  Anderson<Real>& anderson = anderson_.value();
  anderson.restart();
  while (true) {
    anderson.remember(psi);
    iterate(psi);
    executor_.for_each_index(1, test_);
    const SolverStatus now = status_.download().front();
    if (now.verdict != Verdict::going) return now;
    anderson.mix(psi);
  }
}

template <class Real>
void LaplaceSolver<Real>::reset() {
  executor_.queue().clear(status(), sizeof(SolverStatus));
}

template <class Real>
void LaplaceSolver<Real>::accelerate() {
  if (!is_accelerated()) anderson_.emplace(executor_, layout_, halo_of(grid_), grid_.nz - 1);
  test_.gives_up_when_slow = false;
  // A few columns hold the solve back, and the mean would not see them.
  test_.leeway.budget = 0;
}

template class LaplaceSolver<float>;
template class LaplaceSolver<double>;

}  // namespace undula
