#include "processes/moving_bed/bed_rate.hpp"

#include "grid/discretisation.hpp"
#include "kernels/flow/bed_rate.hpp"

namespace undula {

template <class Real>
BedRate<Real>::BedRate(Executor& executor, const Grid& grid, double time_step)
    : executor_(executor),
      nodes_{layout_of(grid), halo_of(grid)},
      time_step_(time_step),
      scratch_(executor, nodes_.layout),
      rounded_(executor, nodes_.layout, rounded_planes) {}

template <class Real>
std::size_t BedRate<Real>::bytes(const Layout& layout) {
  return Field<double>::bytes(layout, 1) + Field<Real>::bytes(layout, rounded_planes);
}

template <class Real>
DerivativeFields<Real> BedRate<Real>::differentiate(double* field, int number,
                                                    LaplaceSolver<Real>& solver) {
  const DerivativeFields<Real> derivatives{rounded_.data(3 * number), rounded_.data(3 * number + 1),
                                           rounded_.data(3 * number + 2)};
  executor_.exchange<double>(nodes_, {field});
  solver.differentiate(field, derivatives);
  return derivatives;
}

template <class Real>
void BedRate<Real>::apply(RateSolve<Real>& solve, const Real* psi, double* rise,
                          const std::array<const double*, 3>& uplifts) {
  LaplaceSolver<Real>& solver = solve.solver;
  RateThroughBed<Real> rate{.of_depth = solver.geometry().depth,
                            .rise = rise,
                            .lift = scratch_.data(),
                            .uplifts = uplifts,
                            .per_half_step2 = 4 / (time_step_ * time_step_),
                            .rate = through_bed()};
  executor_.for_each_node(
      nodes_, PotentialOnBed<Real>{
                  .phi = solve.state.surface.phi, .psi = psi, .potential = scratch_.data()});
  rate.of_potential = differentiate(scratch_.data(), 0, solver);
  rate.of_rise = differentiate(rise, 1, solver);
  executor_.for_each_node(nodes_, LiftOnBed<Real>{.of_depth = rate.of_depth,
                                                  .of_potential = rate.of_potential,
                                                  .rise = rise,
                                                  .lift = scratch_.data()});
  rate.of_lift = differentiate(scratch_.data(), 2, solver);
  executor_.for_each_node(nodes_, rate);
  solver.set_bed_rise(through_bed());
}

template class BedRate<float>;
template class BedRate<double>;

}  // namespace undula
