#include "case/expression.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include "base/limits.hpp"
#include "base/words.hpp"

namespace undula::input {
namespace {

struct NamedFunction {
  const char* name;
  double (*apply)(double);
};

constexpr NamedFunction functions[] = {
    {"abs", std::fabs},
    {"sqrt", std::sqrt},
    {"exp", std::exp},
    {"log", std::log},
    {"sin", std::sin},
    {"cos", std::cos},
    {"tan", std::tan},
    {"asin", std::asin},
    {"acos", std::acos},
    {"atan", std::atan},
    {"sinh", std::sinh},
    {"cosh", std::cosh},
    {"tanh", std::tanh},
    {"asinh", std::asinh},
    {"acosh", std::acosh},
    {"atanh", std::atanh},
    {"sech", [](double a) { return 1 / std::cosh(a); }},
};

// min, max and if pass NaN on, so that it is reported and not replaced by the other argument.
template <int sign>
double extreme(const double* values, int count) {
  double best = values[0];
  for (int i = 1; i < count; ++i) {
    if (sign * values[i] > sign * best || std::isnan(values[i])) best = values[i];
  }
  return best;
}

double choose(double condition, double then, double otherwise) {
  if (std::isnan(condition)) return condition;
  return condition != 0 ? then : otherwise;
}

double negate(double value) {
  return -value;
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
bool is_non_ascii(char c) {
  return (c & 0x80) != 0;
}
bool is_comparison(char c) {
  return c == '<' || c == '>' || c == '=' || c == '!';
}

std::size_t token_length(std::string_view text) {
  const auto run = [&](auto belongs) -> std::size_t {
    return std::find_if_not(text.begin(), text.end(), belongs) - text.begin();
  };
  const char first = text.front();
  if (is_letter(first)) return run([](char c) { return is_letter(c) || is_digit(c); });
  if (is_comparison(first)) return run(is_comparison);
  if (is_non_ascii(first)) return run(is_non_ascii);
  if (text.starts_with("**")) return 2;
  if (!is_digit(first) && first != '.') return 1;
  double value = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
  return std::max<std::size_t>(1, end - text.data());
}

Words tokens_of(std::string_view text) {
  Words tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    if (token.find_first_not_of(" \t\r\n") == 0) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

void check_name(std::string_view name, std::string_view before, std::string_view after,
                Expression::Of of) {
  Words callable = {"if", "min", "max", "atan2"};
  for (const NamedFunction& function : functions) callable.emplace_back(function.name);
  Words names = {"x", "y", "pi"};
  if (of == Expression::Of::place_and_time) names.insert(names.begin() + 2, "t");
  names.insert(names.end(), callable.begin(), callable.end());

  const bool follows_number = !before.empty() && is_digit(before.back());
  if (std::ranges::count(names, name) > 0) {
    if (follows_number) throw ExpressionError("A * is missing before " + in_quotes(name) + ".");
    if (after == "(" || std::ranges::count(callable, name) == 0) return;
    throw ExpressionError(in_quotes(name) + " is a function. Put its arguments in parentheses.");
  }
  const std::string unknown = in_quotes(name) + " is not known. ";
  if (follows_number) {
    throw ExpressionError(unknown +
                          "Write numbers like 2.5 or 1e-3, in SI units and with no unit.");
  }
  if (name == "t") {
    throw ExpressionError(unknown + "Only pressure and bathymetry.uplift vary in time.");
  }
  const std::string_view guess = name == "ln" ? "log" : closest(name, names);
  if (!guess.empty()) throw ExpressionError(unknown + "Did you mean " + in_quotes(guess) + "?");
  throw ExpressionError(unknown + "Expressions can use " + listed(names, "and") + ".");
}

void check_symbol(std::string_view token) {
  const Words symbols = split("+ - * / ^ ( ) , < > <= >= == !=", ' ');
  if (std::ranges::count(symbols, token) > 0) return;
  if (token == "**") throw ExpressionError("Write powers with ^, not **.");
  if (token == "=") throw ExpressionError("Nothing can be assigned with =. Compare with ==.");
  if (token == "&" || token == "|") {
    throw ExpressionError(
        "Join conditions with * for 'and' and + for 'or', as in (x > 0)*(x < 5).");
  }
  if (is_non_ascii(token.front())) {
    throw ExpressionError(in_quotes(token) + " is not a plain keyboard character. Type it again.");
  }
  throw ExpressionError(in_quotes(token) +
                        " has no meaning here. The operators are + - * / ^ and comparisons.");
}

/// muParser would take "1,5" for two results and "0 < x < 5" for a comparison that always holds.
void check_structure(const Words& tokens) {
  std::vector<bool> compared = {false};  // for each open parenthesis
  for (const std::string_view token : tokens) {
    if (token == "(") {
      compared.push_back(false);
      if (compared.size() > limits::expression_depth + 1) {
        throw ExpressionError(
            fmt::format("Its parentheses lie more than {} deep, which is the limit. Simplify it.",
                        limits::expression_depth));
      }
    } else if (token == ")") {
      compared.pop_back();
      if (compared.empty()) throw ExpressionError("A ')' has no '(' before it.");
    } else if (token == ",") {
      if (compared.size() == 1) {
        throw ExpressionError(
            "A comma only separates a function's arguments. Write decimals with a point, as in "
            "2.5, and thousands with no separator.");
      }
      compared.back() = false;
    } else if (is_comparison(token.front())) {
      if (compared.back()) {
        throw ExpressionError(
            "Comparisons cannot be chained. Write (0 < x)*(x < 5) for 0 < x < 5.");
      }
      compared.back() = true;
    }
  }
  if (compared.size() > 1) throw ExpressionError("A '(' is never closed. Add the ')'.");
}

/// max(0,5) has two arguments, but whoever writes max(0,5, x) may have meant two as well.
void check_commas(const Words& tokens) {
  struct Call {
    std::string tight_pair;
    bool has_spaced_comma = false;
  };
  const auto is_whole = [](std::string_view token) { return std::ranges::all_of(token, is_digit); };
  std::vector<Call> calls(1);
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "(") calls.emplace_back();
    if (tokens[i] == ")") calls.pop_back();
    if (tokens[i] != ",") continue;
    Call& call = calls.back();
    if (tokens[i + 1].data() != tokens[i].data() + 1) {
      call.has_spaced_comma = true;
    } else if (is_whole(tokens[i - 1]) && is_whole(tokens[i + 1])) {
      call.tight_pair = std::string(tokens[i - 1]).append(",").append(tokens[i + 1]);
    }
    if (!call.has_spaced_comma || call.tight_pair.empty()) continue;
    throw ExpressionError(in_quotes(call.tight_pair) +
                          " may have a decimal comma. Write decimals with a point, as in 2.5, or "
                          "put a space after every comma.");
  }
}

/// muParser's language is wider than ours, so this lets only ours through to it.
std::string checked(std::string_view text, Expression::Of of) {
  if (text.size() > limits::expression_characters) {
    throw ExpressionError(
        fmt::format("It is too long: the limit is {} characters. Shorten it, or give a bed as a "
                    "`profile` or a `file`.",
                    limits::expression_characters));
  }
  const Words tokens = tokens_of(text);
  if (tokens.empty()) throw ExpressionError("It is empty.");
  std::string spelled;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (is_letter(token.front())) {
      check_name(token, i > 0 ? tokens[i - 1] : "", i + 1 < tokens.size() ? tokens[i + 1] : "", of);
    } else if (std::ranges::none_of(token, is_digit)) {
      check_symbol(token);
    }
    if (i > 0 && token != "(") spelled += ' ';  // muParser refuses "sin (x)"
    spelled += token;
  }
  check_structure(tokens);
  check_commas(tokens);
  return spelled;
}

std::string explain(const mu::ParserError& error) {
  const std::string token = in_quotes(split(error.GetToken(), ' ').front());
  switch (error.GetCode()) {
    case mu::ecTOO_MANY_PARAMS:
      return token + " has too many arguments. Write decimals with a point, not a comma.";
    case mu::ecTOO_FEW_PARAMS:
      return token + " has too few arguments.";
    case mu::ecUNEXPECTED_EOF:
      return "It ends too early.";
    case mu::ecEXPRESSION_TOO_LONG:
      return "It is too long.";
    default:
      return token + " is out of place. Look for a missing or doubled operator.";
  }
}

}  // namespace

