// What defaults, advice and summaries need to know of waves of any kind.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <optional>
#include <string>

#include "waves/steady_wave.hpp"

namespace undula {

struct WaveSource {
  /// The height of `wave` is a regular or solitary wave's own, a random sea's Hm0, or twice a
  /// group's crest.
  enum class Kind { regular, random, group, solitary };

  Kind kind = Kind::regular;
  std::string type;  ///< As a case names it.
  /// The regular wave that stands for it, of its peak or characteristic period, at its depth.
  /// Like every frequency here but the band's, it is seen from the current.
  SteadyWave wave;
  double drift = 0;      ///< The part of the current that goes along `direction`.
  double direction = 0;  ///< The mean, in radians anticlockwise from +x.
  double spread = 0;     ///< Radians.
  double low = 0;        ///< A sea's band, in hertz.
  double high = 0;
  /// That of the shortest wave that matters: all but 5% of a sea is slower, or of a record's rms.
  double short_omega = 0;
  /// At second order, the bound waves that matter are up to half as long as a wave of this one.
  double bound_omega = 0;
  double repeat = std::numeric_limits<double>::infinity();  ///< Seconds.
  std::optional<double> focus_time;
  std::optional<std::size_t> sea;  ///< Its place among the model's seas.
  std::string note;                ///< A further line for the summary.

  /// Of `wave`, or of another that goes its way, at a fixed point. Infinite if it stands there.
  [[nodiscard]] double local_period(const SteadyWave& one) const {
    return 2 * std::numbers::pi / std::abs(one.omega + one.wavenumber * drift);
  }
  [[nodiscard]] double local_period() const { return local_period(wave); }

  /// One wave in 3000 of a random sea is over twice Hm0.
  [[nodiscard]] double largest_height() const {
    return (kind == Kind::random ? 2 : 1) * wave.height;
  }
};

}  // namespace undula
