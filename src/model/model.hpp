// A case that is ready to run: validated, with every default filled in and every file read.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "laplace/options.hpp"
#include "model/output_plan.hpp"
#include "model/sea_state.hpp"
#include "model/site.hpp"
#include "walls/shore.hpp"

namespace undula {

struct Numerics {
  double time_step = 0;  ///< In seconds.
  std::int64_t steps = 0;
  SolverOptions solver;
  double filter_strength = 1;  ///< Scales the filter's damping; 0 turns it off.
  bool breaking = true;
};

/// What the summary tells of the land.
struct Coast {
  double min_depth = 0;  ///< The depth in metres below which there is land.
  bool min_depth_was_chosen = false;
  double land_share = 0;  ///< The share of the nodes that are land.
  Deepening deepening;
  std::vector<bool> is_land;  ///< Whether each column's bed, as given, is under `min_depth` deep.
};

struct Extremes {
  double least = 0;
  double greatest = 0;
};

/// What a pressure or an uplift does during a run, from a sample of its nodes and steps.
struct ForcingFigures : Extremes {
  /// A measure at its greatest, and the column and the time in seconds at which it is so.
  struct Peak {
    double value = 0;
    std::size_t column = 0;
    double time = 0;
  };

  std::optional<Peak> not_finite;  ///< The earliest such value. The rest then means nothing.
  Peak over_depth;                 ///< The value over the depth.
  Peak slope;                      ///< The slope along an axis.
  Peak in_time;   ///< The second difference in half steps, over the range. A jump has 1.
  Peak in_space;  ///< The second difference along an axis, over the range.
  Peak at_seam;   ///< The difference between the ends of a periodic axis, over the range.
  bool stays_in_a_zone = false;  ///< It acts within a zone whenever it acts anywhere.
};

/// How the model came about, for the summary and for advice. No step depends on it.
struct SetupNotes {
  bool step_was_chosen = false;  ///< The case left out `time.step`.
  bool grid_was_chosen = false;  ///< It left out the sizes of the grid.
  bool initial_is_file = false;  ///< It gave `initial.file`.
  double end_time = 0;           ///< Its `time.end` in seconds, which the last step may pass.
  std::string bed_key;           ///< The path of the key that gives its bed.
  /// The item of `structures`, from 0, that each of the obstacles' structures comes from.
  std::vector<std::size_t> structure_items;
  Coast coast;
  ForcingFigures pressure;            ///< In Pa.
  ForcingFigures uplift;              ///< In metres.
  std::string north;                  ///< How far true north is turned from the map's y axis.
  std::string bed;                    ///< What a file's bed is, and how much it was changed.
  std::vector<std::string> readings;  ///< A line for each file: its name, and how it was read.
};

struct Model {
  std::string title;
  /// Models that differ only in their sea can share one.
  std::shared_ptr<const Site> site;
  SeaState sea;
  Numerics numerics;
  OutputPlan output;
  SetupNotes notes;
  std::string resolved_yaml;          ///< A case file with every default filled in.
  std::vector<std::string> warnings;  ///< Each names file, line and remedy.

  /// Whether nothing adds energy or takes it away.
  [[nodiscard]] bool is_closed() const {
    return !site->has_side<Zone>() && !site->has_open_walls() && !sea.pressure && !site->uplift;
  }

  /// Gives the model a copy of its site, which may be changed until the model is copied.
  Site& own_site() {
    auto copy = site ? std::make_shared<Site>(*site) : std::make_shared<Site>();
    site = copy;
    return *copy;
  }
};

}  // namespace undula
