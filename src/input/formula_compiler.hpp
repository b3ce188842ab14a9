// From the tokens of an expression to the instructions that kernels run.
#pragma once

#include "grid/formula.hpp"
#include "input/spelling.hpp"

namespace undula::input {

/// The tokens are those of a valid expression. Throws ExpressionError if it is nested too deeply.
Formula compile_formula(const Words& tokens);

}  // namespace undula::input
