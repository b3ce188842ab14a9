// Translates muParser's bytecode, whose host pointers a GPU cannot follow, into instructions.
#include <map>

#include "setup/steps.hpp"

namespace undula::input {
namespace {

using Op = Instruction::Op;
using Code = std::vector<Instruction>;

// clang-format off
const std::map<std::string_view, Op> operations = {
    {"", Op::number}, {"x", Op::x}, {"y", Op::y}, {"t", Op::t}, {"negate", Op::negate},
    {"+", Op::add}, {"-", Op::subtract}, {"*", Op::multiply}, {"/", Op::divide}, {"^", Op::power},
    {"<", Op::less}, {">", Op::greater}, {"<=", Op::at_most}, {">=", Op::at_least},
    {"==", Op::equal}, {"!=", Op::unequal}, {"if", Op::choose}, {"min", Op::min}, {"max", Op::max},
    {"abs", Op::abs}, {"sqrt", Op::sqrt}, {"exp", Op::exp}, {"log", Op::log},
    {"sin", Op::sin}, {"cos", Op::cos}, {"tan", Op::tan},
    {"asin", Op::asin}, {"acos", Op::acos}, {"atan", Op::atan}, {"atan2", Op::atan2},
    {"sinh", Op::sinh}, {"cosh", Op::cosh}, {"tanh", Op::tanh}, {"sech", Op::sech},
    {"asinh", Op::asinh}, {"acosh", Op::acosh}, {"atanh", Op::atanh}};
// clang-format on

/// Small whole powers become products, and what depends on no variable is worked out here, once.
void append(Code& code, Instruction next) {
  if (next.op == Op::power && code.back().op == Op::number) {
    const double exponent = code.back().value;
    if (exponent >= 1 && exponent <= 16 && exponent == std::round(exponent)) {
      code.pop_back();
      next = {Op::whole_power, exponent};
    }
  }
  code.push_back(next);
  const int length = next.operands() + 1;
  const std::span<Instruction> part = std::span(code).last(length);
  if (length == 1 || std::ranges::count(part, Op::number, &Instruction::op) < length - 1) return;
  part.front().value = formula::evaluate(part.data(), length, 0.0, 0.0, 0.0);
  code.resize(code.size() - (length - 1));
}

}  // namespace

Formula formula_of(const Expression& expression) {
  std::vector<Code> stack;  // the code of each value that waits for its operation
  for (const auto& [name, operands, number] : expression.postfix()) {
    const Op op = operations.at(name);
    // min and max take their values in pairs, so that few wait at once.
    const bool is_pairwise = op == Op::min || op == Op::max;
    if (operands == 0) stack.emplace_back();
    const std::size_t first = stack.size() - std::max(operands, 1);
    for (std::size_t n = first + 1; n < stack.size(); ++n) {
      stack[first].insert(stack[first].end(), stack[n].begin(), stack[n].end());
      if (is_pairwise) append(stack[first], {op});
    }
    stack.resize(first + 1);
    if (!is_pairwise) append(stack[first], {op, number});
  }
  int height = 0;
  for (const Instruction& instruction : stack.back()) {
    height += 1 - instruction.operands();
    if (height <= Instruction::most_values) continue;
    throw ExpressionError(
        fmt::format("Over {} of its values wait for inner parentheses, which is the limit. Put the "
                    "innermost terms first.",
                    Instruction::most_values));
  }
  return {stack.back()};
}

}  // namespace undula::input
