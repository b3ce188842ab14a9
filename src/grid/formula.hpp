// An expression in x, y and t that kernels can evaluate. x and y are the map's.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/surface/formula.hpp"

namespace undula {

struct Formula {
  std::vector<Instruction> code;  ///< Empty if the case gives no expression.

  explicit operator bool() const { return !code.empty(); }

  [[nodiscard]] bool uses(Instruction::Op op) const {
    return std::ranges::count(code, op, &Instruction::op) > 0;
  }

  double operator()(std::array<double, 2> on_map, double t) const {
    return formula::evaluate(code.data(), static_cast<int>(code.size()), on_map[0], on_map[1], t);
  }
};

}  // namespace undula
