#include "waves/current.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "waves/dispersion.hpp"

namespace undula {
namespace {

class CarriedWave final : public PlaneWave {
 public:
  CarriedWave(std::shared_ptr<const PlaneWave> wave, double drift)
      : wave_(std::move(wave)), drift_(drift) {
    direction = wave_->direction;
    x0 = wave_->x0;
    y0 = wave_->y0;
    highest_wavenumber = wave_->highest_wavenumber;
    highest_omega = wave_->highest_omega + std::abs(drift) * highest_wavenumber;
  }

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override {
    std::vector<SurfaceValue> values;
    for (int n = 0; n < times.count; ++n) {
      const std::vector<SurfaceValue> line =
          wave_->sample({times[n], times.step},
                        {distances.first - drift_ * times[n], distances.step, distances.count});
      values.insert(values.end(), line.begin(), line.end());
    }
    return values;
  }

 private:
  std::shared_ptr<const PlaneWave> wave_;
  double drift_;
};

}  // namespace

/// The frequency is concave in k, so Newton's steps from zero climb to the root and never pass it.
std::optional<double> wavenumber_on_current(double omega, double drift, double depth,
                                            double gravity) {
  if (drift == 0) return wavenumber_of(omega, depth, gravity);
  double k = 0;
  for (int step = 0; step < 200; ++step) {
    const double speed = group_speed(k, depth, gravity) + drift;
    if (!(speed > 0)) return std::nullopt;
    const double change = (omega - angular_frequency(k, depth, gravity) - k * drift) / speed;
    k += change;
    if (change <= 1e-14 * k) break;
  }
  return k;
}

double blocking_period(double drift, double depth, double gravity) {
  if (std::sqrt(gravity * depth) + drift <= 0) return std::numeric_limits<double>::infinity();
  double passes = 0;
  double blocked = gravity / (drift * drift);  // This k has crests no faster than the current.
  for (int halving = 0; halving < 100; ++halving) {
    const double k = (passes + blocked) / 2;
    (group_speed(k, depth, gravity) + drift > 0 ? passes : blocked) = k;
  }
  return 2 * std::numbers::pi / (angular_frequency(passes, depth, gravity) + passes * drift);
}

std::shared_ptr<const PlaneWave> carried(std::shared_ptr<const PlaneWave> wave, double drift) {
  return drift == 0 ? wave : std::make_shared<CarriedWave>(std::move(wave), drift);
}

}  // namespace undula
