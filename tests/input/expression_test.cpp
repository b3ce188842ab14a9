#include "case/expression.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <utility>

#include "sample_cases.hpp"

namespace undula::input {
namespace {

TEST(Expression, FollowsTheRulesOfArithmetic) {
  const double x = 3;
  const double y = 0.5;
  const std::pair<const char*, double> cases[] = {
      {"-x^2", -9},
      {"-2^2", -4},
      {"1 - -x^2", 10},
      {"exp(-(x-1)^2)", std::exp(-4)},
      {"2^3^2", 512},
      {"2^-1*x", 1.5},
      {"2^-x^2", 1.0 / 512},
      {"2*-x^2", -18},
      {"12/x/2", 2},
      {"6/-x*2", -4},
      {"1-x-2", -4},
      {"+x", 3},
      {"pi", std::numbers::pi},
      {"log(x)", std::log(x)},
      {"1e-3*x + .5 + 2. + 1E+1", 12.503},
      {"010", 10},
      {"sin (x)\n + cos(y)", std::sin(x) + std::cos(y)},
      {"min(4, x, 7) + max(1, y, -2)", 4},
      {"if(x > 2, 1, 2) + if(x <= 2, 10, 20)", 21},
      {"if(x > 5, sqrt(-1), 7)", 7},
      {"(x == 3) + (y != 3) + (x >= 4) + (y < 1)", 3},
      {"x - 1 > 1 + y", 1},
      {"x>-1", 1},
      {"atan2(y, -x)", std::atan2(y, -x)},
      {"sech(y)*cosh(y)", 1},
      {"asinh(-1e8)", std::asinh(-1e8)},
      {"abs(-x) + tanh(y)", 3 + std::tanh(y)},
  };
  for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(Expression(text)(x, y), value) << text;
}

TEST(Expression, KeepsTheDigitsOfMapCoordinates) {
  EXPECT_EQ(Expression("0.1*(x - 5000000)")(5000001, 0), 0.1);
}

TEST(Expression, NeverHidesNotANumber) {
  for (const char* text :
       {"max(1, sqrt(x))", "max(sqrt(x), 1)", "min(1, log(x), 2)", "if(sqrt(x), 1, 2)"}) {
    EXPECT_TRUE(std::isnan(Expression(text)(-1, 0))) << text;
  }
}

TEST(Expression, RefusesWhatIsNotInTheLanguageAndSaysWhy) {
  const std::pair<const char*, const char*> cases[] = {
      {"x**2", "with ^"},
      {"2,5", "decimals with a point"},
      {"(2,5)", "out of place"},
      {"sqrt(2,5)", "too many arguments"},
      {"if(x, 1)", "too few arguments"},
      {"x = 3", "=="},
      {"if(x = 3, 1, 2)", "=="},
      {"0 < x < 5", "(0 < x)*(x < 5)"},
      {"x > 0 && y > 0", "Join conditions"},
      {"x > 0 ? 1 : 2", "'?'"},
      {"sqr(x)", "'sqrt'?"},
      {"ln(x)", "'log'?"},
      {"X", "'x'?"},
      {"_e", "not known"},
      {"sum(1, 2)", "not known"},
      {"2x", "* is missing"},
      {"5 m", "no unit"},
      {"(x", "never closed"},
      {"x)", "no '('"},
      {"x +", "ends too early"},
      {"x y", "out of place"},
      {"2 (x)", "out of place"},
      {"1.2.3", "out of place"},
      {"sin", "is a function"},
      {" ", "empty"},
      {"2 × x", "keyboard"},
  };
  for (const auto& [text, cause] : cases) {
    try {
      ADD_FAILURE() << text << " gave " << Expression(text)(1, 1);
    } catch (const ExpressionError& error) {
      EXPECT_TRUE(says(error.what(), {cause})) << text;
    }
  }
}

}  // namespace
}  // namespace undula::input
