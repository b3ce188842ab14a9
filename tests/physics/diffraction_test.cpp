// Small waves around a breakwater, a gap and a cylinder, against linear theory.
#include <Eigen/LU>
#include <functional>

#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Diffraction);

constexpr Complex i_unit{0, 1};
constexpr double amplitude = 1e-5;
/// Of waves 1 m long.
constexpr double k = 2 * pi;
constexpr double depth = 0.2;
const double period = 2 * pi / omega_of(k, depth);

Complex hankel(double order, double x) {
  return {std::cyl_bessel_j(order, x), std::cyl_neumann(order, x)};
}

std::string plane_waves(double direction, int periods, int steps_a_period) {
  return fmt::format(R"(
bathymetry: {{depth: {}}}
waves: {{type: linear, height: {}, length: 1, direction: {}, ramp: {}}}
time: {{end: {}, step: {}}}
)",
                     depth, 2 * amplitude, direction, 4 * period, periods * period,
                     period / steps_a_period);
}

/// The largest difference from `theory` in the amplitude, at the nodes where that has a value.
double worst_error(Basin& basin, const std::function<std::optional<double>(Point)>& theory) {
  const std::vector<Complex> found = basin.harmonics(period, 2).front();
  const Grid& grid = basin.grid();
  double worst = 0;
  int count = 0;
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      if (!basin.setup.site->is_wet(grid.index(i, j))) continue;
      const auto expected = theory({grid.x.node(i), grid.y.node(j)});
      if (!expected) continue;
      worst = std::max(worst, std::abs(std::abs(found[grid.index(i, j)]) / amplitude - *expected));
      ++count;
    }
  }
  EXPECT_GT(count, 50);
  return worst;
}

/// Sommerfeld's solution for waves along +x and a wall along the negative y axis.
double behind_breakwater(Point at) {
  const auto fresnel = [](double end) {
    constexpr int parts = 400;
    Complex sum;
    for (int n = 0; n < parts; ++n)
      sum += std::polar(end / parts, std::pow((n + 0.5) * end / parts, 2));
    return 0.5 + std::polar(1 / std::sqrt(pi), -pi / 4) * sum;
  };
  const double angle = std::atan2(at.y, at.x);
  const double root = std::sqrt(2 * k * at.length());
  return std::abs(fresnel(root * std::sin(angle / 2)) * std::polar(1.0, k * at.x) +
                  fresnel(-root * std::cos(angle / 2)) * std::polar(1.0, -k * at.x));
}

TEST_P(Diffraction, BehindASemiInfiniteBreakwater) {
  // The block takes up what runs along the lee of the wall, as an endless one would.
  Basin basin(device(), plane_waves(0, 26, 16) + R"(
domain: {x: [-3, 6], y: [-5, 5.5]}
grid: {dx: 0.0625, dy: 0.0625, nz: 7}
boundaries:
  west: {type: generation, width: 2}
  east: {type: absorption, width: 2}
  north: {type: generation, width: 2}
structures:
- wall: [[0, -6], [0, 0]]
- {polygon: [[0.01, -6], [7, -6], [7, -4.9], [0.01, -4.9]], reflection: 0}
)");
  const double error = worst_error(basin, [](Point at) -> std::optional<double> {
    if (at.x < 0.01 || at.length() < 1 || at.length() > 3) return {};
    return behind_breakwater(at);
  });
  EXPECT_LT(measured("error in Kd", error), 0.05);
}

/// Behind a gap in a wall along the y axis: sources in the gap, so strong that the potential there
/// is the incoming wave's.
class GapSolution {
 public:
  explicit GapSolution(double width) {
    for (int n = 0; n <= panels; ++n) ends_.push_back(-width / 2 * std::cos(pi * n / panels));
    Eigen::MatrixXcd influence(panels, panels);
    for (int m = 0; m < panels; ++m) {
      for (int n = 0; n < panels; ++n) influence(m, n) = of_panel(n, {0, middle(m)});
    }
    strengths_ = influence.partialPivLu().solve(Eigen::VectorXcd::Ones(panels));
  }

  [[nodiscard]] double at(Point point) const {
    Complex sum;
    for (int n = 0; n < panels; ++n) {
      sum += strengths_[n] * (ends_[n + 1] - ends_[n]) *
             hankel(0, k * (point - Point{0, middle(n)}).length());
    }
    return std::abs(sum);
  }

 private:
  static constexpr int panels = 40;

  [[nodiscard]] double middle(int n) const { return (ends_[n] + ends_[n + 1]) / 2; }

