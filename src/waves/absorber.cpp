// A flow through a wall also stirs waves that cling to it, and so acts as if it had inertia. A
// profile that is strong at the surface and at the bed has the least. A small filter, fitted over
// the sea's band, takes out most of the rest.
#include "waves/absorber.hpp"

#include <Eigen/Dense>
#include <numeric>
#include <unsupported/Eigen/Polynomials>

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;
using Polynomial = Eigen::VectorXd;  ///< Its coefficients, from the constant up.
using Shape = std::function<double(double)>;

/// No filter takes all of a wave, or none of it, over a band.
constexpr double least_reflection = 0.01;
constexpr double most_reflection = 0.985;

Polynomial product(const Polynomial& a, const Polynomial& b) {
  Polynomial both = Polynomial::Zero(a.size() + b.size() - 1);
  for (Eigen::Index n = 0; n < a.size(); ++n) both.segment(n, b.size()) += a[n] * b;
  return both;
}

Eigen::VectorXcd roots_of(const Polynomial& polynomial) {
  return Eigen::PolynomialSolver<double, Eigen::Dynamic>(polynomial).roots();
}

/// Returns the polynomial in p, with its roots on the left, whose squared size at p = i x is the
/// given polynomial in x^2.
Polynomial stable_factor(const Polynomial& of_square) {
  Eigen::VectorXcd roots = roots_of(of_square);
  for (Complex& root : roots) root = -std::sqrt(-root);
  Eigen::VectorXcd factor;
  Eigen::roots_to_monicPolynomial(roots, factor);
  return std::sqrt(of_square[of_square.size() - 1]) * factor.real();
}

/// The wall that reflects `of_long` below `edge` rad/s, and `of_sea` above 1.2 times that. Between
/// them it follows an elliptic filter of fifth order. Of all such walls it holds the least water.
Impedance two_level_wall(double of_sea, double of_long, double edge) {
  // The zeros of that filter's characteristic function, which the ratio 1.2 fixes.
  constexpr std::array zeros{0.97296797, 0.69650209};
  constexpr double ripple = 0.2;  // It leaves the long waves within 2%.
  Polynomial above(2);
  above << 0, ripple * ripple;
  Polynomial below = Polynomial::Ones(1);
  for (const double zero : zeros) {
    const Eigen::Vector2d up = Eigen::Vector2d(-zero * zero, 1) / (1 - zero * zero);
    const double pole = std::pow(1.2 / zero, 2);
    const Eigen::Vector2d down = Eigen::Vector2d(-pole, 1) / (1 - pole);
    above = product(above, product(up, up));
    below = product(below, product(down, down));
  }
  below.conservativeResizeLike(Polynomial::Zero(above.size()));
  const Polynomial sent = stable_factor(of_long * of_long * below + of_sea * of_sea * above);
  const Polynomial met = stable_factor(below + above);
  const Polynomial flow = met - sent;
  const Polynomial slope = flow.tail(5).cwiseProduct(Polynomial::LinSpaced(5, 1, 5));
  Impedance wall{.direct = (1 + of_sea) / (1 - of_sea)};
  std::size_t used = 0;
  for (const Complex pole : roots_of(flow)) {
    const Complex residue =
        edge * Eigen::poly_eval(Polynomial(met + sent), pole) / Eigen::poly_eval(slope, pole);
    if (std::abs(pole) < 1e-7) {
      wall.filling = residue.real();
    } else if (pole.imag() > -1e-9 && used < 3) {
      wall.poles.at(used) = edge * pole;
      wall.residues.at(used++) = pole.imag() < 1e-9 ? residue / 2.0 : residue;
    }
  }
  return wall;
}

/// The wall that would be right if its flow had no inertia.
Impedance ideal_wall(const AbsorberRequest& request) {
  const double plain = std::min(request.reflection, most_reflection);
  Impedance wall{.direct = (1 + plain) / (1 - plain)};
  if (request.peaks.empty()) {
    wall.filling = wall.direct / request.lag;
    return wall;
  }
  const double lowest = std::ranges::min(request.peaks);
  const double of_long = std::max(request.of_long_waves, least_reflection);
  if (std::abs(of_long - plain) > 2 * least_reflection) {
    wall = two_level_wall(std::max(plain, least_reflection), of_long, lowest / 2);
  }
  if (wall.filling == 0) wall.filling = lowest / two_pi / request.periods_to_fill;
  return wall;
}

