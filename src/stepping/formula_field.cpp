#include "stepping/formula_field.hpp"

#include "grid/discretisation.hpp"

namespace undula {
namespace {

/// The map's x and y of a point that `place` gives for each node of an axis.
template <class Place>
std::array<Buffer<double>, 2> tables_along(Executor& executor, const Axis& axis, Place place) {
  std::array<std::vector<double>, 2> tables;
  for (int n = 0; n < axis.n; ++n) {
    const auto [x, y] = place(axis.node(n));
    tables[0].push_back(x);
    tables[1].push_back(y);
  }
  return {axis_table(executor, tables[0]), axis_table(executor, tables[1])};
}

}  // namespace

FormulaField::FormulaField(Executor& executor, const Model& model, const Formula& formula,
                           const double* share, const std::int64_t* steps_done)
    : executor_(executor),
      layout_(layout_of(model.site->grid)),
      code_(executor, formula.code),
      of_column_(tables_along(executor, model.site->grid.x,
                              [&](double x) {
                                return model.site->grid.frame.to_map({x, 0});
                              })),
      of_row_(tables_along(executor, model.site->grid.y,
                           [&](double y) {
                             return model.site->grid.frame.vector_to_map({0, y});
                           })),
      kernel_{.code = code_.data(),
              .length = static_cast<int>(code_.size()),
              .of_column = {of_column_[0].data(), of_column_[1].data()},
              .of_row = {of_row_[0].data(), of_row_[1].data()},
              .steps_done = steps_done,
              .time_step = model.numerics.time_step,
              .share = share} {}

void FormulaField::evaluate(int half_steps, double* values, double scale) {
  kernel_.half_steps = half_steps;
  kernel_.scale = scale;
  kernel_.values = values;
  executor_.for_each_node({layout_}, kernel_);
}

}  // namespace undula