  /// At a point of the gap. The Hankel function's logarithm is integrated exactly.
  [[nodiscard]] Complex of_panel(int n, Point point) const {
    const auto integral_of_log = [&](double y) { return y * (std::log(std::abs(y)) - 1); };
    const double distance = std::max(std::abs(point.y - middle(n)), 1e-9);
    const Complex smooth = hankel(0, k * distance) - 2.0 * i_unit / pi * std::log(distance);
    return smooth * (ends_[n + 1] - ends_[n]) +
           2.0 * i_unit / pi *
               (integral_of_log(ends_[n + 1] - point.y) - integral_of_log(ends_[n] - point.y));
  }

  std::vector<double> ends_;
  Eigen::VectorXcd strengths_;
};

TEST_P(Diffraction, ThroughAGap) {
  for (const auto& [width, x] : {std::pair(1.0, 0.0), {1.9, 0.02}}) {
    // The south side is the line of symmetry.
    Basin basin(device(), plane_waves(0, 22, 16) + fmt::format(R"(
domain: {{x: [-3, 6], y: [0, 6]}}
grid: {{dx: 0.0625, dy: 0.0625, nz: 7}}
boundaries:
  west: {{type: generation, width: 2}}
  east: {{type: absorption, width: 2}}
  north: {{type: wall}}
structures:
- wall: [[{0}, {1}], [{0}, 7]]
- {{polygon: [[0.03, 7], [7, 7], [7, 5.9], [0.03, 5.9]], reflection: 0}}
)",
                                                               x, width / 2));
    const GapSolution gap(width);
    const double error = worst_error(basin, [&, x = x, width = width](Point at) {
      const Point from_gap{at.x - x, at.y};
      const bool counts =
          from_gap.x > 0.01 && (from_gap - Point{0, width / 2}).length() >= 1 && at.length() < 3.5;
      return counts ? std::optional(gap.at(from_gap)) : std::nullopt;
    });
    EXPECT_LT(measured("error in Kd", error), 0.05);
  }
}

/// MacCamy and Fuchs, for waves along +x.
double around_cylinder(Point at, double radius) {
  Complex sum;
  for (int m = 0; m < 14; ++m) {
    const Complex slope = m / (k * radius) * hankel(m, k * radius) - hankel(m + 1, k * radius);
    sum -= (m == 0 ? 1.0 : 2.0) * std::pow(i_unit, m) * slope.real() / slope *
           hankel(m, k * at.length()) * std::cos(m * std::atan2(at.y, at.x));
  }
  return std::abs(sum + std::polar(1.0, k * at.x));
}

TEST_P(Diffraction, AroundACylinderAndBetterOnAFinerGrid) {
  const double radius = 1 / k;
  std::vector<double> errors;
  for (const int across : {4, 8, 30}) {
    if (across > 8 && GetParam() == Backend::cpu) break;  // It would take ten minutes.
    Basin basin(device(),
                plane_waves(0, 16, 4 * across) + fmt::format(R"(
domain: {{x: [-4, 4], y: [0, 4]}}
grid: {{nx: {}, ny: {}, nz: 7}}
boundaries:
  west: {{type: generation, width: 2.5}}
  east: {{type: generation, width: 2.5}}
  north: {{type: generation, width: 2.5}}
structures: [{{circle: {{center: [0, 0], radius: {}}}}}]
)",
                                                             26 * across, 13 * across, radius));
    errors.push_back(measured("error / a", worst_error(basin, [&](Point at) {
                                return at.length() < 0.6
                                           ? std::optional(around_cylinder(at, radius))
                                           : std::nullopt;
                              })));
  }
  EXPECT_LT(errors[1], 0.03);
  EXPECT_LT(errors.back(), 0.03);
  EXPECT_LT(errors[1], 0.6 * errors[0]);
}

TEST_P(Diffraction, AroundAThinPileOnTheChosenGrid) {
  const double radius = 0.5 / k;
  Basin basin(device(), plane_waves(0, 16, 64) + fmt::format(R"(
domain: {{x: [-4, 4], y: [0, 4]}}
boundaries:
  west: {{type: generation, width: 2.5}}
  east: {{type: generation, width: 2.5}}
  north: {{type: generation, width: 2.5}}
structures: [{{circle: {{center: [0, 0], radius: {}}}}}]
)",
                                                             radius));
  EXPECT_FALSE(basin.grid().is_even());
  const double error = worst_error(basin, [&](Point at) {
    return at.length() < 0.3 ? std::optional(around_cylinder(at, radius)) : std::nullopt;
  });
  EXPECT_LT(measured("error / a", error), 0.03);
}

}  // namespace
}  // namespace undula::testing
