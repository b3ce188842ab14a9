// What a current and a pressure add to the free-surface conditions.
#pragma once

#include <optional>

#include "grid/discretisation.hpp"
#include "kernels/field.hpp"
#include "kernels/surface/free_surface.hpp"
#include "surface/formula_field.hpp"

namespace undula {

class SurfaceForcing {
 public:
  SurfaceForcing(Executor& executor, const Model& model, const double* share,
                 const std::int64_t* steps_done)
      : current_{model.sea.current.x, model.sea.current.y},
        density_(model.site->density),
        is_steady_(!model.sea.pressure.uses(Instruction::Op::t)) {
    if (!model.sea.pressure) return;
    pressure_.emplace(executor, model, model.sea.pressure, share, steps_done);
    head_ = Field<double>(executor, layout_of(model.site->grid));
  }

  /// For 0, 1 or 2 half steps into the step that the counter says is next.
  void update(int half_steps) {
    if (!pressure_ || (is_steady_ && half_steps > 0)) return;
    pressure_->evaluate(half_steps, head_.data(), 1 / density_);
  }

  [[nodiscard]] Forcing view() const { return {current_, head_.data()}; }

 private:
  std::array<double, 2> current_;
  double density_;
  bool is_steady_;
  std::optional<FormulaField> pressure_;
  Field<double> head_;
};

}  // namespace undula
