// Shows on standard error how far some work has come.
#pragma once

#include <optional>
#include <string>

#include "simulation/run.hpp"

namespace undula {

/// Draws a bar on a terminal. Elsewhere it prints lines, which grow rarer to keep a long log short.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { wipe(); }

  [[nodiscard]] bool is_due() const;
  /// The first call only starts the clock, from which the time that is left follows.
  void show(double share, const std::string& text);
  /// Takes the bar away, so that whatever comes next starts on a clean line.
  void wipe();

 private:
  void draw_bar(double share, const std::string& text);

  bool on_terminal_;
  bool bar_is_drawn_ = false;
  std::optional<double> first_share_;
  WallClock::time_point start_;
  double next_update_ = 0;  ///< The seconds after `start_` at which the display is next due.
};

}  // namespace undula
