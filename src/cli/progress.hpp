// How far a run has come, on standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "simulation/run.hpp"

namespace undula {

/// Draws a bar on a terminal. Elsewhere it prints lines, which grow rarer to keep a long log short.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(std::int64_t steps);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { wipe(); }

  void update(const Progress& progress);
  /// Takes the bar away, so that whatever comes next starts on a clean line.
  void wipe();

 private:
  using Clock = std::chrono::steady_clock;

  void draw_bar(double share, const std::string& text);

  std::int64_t steps_;
  std::optional<std::int64_t> first_step_;
  bool on_terminal_;
  bool bar_is_drawn_ = false;
  Clock::time_point start_;
  double next_update_ = 0;  ///< The seconds after `start_` at which the display is next due.
};

}  // namespace undula
