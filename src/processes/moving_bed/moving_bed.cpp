#include "surface/moving_bed.hpp"

#include "grid/discretisation.hpp"

namespace undula {

template <class Real>
MovingBed<Real>::MovingBed(Executor& executor, const Model& model, const double* share,
                           const std::int64_t* steps_done)
    : executor_(executor),
      nodes_{layout_of(model.site->grid), halo_of(model.site->grid)},
      time_step_(model.numerics.time_step),
      formula_(executor, model, model.site->uplift, share, steps_done),
      fields_(executor, nodes_.layout, depth_plane + 1),
      rise_(executor, nodes_.layout) {
  fields_.upload(model.site->depth, depth_plane);
}

template <class Real>
std::size_t MovingBed<Real>::bytes(const Layout& layout) {
  return Field<double>::bytes(layout, depth_plane + 1) + Field<Real>::bytes(layout, 1);
}

template <class Real>
void MovingBed<Real>::start_at(std::int64_t n) {
  for (int half_steps = n > 0 ? -1 : 0; half_steps <= 1; ++half_steps) {
    formula_.evaluate(half_steps, sample(n, half_steps));
  }
  if (n > 0) return;
  // An expression need not hold before t = 0, so a parabola stands in for it.
  formula_.evaluate(2, sample(0, 2));
  Combine<double> extrapolate{.sums = {sample(0, -1)}};
  extrapolate.terms.add(sample(0, 0), 3);
  extrapolate.terms.add(sample(0, 1), -3);
  extrapolate.terms.add(sample(0, 2), 1);
  executor_.for_each_node({nodes_.layout}, extrapolate);
}

template <class Real>
void MovingBed<Real>::begin_step(std::int64_t n) {
  for (const int half_steps : {2, 3}) formula_.evaluate(half_steps, sample(n, half_steps));
}

template <class Real>
void MovingBed<Real>::place(LaplaceSolver<Real>& solver, std::int64_t n, int half_steps) {
  const auto change = [&](int middle, double weight) {
    return UpliftChange{sample(n, middle - 1), sample(n, middle + 1), weight / time_step_};
  };
  const bool is_mid_step = half_steps == 1;
  executor_.for_each_node(
      nodes_,
      PlaceBed<Real>{.still_depth = fields_.data(depth_plane),
                     .uplift = sample(n, half_steps),
                     .changes = {change(half_steps, is_mid_step ? 1.5 : 1), change(2, -0.25)},
                     .rise_at_step = rise(),
                     .is_mid_step = is_mid_step,
                     .depth = solver.depth().data(),
                     .rise = rise_.data()});
  executor_.exchange<double>(nodes_, {solver.depth().data()});
  solver.measure_bed();
  solver.set_bed_rise(rise_.data());
}

template class MovingBed<float>;
template class MovingBed<double>;

}  // namespace undula
