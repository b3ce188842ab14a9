// A case, validated and with every default filled in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grid/sampling.hpp"
#include "surface/problem.hpp"
#include "walls/shore.hpp"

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

struct Gauge {
  std::string name;
  double x = 0;
  double y = 0;
  double z = 0;  ///< Only of a point at which kinematics are taken.
};

/// Besides these, one is taken when the run ends, whatever ends it.
struct CheckpointPlan {
  bool enabled = false;
  double wall_seconds = 600;
  Schedule steps;
};

struct OutputPlan {
  bool double_precision = false;
  Schedule surface;  ///< Besides the first and last states, which are always written.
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

/// What the summary tells of the land.
struct Coast {
  double min_depth = 0;
  bool min_depth_was_chosen = false;
  double land_share = 0;  ///< Of the nodes.
  Deepening deepening;
};

struct Extremes {
  double least = 0;
  double greatest = 0;
};

struct Case {
  std::string title;
  Problem problem;
  std::int64_t steps = 0;
  bool step_was_chosen = false;  ///< The case left out `time.step`.
  bool grid_was_chosen = false;  ///< It left out the sizes of the grid.
  Coast coast;
  Extremes pressure;  ///< Over a sample of the nodes and steps.
  Extremes uplift;
  OutputPlan output;
  std::string crs_name;  ///< Of the map. Empty if it has no coordinate system.
  std::string crs_wkt;
  std::string north_note;             ///< How far true north is turned from the map's y axis.
  std::string bed_note;               ///< What a file's bed is, and how much it was changed.
  std::vector<std::string> readings;  ///< A line for each file: its name, and how it was read.
  std::string resolved_yaml;          ///< A case file with every default filled in.
  std::vector<std::string> warnings;  ///< Each names file, line and remedy.
};

/// A stored run that a case is to continue.
struct ResumedRun {
  std::string name;  ///< Of its result.
  std::string yaml;  ///< Its resolved case.
  std::int64_t steps_done = 0;
};

struct ReadOptions {
  std::vector<std::string> overrides;  ///< Each `key.path=value`.
  /// Called before anything of the grid's size is allocated, so that it can throw.
  std::function<void(const Grid&, const SolverOptions&)> admit;
  /// The case must agree with it, and keeps those of its defaults that depend on `time.end`.
  std::optional<ResumedRun> resumed = {};
};

/// Throws InputError.
Case read_case(const std::filesystem::path& file, const ReadOptions& options = {});

/// As `read_case`, from text. Messages call it `name`.
Case parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options = {});

}  // namespace undula
