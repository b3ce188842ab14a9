// Anderson acceleration (M8) of the iteration x <- g(x), for beds on which that alone diverges.
//
//   (M8)  x = sum c_j g(x_j),  with the c_j of sum 1 that make |sum c_j (g(x_j) - x_j)| least
#pragma once

#include <array>
#include <vector>

#include "kernels/field.hpp"

namespace undula {

/// Returns the weights, with sum 1, that make a sum of `count` vectors shortest. `gram` holds their
/// inner products, row by row. Returns none if those are not finite or a vector is zero. The first
/// guesses use it too.
std::vector<double> shortest_mean(const std::vector<double>& gram, int count);

template <class Real>
class Anderson {
 public:
  static constexpr int depth = max_terms;

  Anderson(Executor& executor, const Layout& layout, int halo, int planes);

  static std::size_t bytes(const Layout& layout, int planes) {
    return 2 * depth * Field<Real>::bytes(layout, planes);
  }

  /// Forgets the iterates of the solve before.
  void restart() { count_ = 0; }
  /// Keeps x. Call it before an iteration turns x into g(x).
  void remember(const Real* x);
  /// Replaces g(x) by the mix of the last few whose change g(x) - x is least.
  void mix(Real* g);

 private:
  void combine(const Terms<Real>& terms, Real* result);
  [[nodiscard]] int slot() const { return count_ % depth; }

  Executor& executor_;
  Region region_;
  std::vector<Field<Real>> results_;
  std::vector<Field<Real>> changes_;
  Buffer<double> products_;
  std::array<std::array<double, depth>, depth> gram_{};
  int count_ = 0;
};

}  // namespace undula