/// A profile that suits the sea sends out long waves of only this `height`, so their impedance is
/// asked to be that much less.
AbsorberRequest allowing_for(double height, AbsorberRequest request) {
  const double ratio = height * (1 + request.of_long_waves) / (1 - request.of_long_waves);
  request.of_long_waves = std::max((ratio - 1) / (ratio + 1), 0.0);
  return request;
}

/// cosh(a sigma) / cosh(a), in a form that cannot overflow.
Shape decaying(double a) {
  return [a](double sigma) {
    return (std::exp(a * (sigma - 1)) + std::exp(-a * (sigma + 1))) / (1 + std::exp(-2 * a));
  };
}

/// The frequencies in rad/s at which the wall is fitted, and the weight of each.
struct FitPoints {
  FitPoints(const AbsorberRequest& request, const WallResponse& response) {
    constexpr int count = 14;
    top = std::max(std::min(request.band.high, response.omega_at(7)), 1.5 * request.band.low);
    for (int n = 0; n < count; ++n) {
      omegas.push_back(request.band.low * std::pow(top / request.band.low, n / (count - 1.0)));
      weights.push_back(1);
    }
    for (const double peak : request.peaks) {
      if (peak > top) continue;
      omegas.push_back(peak);
      weights.push_back(2);
    }
  }

  double top;
  std::vector<double> omegas;
  std::vector<double> weights;
};

/// A wall and how far it misses.
struct Fit {
  Impedance impedance;
  double miss = HUGE_VAL;
};

/// Adds two resonances to the ideal wall, so that it suits the elevations that its flow makes.
Fit fitted(const Impedance& ideal, const FitPoints& points,
           const std::vector<WallElevation>& elevations, double low) {
  const std::array poles{std::sqrt(low * points.top) * Complex(-0.55, 0.7),
                         points.top * Complex(-0.32, 1.2)};
  const auto terms = [&](double omega) {
    Eigen::RowVectorXcd row(5);
    row[0] = 1;
    for (int n = 0; n < 4; ++n) {
      const Complex pole = poles.at(n / 2);
      const Complex unit = std::abs(pole) * (n % 2 == 0 ? Complex(1, 0) : Complex(0, 1));
      row[1 + n] = unit / (Complex(0, omega) - pole) +
                   std::conj(unit) / (Complex(0, omega) - std::conj(pole));
    }
    return row;
  };
  const Eigen::Index count = std::ssize(points.omegas);
  Eigen::MatrixXd rows = Eigen::MatrixXd::Zero(2 * count + 6, 5);
  Eigen::VectorXd wanted = Eigen::VectorXd::Zero(rows.rows());
  for (Eigen::Index n = 0; n < count; ++n) {
    const Complex own = ideal.at(points.omegas[n]);
    const Complex lack = (elevations[n].sent - 1) * own - elevations[n].local;
    // This is how much the reflection changes with the impedance. Its phase matters less.
    const double weight = points.weights[n] * 2 / (elevations[n].sent * std::norm(own + 1.0));
    const double of_phase = weight / std::sqrt(ideal.direct);
    rows.row(2 * n) = weight * terms(points.omegas[n]).real();
    rows.row(2 * n + 1) = of_phase * terms(points.omegas[n]).imag();
    wanted.segment(2 * n, 2) << weight * lack.real(), of_phase * lack.imag();
  }
  const double scale = 4 / std::pow(ideal.direct + 1, 2);
  rows.block(2 * count, 1, 4, 4).diagonal().setConstant(0.03 * scale);
  for (const int n : {0, 1})
    rows.row(2 * count + 4 + n) = 0.3 * scale * terms(n * 0.7 * low).real();
  const Eigen::VectorXd x = rows.colPivHouseholderQr().solve(wanted);
  Fit fit{ideal, (rows * x - wanted).norm()};
  fit.impedance.direct += x[0];
  for (const int n : {0, 1}) {
    fit.impedance.poles.at(3 + n) = poles.at(n);
    fit.impedance.residues.at(3 + n) = std::abs(poles.at(n)) * Complex(x[1 + 2 * n], x[2 + 2 * n]);
  }
  return fit;
}

