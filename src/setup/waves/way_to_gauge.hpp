// What lies between the side that makes a record's waves and its gauge.
#pragma once

#include "model/approach.hpp"
#include "setup/waves/trains.hpp"

namespace undula::input {

/// The share of a record's energy that is 5% of its rms elevation.
inline constexpr double notable_energy = 0.0025;

class WayToGauge {
 public:
  /// `median` is the record's median frequency, in rad/s.
  WayToGauge(const Train& train, double median);

  /// In metres.
  [[nodiscard]] double depth_at_gauge() const { return slopes_ ? way_->depth_at(0) : train_.depth; }
  /// The metres over which the waves are left to themselves.
  [[nodiscard]] double free_length() const { return free_length_; }
  /// The factor by which waves of `omega` rad/s grow on the way.
  [[nodiscard]] double shoaling(double omega) const {
    return slopes_ ? std::abs(way_->change_of(omega, train_.depth)) : 1;
  }
  /// Turns the waves at the gauge into those that must come in for them.
  void carry_to_side(Sea& sea) const;

  /// Settles the most corrections on a flume, and warns if there can be none that are needed.
  /// `harmonic` is the share of the second harmonic in Stokes's wave of the record's crest.
  [[nodiscard]] int corrections(double harmonic) const;
  /// Waves that should have left the generating side before t = 0 never reach the gauge. `wave` is
  /// the last to arrive.
  void warn_of_missed_start(const TimeSeries& series, const SteadyWave& wave) const;

 private:
  /// What keeps a flume from standing for the case, with its remedy. It is empty if nothing does.
  [[nodiscard]] std::string_view bar_to_flume() const;

  const Train& train_;
  std::optional<Approach> way_;
  double free_length_ = 0;
  bool slopes_ = false;
};

}  // namespace undula::input
