#include "grid/column_basis.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numbers>
#include <numeric>

#include "grid/sampling.hpp"
#include "kernels/column_series.hpp"

namespace undula {
namespace {

struct Quadrature {
  std::vector<double> points;
  std::vector<double> weights;
};

/// Returns P_0 to P_degree at x.
std::vector<double> legendre(int degree, double x) {
  std::vector<double> p{1, x};
  for (int n = 1; n < degree; ++n) p.push_back(((2 * n + 1) * x * p[n] - n * p[n - 1]) / (n + 1));
  return p;
}

/// Returns Gauss and Legendre's rule from 0 to 1.
Quadrature gauss_rule(int count) {
  Quadrature rule;
  for (int k = 0; k < count; ++k) {
    double x = -std::cos(std::numbers::pi * (k + 0.75) / (count + 0.5));
    double slope = 0;
    for (int iteration = 0; iteration < 6; ++iteration) {
      const std::vector<double> p = legendre(count, x);
      slope = count * (x * p[count] - p[count - 1]) / (x * x - 1);
      x -= p[count] / slope;
    }
    rule.points.push_back((x + 1) / 2);
    rule.weights.push_back(1 / ((1 - x * x) * slope * slope));
  }
  return rule;
}

/// Appends the Legendre coefficients of the polynomial that has `values` at the rule's points.
void append_series(const Quadrature& rule, const Eigen::VectorXd& values,
                   std::vector<double>& series) {
  const auto count = static_cast<int>(rule.points.size());
  const std::size_t first = series.size();
  series.resize(first + count);
  for (int k = 0; k < count; ++k) {
    const std::vector<double> p = legendre(count, 2 * rule.points[k] - 1);
    for (int n = 0; n < count; ++n) {
      series[first + n] += (2 * n + 1) * rule.weights[k] * values[k] * p[n];
    }
  }
}

/// Returns the matrix that differentiates a polynomial which is zero at 1, at the rule's points.
Eigen::MatrixXd derivative_matrix(const Quadrature& rule) {
  const auto count = static_cast<int>(rule.points.size());
  std::vector<double> nodes = rule.points;
  nodes.push_back(1);
  Eigen::MatrixXd matrix(count, count);
  for (int k = 0; k < count; ++k) {
    const std::vector<double> weights = stencil_weights(nodes, nodes[k], 1);
    for (int l = 0; l < count; ++l) matrix(k, l) = weights[l];
  }
  return matrix;
}

}  // namespace

ColumnBasis::ColumnBasis(int modes, double stretch) {
  const Quadrature rule = gauss_rule(modes);
  const Eigen::Map<const Eigen::ArrayXd> xi(rule.points.data(), modes);
  const Eigen::Map<const Eigen::ArrayXd> plain_weight(rule.weights.data(), modes);
  // Sigma is the integral of the polynomial through these values. The rule then integrates the
  // derivative of sigma times a mode exactly, which the volume flux relies on.
  Eigen::ArrayXd sigma_slope = (-stretch * xi).exp();
  sigma_slope /= (plain_weight * sigma_slope).sum();
  const Eigen::VectorXd root_weight = (plain_weight * sigma_slope).sqrt();

  const Eigen::MatrixXd along_xi =
      derivative_matrix(rule) * root_weight.cwiseInverse().asDiagonal();
  const Eigen::MatrixXd scaled =
      (root_weight.array() / sigma_slope).matrix().asDiagonal() * along_xi;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      scaled.transpose().lazyProduct(scaled));
  // Signs are fixed so that saved guesses do not depend on the library.
  Eigen::MatrixXd vectors = solver.eigenvectors();
  for (int m = 0; m < modes; ++m) {
    if (root_weight.dot(vectors.col(m)) < 0) vectors.col(m) *= -1;
    append_series(rule, along_xi.lazyProduct(vectors.col(m)), series);
    stiffness.push_back(scaled.lazyProduct(vectors.col(m)).squaredNorm());
    mean.push_back(root_weight.dot(vectors.col(m)));
  }
  append_series(rule, sigma_slope, series);

  const ColumnSeries functions{series.data(), modes};
  for (int k = 0; k < modes; ++k) {
    sigma.push_back(1 + functions.evaluate(modes, xi[k]).value);
    weight.push_back(root_weight[k] * root_weight[k]);
    value.emplace_back();
    slope.emplace_back();
    for (int m = 0; m < modes; ++m) {
      value[k].push_back(vectors(k, m) / root_weight[k]);
      slope[k].push_back(functions.evaluate(m, xi[k]).slope / sigma_slope[k]);
    }
  }
  on_bed = at(0);
  for (int m = 0; m < modes; ++m) {
    slope_at_surface.push_back(functions.mode(m, functions.coordinate(1)).slope);
  }

  const Quadrature fine = gauss_rule(64 + modes);
  for (std::size_t k = 0; k < fine.points.size(); ++k) {
    const Tangent map = functions.evaluate(modes, fine.points[k]);
    fine_sigma_.push_back(1 + map.value);
    std::vector<double>& row = fine_weights_.emplace_back(modes + 1, fine.weights[k] * map.slope);
    for (int m = 0; m < modes; ++m) row[m] *= functions.evaluate(m, fine.points[k]).value;
  }
}

std::vector<double> ColumnBasis::at(double level) const {
  const ColumnSeries functions{series.data(), modes()};
  const Tangent xi = functions.coordinate(level);
  std::vector<double> values(modes());
  for (int m = 0; m < modes(); ++m) values[m] = functions.mode(m, xi).value;
  return values;
}

std::vector<double> ColumnBasis::project(const std::function<double(double)>& profile) const {
  std::vector<double> integrals(modes() + 1);
  for (std::size_t k = 0; k < fine_sigma_.size(); ++k) {
    const double sample = profile(fine_sigma_[k]);
    for (int m = 0; m <= modes(); ++m) integrals[m] += fine_weights_[k][m] * sample;
  }
  // The modes fall short of a constant by one polynomial, whose part in the volume they take over.
  const double missing =
      integrals.back() - std::inner_product(mean.begin(), mean.end(), integrals.begin(), 0.0);
  for (int m = 0; m < modes(); ++m) integrals[m] += missing * mean[m];
  return integrals;
}

std::vector<double> ColumnBasis::project_lifted(
    const std::function<double(double)>& profile) const {
  return project([&](double level) {
    constexpr double step = 1e-6;
    const double below = profile(level - step);
    return below + level * (profile(level) - below) / step;
  });
}

}  // namespace undula
