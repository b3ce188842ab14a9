// Where a run's results go. This base is the sink of a rank that writes none: it only calls the
// sources, with no room, so that the rank sends its part to the one that does.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "flow/statistics_maps.hpp"
#include "output/contents.hpp"
#include "output/position.hpp"
#include "surface/diagnostics.hpp"

namespace undula {

class ResultSink {
 public:
  using Clock = std::chrono::steady_clock;
  using Row = std::span<const std::span<double>>;
  /// The uplift's span is empty if the bed stands.
  using SurfaceSource =
      std::function<void(std::span<double> eta, std::span<double> phi, std::span<double> uplift)>;
  /// Fills a span for each of `row_widths`.
  using RowSource = std::function<void(Row)>;
  /// The same for one level of the volume. The spans of maps are empty on all but the first.
  using LevelSource = std::function<void(int level, Row)>;

  ResultSink() = default;
  ResultSink(const ResultSink&) = delete;
  ResultSink& operator=(const ResultSink&) = delete;
  virtual ~ResultSink() = default;

  /// `source` fills the sink's own buffers, which saves a copy.
  virtual void write_surface(double /*time*/, const SurfaceSource& source) { source({}, {}, {}); }
  virtual void write_gauges(double /*time*/, std::span<const double> /*eta*/) {}
  virtual void write_diagnostics(double /*time*/, const Diagnostics& /*diagnostics*/) {}
  /// For points or columns.
  virtual void write_flow(FlowGroup /*group*/, double /*time*/, const RowSource& source) {
    source(no_room);
  }
  virtual void write_volume(double /*time*/, int levels, const LevelSource& source) {
    for (int level = 0; level < levels; ++level) source(level, no_room);
  }
  /// Once, and it waits for the disk.
  virtual void write_statistics(const Model& /*setup*/, const StatisticsMaps& /*maps*/) {}
  /// In place of the case's own.
  virtual void write_warnings(const std::vector<std::string>& /*warnings*/) {}

  /// Sends all rows so far on their way to readers, unless that was done within `interval`.
  virtual void flush_every(Clock::duration /*interval*/) {}
  /// Returns when the disk has all rows so far, with the position to resume from.
  virtual ResultPosition sync() { return {}; }
  /// Returns when the file is closed.
  virtual void finish(Status /*status*/, const std::string& /*failure*/) {}

  /// Over the snapshots and gauges. Valid after `finish`.
  [[nodiscard]] virtual double highest_elevation() const { return 0; }

 private:
  static constexpr std::array<std::span<double>, kinematic_quantities> no_room{};
};

}  // namespace undula
