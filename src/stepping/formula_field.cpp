#include "stepping/formula_field.hpp"

namespace undula {
namespace {

/// Tabulates the map's x and y of the point that `place` gives for each node of an axis.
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

FormulaField::FormulaField(Context& context, const Formula& formula)
    : context_(context),
      code_(context.executor, formula.code),
      of_column_(tables_along(context.executor, context.grid.x,
                              [&](double x) {
                                return context.grid.frame.to_map({x, 0});
                              })),
      of_row_(tables_along(context.executor, context.grid.y,
                           [&](double y) {
                             return context.grid.frame.vector_to_map({0, y});
                           })),
      kernel_{.code = code_.data(),
              .length = static_cast<int>(code_.size()),
              .of_column = {of_column_[0].data(), of_column_[1].data()},
              .of_row = {of_row_[0].data(), of_row_[1].data()},
              .steps_done = context.steps_done,
              .time_step = context.model.numerics.time_step,
              .share = context.wetness.share} {}

void FormulaField::evaluate(int half_steps, double* values, double scale) {
  kernel_.half_steps = half_steps;
  kernel_.scale = scale;
  kernel_.values = values;
  context_.executor.for_each_node({context_.layout}, kernel_);
}

}  // namespace undula
