#include "waves/highest_wave.hpp"

#include <array>
#include <cmath>

namespace undula {
namespace {

/// The fit (a1 x + a2 x^2 + a3 x^3) / (1 + b1 x + b2 x^2 + b3 x^3), with x the length in depths.
struct RationalFit {
  std::array<double, 3> a;
  std::array<double, 3> b;

  double operator()(double x) const {
    return x * (a[0] + x * (a[1] + x * a[2])) / (1 + x * (b[0] + x * (b[1] + x * b[2])));
  }
};

constexpr RationalFit height_fit{{0.141063, 0.0095721, 0.0077829},
                                 {0.0788340, 0.0317567, 0.0093407}};

// These fit c^2 / gh of the highest wave, and are printed by tests/waves/highest_speed_fit.py.
// a1 gives the limit for deep water (c^2 k / g = 1.1931), and a3 / b3 that for the solitary wave
// (1.6657). The rest is a least-squares fit, good to 0.4%, to stream-function waves from 1 to 40
// depths long at 97% of the highest, where the speed has all but stopped changing with the height.
constexpr RationalFit eulerian_speed_fit{{0.189888, 0.025025, 0.025122},
                                         {0.167116, 0.084982, 0.015082}};
constexpr RationalFit mass_speed_fit{{0.189888, 0.012948, 0.030163},
                                     {0.122043, 0.115168, 0.018108}};

double length_of_highest(const WaveRequest& request) {
  const RationalFit& speed_squared =
      request.mean_flow == WaveRequest::MeanFlow::mass ? mass_speed_fit : eulerian_speed_fit;
  const double period = request.period * std::sqrt(request.gravity / request.depth);
  // Each pass of L = c(L) T at least halves the error in log L.
  double length = period;
  for (int pass = 0; pass < 50; ++pass) length = period * std::sqrt(speed_squared(length));
  return length * request.depth;
}

}  // namespace

double highest_height(double length, double depth) {
  return depth * height_fit(length / depth);
}

double highest_height(const WaveRequest& request) {
  return highest_height(request.length > 0 ? request.length : length_of_highest(request),
                        request.depth);
}

}  // namespace undula
