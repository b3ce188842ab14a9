// A formula in x, y and t, evaluated on the device.
#pragma once

#include "kernels/buffer.hpp"
#include "kernels/surface/formula.hpp"
#include "stepping/context.hpp"

namespace undula {

class FormulaField {
 public:
  FormulaField(Context& context, const Formula& formula);

  /// Stores `scale` times the values at so many half steps into the step that the device's counter
  /// says is next. It fills no halo.
  void evaluate(int half_steps, double* values, double scale = 1);

 private:
  Context& context_;
  Buffer<Instruction> code_;
  std::array<Buffer<double>, 2> of_column_;
  std::array<Buffer<double>, 2> of_row_;
  EvaluateFormula kernel_;
};

}  // namespace undula
