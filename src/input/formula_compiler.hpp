// From the tokens of an expression to the instructions that kernels run.
#pragma once

#include "base/words.hpp"
#include "grid/formula.hpp"

namespace undula::input {

/// The tokens are those of a valid expression. Throws ExpressionError if it is nested too deeply.
Formula compile_formula(const Words& tokens);

}  // namespace undula::input
