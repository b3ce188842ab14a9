#include "waves/stored_wave.hpp"

#include <algorithm>
#include <array>

#include "grid/sampling.hpp"
#include "kernels/surface/ramp.hpp"

namespace undula {
namespace {

/// The weights of the six points around a coordinate.
struct Around {
  Around(const EvenPoints& points, double at) {
    const double place = (at - points.first) / points.step;
    first = static_cast<int>(std::floor(place)) - 2;
    weights = stencil_weights(std::array{0.0, 1.0, 2.0, 3.0, 4.0, 5.0}, place - first, 0);
  }

  int first;
  std::vector<double> weights;
};

}  // namespace

StoredWave::StoredWave(EvenPoints times, EvenPoints distances, double ramp)
    : times_(times), distances_(distances), ramp_(ramp), values_(index(times.count, 0)) {}

void StoredWave::set(int time, int distance, SurfaceValue value) {
  values_.at(index(time, distance)) = {static_cast<float>(value.eta),
                                       static_cast<float>(value.phi)};
}

std::vector<SurfaceValue> StoredWave::row_at(double time) const {
  std::vector<SurfaceValue> row(distances_.count);
  const Around around(times_, std::min(time, times_[times_.count + 3]));
  for (int n = around.first; const double weight : around.weights) {
    const double share = weight * ramp_share(time, ramp_);
    for (int i = 0; i < distances_.count && n >= 0 && n < times_.count; ++i) {
      row[i].eta += share * values_[index(n, i)][0];
      row[i].phi += share * values_[index(n, i)][1];
    }
    ++n;
  }
  return row;
}

std::vector<SurfaceValue> StoredWave::sample(EvenPoints times, EvenPoints distances) const {
  std::vector<Around> places;
  places.reserve(distances.count);
  for (int i = 0; i < distances.count; ++i) places.emplace_back(distances_, distances[i]);
  std::vector<SurfaceValue> values;
  for (int t = 0; t < times.count; ++t) {
    const std::vector<SurfaceValue> row = row_at(times[t]);
    for (const Around& around : places) {
      SurfaceValue& value = values.emplace_back();
      for (int i = around.first; const double weight : around.weights) {
        const SurfaceValue& known = row[std::clamp(i++, 0, distances_.count - 1)];
        value.eta += weight * known.eta;
        value.phi += weight * known.phi;
      }
    }
  }
  return values;
}

}  // namespace undula
