// The steps from a survey to the bed of a run, and an account of what they changed.
#include <algorithm>
#include <cmath>

#include "grid/bed_smoothing.hpp"
#include "input/fields.hpp"
#include "input/survey/resample.hpp"

namespace undula::input {
namespace {

constexpr double depth_of_unknown_land = -1;

bool is_gap(double depth) {
  return std::isnan(depth);
}

std::string describe_domain(const Grid& grid) {
  return fmt::format("from {} to {}", position_of(grid, 0), position_of(grid, grid.columns() - 1));
}

/// Returns the line for the summary.
std::string close_gaps(const Entry& section, const Survey& survey, const Grid& grid,
                       std::vector<double>& depth) {
  const Entry entry = section["gaps"];
  const auto count = std::ranges::count_if(depth, is_gap);
  if (count == 0) return {};
  if (count == std::ssize(depth)) {
    section["file"].refuse(
        "has no value in the domain, which reaches {}. The file has {}. Move the domain{}, or "
        "leave "
        "it out to take the file's.",
        describe_domain(grid), survey.extent, grid.is_flume() ? ", give it a y" : "");
  }
  const double percent = 100.0 * count / depth.size();
  if (!entry.given()) {
    entry.refuse(
        "is missing, and the file has no value at {} nodes ({:.3g}%), the first at {}. It has {}. "
        "Give `gaps: land` to make them land or `gaps: fill` to interpolate, or shrink the "
        "domain.{}",
        count, percent, position_of(grid, std::ranges::find_if(depth, is_gap) - depth.begin()),
        survey.extent,
        survey.is_scattered
            ? " To join lines of soundings, give a `max_gap` wider than they are apart."
            : "");
  }
  const bool fills = entry.word() == "fill";
  if (fills) fill_gaps(grid, depth);
  std::ranges::replace_if(depth, is_gap, depth_of_unknown_land);
  return fmt::format("\n{} nodes ({:.3g}%) have no value, and are {}", count, percent,
                     fills ? "filled in" : "land");
}

/// Over the nodes that are water in both.
std::string describe_change(std::string_view step, const Grid& grid,
                            const std::vector<double>& before, const std::vector<double>& after) {
  double squares = 0;
  double largest = 0;
  std::size_t where = 0;
  std::size_t wet = 0;
  std::size_t changed = 0;
  for (std::size_t n = 0; n < before.size(); ++n) {
    if (!(before[n] > 0 && after[n] > 0)) continue;
    const double change = std::abs(after[n] - before[n]);
    ++wet;
    changed += change > 1e-9 * before[n] ? 1 : 0;
    squares += change * change;
    if (change > largest) std::tie(largest, where) = std::pair(change, n);
  }
  if (changed == 0) return {};
  return fmt::format(
      "\n{} changed {:.3g}% of the wet nodes: by {:.2g} m rms over all,\n  and most at {}, from "
      "{:.4g} to {:.4g} m",
      step, 100.0 * changed / wet, std::sqrt(squares / wet), position_of(grid, where),
      before[where], after[where]);
}

/// A quiet run prints no summary, and this much changes the waves.
void warn_of_heavy_taming(const Entry& entry, const std::vector<double>& before,
                          const std::vector<double>& after) {
  double volume = 0;
  double moved = 0;
  for (std::size_t n = 0; n < before.size(); ++n) {
    volume += std::max(before[n], 0.0);
    moved += std::abs(after[n] - before[n]);
  }
  if (moved <= 0.02 * volume) return;
  entry.warn(
      "the bed is too rough for the grid, and rounding it moved {:.2g}% of the water's volume. "
      "Look "
      "for spikes in the file and check its units, or give a length in metres to accept a smoother "
      "bed.",
      100 * moved / volume);
}

}  // namespace

double depth_of_gaps(const Entry& section) {
  return section["gaps"].given() && section["gaps"].word() == "land" ? depth_of_unknown_land : NAN;
}

std::vector<double> bed_from_survey(const Entry& section, const Survey& survey, const Grid& grid,
                                    std::string& note) {
  const SurveyView view(survey, grid);
  const std::vector<double> at_nodes = view.at_nodes();
  std::vector<double> depth = view.is_finer() ? view.averaged(at_nodes) : at_nodes;
  note = describe_change("averaging over cells", grid, at_nodes, depth);
  note = note.empty() ? "interpolated at the nodes" : note.substr(1);
  note += close_gaps(section, survey, grid, depth);
  const std::size_t raised = view.keep_narrow_land(depth, depth_of_gaps(section));
  if (raised > 0)
    note += fmt::format("\nland narrower than a cell is kept by making {} node{} dry", raised,
                        raised == 1 ? "" : "s");
  check_seams(
      section["file"], [&](double x, double y) { return view.depth(x, y); }, grid,
      std::ranges::max(depth));
  return depth;
}

std::string smooth_survey(const Entry& entry, const Grid& grid, double min_depth,
                          std::vector<double>& depth) {
  constexpr const char* unchanged = "\nnot smoothed";
  const bool has_length = entry.or_default("auto").is_number_or({"auto", "none"});
  if (has_length ? entry.non_negative() == 0 : lower_case(entry.text()) == "none") return unchanged;
  const std::vector<double> before = depth;
  // Smoothing takes what is not above zero for land, and would wet the shallows beside it.
  std::ranges::replace_if(
      depth, [&](double h) { return h > 0 && h < min_depth; }, 0.0);
  if (has_length) smooth_bed(grid, entry.number(), depth);
  tame_bed(grid, depth);
  for (std::size_t n = 0; n < depth.size(); ++n) {
    depth[n] = before[n] < min_depth ? before[n] : std::max(depth[n], min_depth);
  }
  if (!has_length) warn_of_heavy_taming(entry, before, depth);
  const std::string change = describe_change("smoothing", grid, before, depth);
  return change.empty() ? unchanged : change;
}

}  // namespace undula::input
