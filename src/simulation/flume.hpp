// The flume on which a record's wave maker is corrected: a slice of the case through the gauge,
// with the case's own spacing and levels.
#pragma once

#include "model/approach.hpp"
#include "waves/stored_wave.hpp"

namespace undula {

/// What a side makes for one source. `bound` and `corrected` may be null.
struct MadeWaves {
  Sea sea;
  std::shared_ptr<const PlaneWave> bound;
  std::shared_ptr<const PlaneWave> corrected;
};

/// Its series have a value for each of its steps, from t = 0. Its runs may throw NumericalError.
class Flume {
 public:
  Flume(const Model& model, const WaveSource& source, Approach approach);

  /// The metres from the gauge back to its own wall. A zone hides what a wave is, so where the
  /// case's holds the gauge, the flume's ends there.
  [[nodiscard]] double length() const { return std::max(approach_.length(), zone_width()); }
  /// In seconds. It is a multiple of the case's, which a surf zone elsewhere may have made short.
  [[nodiscard]] double step() const { return step_; }
  /// In metres along the waves. It is 0 for a paddle.
  [[nodiscard]] double zone_width() const { return site_.zone(side_).width / approach_.cosine(); }
  /// The sides whose zones can make the flume's waves: its own, and on a level bed all that hold
  /// them.
  [[nodiscard]] std::vector<Side> sides() const;

  /// The source's waves before any correction.
  [[nodiscard]] MadeWaves theory() const;
  /// The elevation in metres that the waves give at the gauge.
  [[nodiscard]] std::vector<double> measure(const MadeWaves& waves, std::size_t count) const;
  /// The waves from which an elevation at the gauge has come, by a run backwards in time.
  [[nodiscard]] MadeWaves origin_of(const std::vector<double>& elevation) const;

 private:
  /// Called with a step, and the surface at the nodes from the gauge on.
  using Watch = std::function<void(int, const std::vector<double>&, const std::vector<double>&)>;

  /// The width in metres of a zone in this depth. Very long waves need less than their length.
  [[nodiscard]] double span_of(double depth) const;
  [[nodiscard]] double depth_at(double s) const;
  /// Its x is `way` times s, from `first` to `last` metres and through an absorption zone beyond.
  [[nodiscard]] Model channel(double first, double last, int way) const;
  [[nodiscard]] Sea sea_of(std::vector<double> elevation, double depth, double reach) const;
  /// Sends an elevation from the gauge for `length` metres, in the direction of `way` times s.
  void release(const std::vector<double>& elevation, int way, double length,
               const std::function<bool(int)>& is_watched, const Watch& watch) const;
  [[nodiscard]] Sea for_paddle(const std::vector<double>& elevation) const;
  [[nodiscard]] std::shared_ptr<StoredWave> blank_table(int steps) const;
  [[nodiscard]] std::shared_ptr<const PlaneWave> for_zone(
      const std::vector<double>& elevation) const;

  const Model& model_;
  const WaveSource& source_;
  const Site& site_ = model_.site->domain();
  Side side_ = source_.side.value();
  Point way_{std::cos(source_.direction), std::sin(source_.direction)};
  Approach approach_;
  double spacing_;
  double step_;
  double slope_;   ///< The rate at which the water deepens as the waves reach the gauge,
  double easing_;  ///< and the metres beyond the gauge in which that falls to zero.
  int stride_;     ///< The steps between the rows of a table.
};

}  // namespace undula