struct Expression::Compiled {
  mu::Parser parser;
  double x = 0;
  double y = 0;
  double t = 0;
  std::string text;
  std::map<mu::erased_fun_type, std::string_view> names;  ///< The name of each function.

  template <class Apply>
  Apply* named(std::string_view name, Apply* apply) {
    names[reinterpret_cast<mu::erased_fun_type>(apply)] = name;
    return apply;
  }
};

Expression::Expression(std::string_view text, Of of) : compiled_(std::make_shared<Compiled>()) {
  compiled_->text = checked(text, of);
  mu::Parser& parser = compiled_->parser;
  try {
    // The optimiser multiplies out 2*(x - 5e6), which loses the digits of map coordinates.
    parser.EnableOptimizer(false);
    parser.ClearFun();
    const auto define = [&](const char* name, auto* apply) {
      parser.DefineFun(name, compiled_->named(name, apply));
    };
    for (const auto& [name, apply] : functions) define(name, apply);
    define("atan2", static_cast<double (*)(double, double)>(std::atan2));
    define("min", &extreme<-1>);
    define("max", &extreme<1>);
    define("if", &choose);
    parser.DefineInfixOprt("-", compiled_->named("negate", &negate));
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineVar("x", &compiled_->x);
    parser.DefineVar("y", &compiled_->y);
    parser.DefineVar("t", &compiled_->t);
    parser.SetExpr(compiled_->text);
    parser.Eval();  // compiles it
  } catch (const mu::ParserError& error) {
    throw ExpressionError(explain(error));
  }
}

double Expression::operator()(double x, double y, double t) const {
  compiled_->x = x;
  compiled_->y = y;
  compiled_->t = t;
  return compiled_->parser.Eval();
}

std::vector<Expression::Term> Expression::postfix() const {
  std::vector<Term> terms;
  const mu::Parser& parser = compiled_->parser;
  for (const mu::SToken* token = parser.GetByteCode().GetBase(); token->Cmd != mu::cmEND; ++token) {
    if (token->Cmd == mu::cmVAL) {
      terms.push_back({.number = token->Val.data2});
    } else if (token->Cmd == mu::cmVAR) {
      const double* at = token->Val.ptr;
      terms.push_back({at == &compiled_->x ? "x" : at == &compiled_->y ? "y" : "t"});
    } else if (token->Cmd != mu::cmFUNC) {
      terms.push_back({parser.GetOprtDef()[token->Cmd], 2});
    } else if (const auto named = compiled_->names.find(token->Fun.cb._pRawFun);
               named != compiled_->names.end()) {  // Only the sign + has no name.
      terms.push_back({named->second, std::abs(token->Fun.argc)});
    }
  }
  return terms;
}

bool Expression::uses(std::string_view variable) const {
  return std::ranges::count(tokens_of(compiled_->text), variable) > 0;
}

}  // namespace undula::input
