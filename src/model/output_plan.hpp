// What a run stores, and when.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grid/sampling.hpp"

namespace undula {

/// The steps first, first + every, ... up to last, at which an output is taken. Step 0 is t = 0.
struct Schedule {
  std::int64_t first = 0;
  std::int64_t last = -1;
  std::int64_t every = 1;

  [[nodiscard]] bool includes(std::int64_t step) const {
    return step >= first && step <= last && (step - first) % every == 0;
  }
  [[nodiscard]] std::int64_t count() const { return last < first ? 0 : (last - first) / every + 1; }
};

/// A named place, in metres along the grid's axes.
struct Gauge {
  std::string name;
  double x = 0;
  double y = 0;
  double z = 0;  ///< Only a point at which kinematics are taken has a height.
};

/// Besides these checkpoints, one is taken when the run ends, whatever ends it.
struct CheckpointPlan {
  bool enabled = false;
  double wall_seconds = 600;
  Schedule steps;
};

struct OutputPlan {
  bool double_precision = false;
  Schedule surface;  ///< The first and last states are written as well.
  Schedule gauge_times;
  std::vector<Gauge> gauges;
  Schedule kinematics_times;
  std::vector<Gauge> points;
  std::vector<Gauge> columns;
  Schedule volume_times;
  Patch volume;
  Schedule statistics;
  CheckpointPlan checkpoints;
};

}  // namespace undula
