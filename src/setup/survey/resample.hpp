// From a survey to the nodes of a grid. A depth of zero or less is land, and NaN is a gap.
#pragma once

#include "setup/survey/survey.hpp"

namespace undula::input {

/// A survey as seen from a grid: x and y are along the grid.
class SurveyView {
 public:
  SurveyView(const Survey& survey, const Grid& grid);

  [[nodiscard]] double depth(double x, double y) const { return surface_.smooth(in_file(x, y)); }

  /// The depth at every node.
  [[nodiscard]] std::vector<double> at_nodes() const;

  /// Whether the file has several samples to a cell of the grid.
  [[nodiscard]] bool is_finer() const { return parts_[0] > 1 || parts_[1] > 1; }

  /// Takes out of `at_nodes` what is too short for the grid, and would pass for something longer.
  /// Only water is averaged, so no node changes between water, land and gap.
  [[nodiscard]] std::vector<double> averaged(const std::vector<double>& at_nodes) const;

  /// Where land lies between two nodes in the water, the nearer becomes land. Gaps count as land
  /// of the depth `gap`, unless that is NaN. Returns the number of such nodes.
  std::size_t keep_narrow_land(std::vector<double>& depth, double gap) const;

 private:
  struct Crest {
    double share = 0;  ///< Its share of the way from one node to the next.
    double depth = 0;
  };

  void project_controls(const Survey& survey);
  [[nodiscard]] MapFrame::Point in_file(double x, double y) const;
  [[nodiscard]] Crest highest_between(int i, int j, bool along_x, double gap) const;

  const BedSurface& surface_;
  Grid grid_;
  /// The file's coordinates on a lattice over the domain, if they are not the map's. A projection
  /// is so smooth that it can be interpolated.
  std::vector<double> control_x_;
  std::vector<double> control_y_;
  std::array<double, 2> samples_{};  ///< The file's samples to a cell, along x and y.
  std::array<int, 2> parts_{1, 1};   ///< The parts into which a cell is cut for averaging.
};

}  // namespace undula::input
