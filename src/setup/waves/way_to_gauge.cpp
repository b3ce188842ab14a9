#include "setup/waves/way_to_gauge.hpp"

namespace undula::input {

WayToGauge::WayToGauge(const Train& train, double median) : train_(train) {
  if (train.side) way_ = Approach::to(train.site, *train.side, train.direction, train.position);
  if (!way_) return;
  // The outer half of a zone will be level, and its waves are whole from there on.
  free_length_ = way_->length() - (train.has_zone() ? two_pi / train.wavenumber(median) : 0);
  slopes_ = free_length_ > 0 && !way_->is_level_at(train.depth);
}

void WayToGauge::carry_to_side(Sea& sea) const {
  if (!slopes_) return;
  for (Component& wave : sea.components) {
    const std::complex<double> change = way_->change_of(wave.omega, train_.depth);
    const double stretch = train_.wavenumber(wave.omega) / std::hypot(wave.kx, wave.ky);
    wave = {wave.amplitude / std::abs(change), wave.omega, stretch * wave.kx, stretch * wave.ky,
            wave.phase - std::arg(change)};
  }
  sea.depth = train_.depth;
}

std::string_view WayToGauge::bar_to_flume() const {
  if (!train_.side) return "no side makes its waves. Make them in a generation zone";
  if (std::abs(train_.drift) > 1e-9) return "it rides on a current. Check it with a gauge there";
  if (!way_) {
    return "its waves have no straight way through open water to `position`. Move that, or check "
           "it with a gauge";
  }
  if (slopes_ && way_->cosine() < 0.9999)
    return "its waves turn on the way to `position`. Check it with a gauge there";
  return {};
}

int WayToGauge::corrections(double harmonic) const {
  constexpr double tolerable = 0.0175;  // Theory alone then misses about 5% of the rms.
  TrainSpec& keys = train_.keys;
  const std::string_view bar = bar_to_flume();
  if (keys.corrections.given()) {
    const auto count = static_cast<int>(keys.corrections());
    if (count == 0 || bar.empty()) return count;
    keys.corrections.refuse("no flume can correct this record, as {}.", bar);
  }
  // A choice on the provisional grid does not stand, since that has no structures.
  const bool is_linear = keys.order.given() && keys.order() == 1;
  const auto count = static_cast<int>(keys.corrections.set(is_linear || !bar.empty() ? 0 : 8));
  if (count > 0 || !train_.side) return count;
  const bool is_cut_off = !way_ && distance_from(train_.grid, *train_.side, train_.position) > 0;
  if (harmonic <= tolerable && !is_cut_off) return 0;
  if (bar.empty()) {
    keys.order.warn(
        "this record is too steep for linear theory, and may be missed by over 5% rms. Use 2.");
  } else {
    keys.warn("this record may be missed by over 5% rms. No flume can correct it, as {}.", bar);
  }
  return 0;
}

void WayToGauge::warn_of_missed_start(const TimeSeries& series, const SteadyWave& wave) const {
  const double from_wall = distance_from(train_.grid, train_.side.value(), train_.position);
  const double speed =
      slopes_ ? way_->length() / way_->travel_time(wave.omega, way_->length())
              : group_speed(wave.wavenumber, wave.depth, train_.gravity) + train_.drift;
  const double travel =
      (from_wall - (train_.has_zone() ? wave.length() : 0)) / speed + train_.keys.ramp();
  double missed = 0;
  double all = 0;
  for (std::size_t i = 0; i < series.times.size(); ++i) {
    if (series.times[i] < 0) continue;
    all += series.values[i] * series.values[i];
    if (series.times[i] < travel) missed = all;
  }
  if (missed <= notable_energy * all) return;
  train_.keys.series.start.warn(
      "waves take about {:.3g} s to reach `position`, and until then the record is not reproduced. "
      "Start {:g} s earlier, or add `initial: waves`.",
      travel, rounded_up(2 * std::max(travel, from_wall / speed)));
}

}  // namespace undula::input
