#include "laplace/least_squares.hpp"

#include <Eigen/Cholesky>

namespace undula {

std::vector<double> shortest_mean(const std::vector<double>& gram, int count) {
  const Eigen::Map<const Eigen::MatrixXd> products(gram.data(), count, count);
  // Once the vectors have unit length, only their near-dependence can spoil the solve.
  const Eigen::VectorXd scale = products.diagonal().cwiseSqrt().cwiseInverse();
  Eigen::MatrixXd cosines = scale.asDiagonal() * products * scale.asDiagonal();
  cosines.diagonal().array() += 1e-12;
  Eigen::VectorXd weights = scale.cwiseProduct(cosines.ldlt().solve(scale));
  weights /= weights.sum();
  if (!weights.allFinite()) return {};
  return {weights.begin(), weights.end()};
}

}  // namespace undula
