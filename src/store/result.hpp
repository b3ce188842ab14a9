// What a run needs to know of a result file in order to go on with it.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>

#include "store/result.hpp"

namespace undula {

/// How far a result had got.
struct ResultPosition {
  std::string run_id;  ///< A checksum of the case and device with which the file was made.
  /// The length of each time axis: "surface", "diagnostics", and those of "gauges", "kinematics",
  /// "columns" and "volume" that the file has.
  std::map<std::string, std::uint64_t> rows;
  double highest_elevation = -std::numeric_limits<double>::infinity();

  bool operator==(const ResultPosition&) const = default;
};

/// What a result says of its run.
struct StoredRun {
  std::string case_yaml;
  Status status = Status::running;
  std::string run_id;  ///< Empty if the file has none.
  /// In seconds, of the latest row of any group; after a full disk they may end at different times.
  std::optional<double> time_reached;
};

}  // namespace undula