/// Raises the resistance until the wall can give energy at no frequency.
void make_passive(Impedance& wall, double top) {
  constexpr int samples = 2000;
  double least = wall.direct - 0.5;
  for (int n = 0; n < samples; ++n)
    least = std::min(least, wall.at(top * std::pow(1000, 1.3 * n / samples - 1)).real());
  wall.direct -= std::min(least - 1e-3, 0.0);
}

}  // namespace

Complex Impedance::at(double omega) const {
  const Complex p(0, omega);
  Complex sum = direct + filling / p;
  for (int n = 0; n < states; ++n)
    sum += residues.at(n) / (p - poles.at(n)) +
           std::conj(residues.at(n)) / (p - std::conj(poles.at(n)));
  return sum;
}

Absorber design_absorber(const ColumnBasis& basis, WaterAtWall water,
                         const AbsorberRequest& request) {
  const WallResponse response(basis, water);
  const double speed = std::sqrt(water.gravity / water.depth);
  Absorber best{[speed](double /*sigma*/) { return speed; }, 0, ideal_wall(request)};
  if (!request.peaks.empty()) {
    const Impedance plain = best.impedance;
    const FitPoints points(request, response);
    const double middle = std::sqrt(request.band.low * points.top);
    const double kh = wavenumber_of(middle, water.depth, water.gravity) * water.depth;
    // A profile that is steeper, or strongest at the bed, fits a little better, but is unstable
    // under high waves.
    const std::array shapes{decaying(std::max(4.0, 3 * kh)), decaying(0.2 * kh)};
    std::array<std::vector<WallElevation>, 2> elevations;
    std::array<double, 2> sizes{};
    std::array<double, 2> of_long{};  // The long wave that each sends out.
    for (const int n : {0, 1}) {
      const std::vector<double> forcing = response.forcing(shapes.at(n));
      sizes.at(n) = 1 / std::max(response.elevation(forcing, middle).sent, 1e-9 / speed);
      of_long.at(n) = sizes.at(n) * forcing.front() / (speed * water.depth);
      for (const double omega : points.omegas) {
        elevations.at(n).push_back(sizes.at(n) * response.elevation(forcing, omega));
      }
    }
    double least = HUGE_VAL;
    for (int tenths = 0; tenths < 10; ++tenths) {
      const double share = 0.1 * tenths;
      std::vector<WallElevation> mixed;
      mixed.reserve(points.omegas.size());
      for (std::size_t n = 0; n < points.omegas.size(); ++n) {
        mixed.push_back(share * elevations[0][n] + (1 - share) * elevations[1][n]);
      }
      const Fit fit = fitted(
          request.of_long_waves == 1
              ? plain
              : ideal_wall(allowing_for(share * of_long[0] + (1 - share) * of_long[1], request)),
          points, mixed, request.band.low);
      // Of two that are about as good, the smoother profile is taken.
      if (!(fit.miss + 0.01 * share < least)) continue;
      least = fit.miss + 0.01 * share;
      best.impedance = fit.impedance;
      best.profile = [shapes, a = share * sizes[0], b = (1 - share) * sizes[1]](double sigma) {
        return a * shapes[0](sigma) + b * shapes[1](sigma);
      };
    }
    make_passive(best.impedance, points.top);
  }
  const std::vector<double> forcing = response.forcing(best.profile);
  if (!request.peaks.empty()) {
    best.sent = response.elevation(forcing, std::ranges::min(request.peaks)).sent;
    best.reading = response.reading(std::ranges::min(request.peaks));
  }
  best.drain = std::reduce(forcing.begin(), forcing.end()) / static_cast<double>(forcing.size());
  return best;
}

}  // namespace undula
