// muParser has checked the grammar. Its own bytecode holds host pointers, which a GPU cannot
// follow.
#include "input/formula_compiler.hpp"

#include <charconv>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

#include "input/expression.hpp"

namespace undula::input {
namespace {

using Op = Instruction::Op;
using Names = std::span<const std::pair<std::string_view, Op>>;

// clang-format off
constexpr std::pair<std::string_view, Op> variables[] = {{"x", Op::x}, {"y", Op::y}, {"t", Op::t}};
constexpr std::pair<std::string_view, Op> sums[] = {{"+", Op::add}, {"-", Op::subtract}};
constexpr std::pair<std::string_view, Op> products[] = {{"*", Op::multiply}, {"/", Op::divide}};
constexpr std::pair<std::string_view, Op> comparisons[] = {
    {"<", Op::less}, {">", Op::greater}, {"<=", Op::at_most}, {">=", Op::at_least},
    {"==", Op::equal}, {"!=", Op::unequal}};
constexpr std::pair<std::string_view, Op> functions[] = {
    {"abs", Op::abs}, {"sqrt", Op::sqrt}, {"exp", Op::exp}, {"log", Op::log},
    {"sin", Op::sin}, {"cos", Op::cos}, {"tan", Op::tan},
    {"asin", Op::asin}, {"acos", Op::acos}, {"atan", Op::atan}, {"atan2", Op::atan2},
    {"sinh", Op::sinh}, {"cosh", Op::cosh}, {"tanh", Op::tanh}, {"sech", Op::sech},
    {"asinh", Op::asinh}, {"acosh", Op::acosh}, {"atanh", Op::atanh},
    {"min", Op::min}, {"max", Op::max}, {"if", Op::choose}};
// clang-format on

class Compiler {
 public:
  explicit Compiler(const Words& tokens) : tokens_(tokens) { comparison(); }

  std::vector<Instruction> code;

 private:
  bool take(std::string_view token) {
    const bool is_next = next_ < tokens_.size() && tokens_[next_] == token;
    if (is_next) ++next_;
    return is_next;
  }

  std::optional<Op> take(Names names) {
    for (const auto& [name, op] : names) {
      if (take(name)) return op;
    }
    return {};
  }

  void chain(Names operators, void (Compiler::*operand)()) {
    (this->*operand)();
    while (const std::optional<Op> op = take(operators)) {
      (this->*operand)();
      emit({*op});
    }
  }

  void comparison() { chain(comparisons, &Compiler::sum); }
  void sum() { chain(sums, &Compiler::product); }
  void product() { chain(products, &Compiler::signed_power); }

  void signed_power() {
    if (const std::optional<Op> sign = take(sums)) {
      signed_power();
      if (sign == Op::subtract) emit({Op::negate});
      return;
    }
    value();
    if (!take("^")) return;
    signed_power();
    const auto [op, exponent] = code.back();
    if (op != Op::number || exponent < 1 || exponent > 16 || exponent != std::round(exponent)) {
      return emit({Op::power});
    }
    code.pop_back();
    emit({Op::whole_power, exponent});
  }

  void value() {
    if (take("(")) {
      comparison();
      take(")");
    } else if (const std::optional<Op> variable = take(variables)) {
      emit({*variable});
    } else if (const std::optional<Op> function = take(functions)) {
      call(*function);
    } else {
      const std::string_view token = tokens_.at(next_++);
      double number = std::numbers::pi;
      if (token != "pi") std::from_chars(token.data(), token.data() + token.size(), number);
      emit({Op::number, number});
    }
  }

  void call(Op function) {
    const bool takes_any_number = function == Op::min || function == Op::max;
    take("(");
    comparison();
    while (take(",")) {
      comparison();
      if (takes_any_number) emit({function});
    }
    take(")");
    if (!takes_any_number) emit({function});
  }

  /// What depends on no variable is worked out here, once.
  void emit(Instruction instruction) {
    const int length = instruction.operands() + 1;
    code.push_back(instruction);
    const std::span<Instruction> part = std::span(code).last(length);
    if (length == 1 || std::ranges::count(part, Op::number, &Instruction::op) < length - 1) return;
    part.front().value = formula::evaluate(part.data(), length, 0.0, 0.0, 0.0);
    code.resize(code.size() - (length - 1));
  }

  const Words& tokens_;
  std::size_t next_ = 0;
};

}  // namespace

Formula compile_formula(const Words& tokens) {
  Formula formula{Compiler(tokens).code};
  int height = 0;
  for (const Instruction& instruction : formula.code) {
    height += 1 - instruction.operands();
    if (height <= Instruction::most_values) continue;
    throw ExpressionError("Over " + std::to_string(Instruction::most_values) +
                          " of its values wait for inner parentheses, which is the limit. Put "
                          "the innermost terms first.");
  }
  return formula;
}

}  // namespace undula::input
