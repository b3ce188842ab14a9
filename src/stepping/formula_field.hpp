// A formula on the device.
#pragma once

#include <cstdint>

#include "kernels/buffer.hpp"
#include "model/model.hpp"

namespace undula {

class FormulaField {
 public:
  /// `share` is that of `Openings`, and `steps_done` a counter on the device.
  FormulaField(Executor& executor, const Model& model, const Formula& formula, const double* share,
               const std::int64_t* steps_done);

  /// So many half steps into the step that the counter says is next. It fills no halo.
  void evaluate(int half_steps, double* values, double scale = 1);

 private:
  Executor& executor_;
  Layout layout_;
  Buffer<Instruction> code_;
  std::array<Buffer<double>, 2> of_column_;
  std::array<Buffer<double>, 2> of_row_;
  EvaluateFormula kernel_;
};

}  // namespace undula
