#include "setup/grading_choice.hpp"

#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "model/resolution.hpp"
#include "setup/spacing_choice.hpp"
#include "walls/inlets.hpp"

namespace undula::input {
namespace {

/// A graded axis costs more for each node, so a stretch must differ by this factor to be one.
constexpr double least_contrast = 1.3;

/// The lines of nodes that waves cross, numbered from the side by which they enter.
class Approach {
 public:
  Approach(const Model& model, Side side)
      : site_(*model.site), sea_(model.sea), side_(side), axis_(axis_across(site_.grid, side)) {}

  /// Makes the axis coarser up to where the waves first meet shallow water. Beyond that it stays
  /// fine, for the short waves that a bar or a reef sets free.
  void coarsen_offshore(AxisChoice& choice) const {
    const double fine = choice.far;
    std::vector<double> wanted;
    double least = HUGE_VAL;
    for (int line = 0; line < axis_.n; ++line) {
      const bool is_shallower = least > 0 && least_on(line) < 0.99 * least;
      if (is_shallower) least = least_on(line);
      wanted.push_back(is_shallower ? spacing_for_waves(site_, sea_, least) : wanted.back());
    }
    const double far = rounded_down(spacing_for_bed(site_, wanted[0]));
    if (far < least_contrast * fine || least_contrast * fine < wanted.back()) return;
    choice.far = far;
    const int levels = static_cast<int>(std::log(far / fine) / std::log(least_contrast));
    double outside = far;
    for (int level = levels - 1; level >= 0; --level) {
      const auto first = std::ranges::find_if(wanted, [&](double own) { return own < outside; });
      const int line = static_cast<int>(first - wanted.begin());
      outside = rounded_down(fine * std::pow(far / fine, 1.0 * level / levels));
      choice.stretches.push_back(between(std::max(0, line - 1), axis_.n - 1, outside));
    }
  }

  /// Broken waves re-form on a flat, such as a reef's, and cross it as bores of 0.6 depths. Their
  /// fronts need as many cells as a breaker's.
  void refine_flats(const WaveSource& source, double fine, AxisChoice& choice) const {
    const double height = breaker_height(source, site_);
    Extremes lines;
    double spacing = fine / least_contrast;
    for (int lane = 0; lane < axis_along(site_.grid, side_).n; ++lane) {
      for (int line = 0; line < axis_.n && depth_at(line, lane) > height / 6; ++line) {
        const double depth = depth_at(line, lane);
        const double wanted = std::max(0.6 * depth / 2.5, fine / 3);
        if (depth > height || wanted > fine / least_contrast) continue;
        const int reach = lines_in(length_at_depth(source.wave, depth, site_.gravity));
        if (!is_level(line, lane, reach)) continue;
        lines.add(line - reach);
        lines.add(line + reach);
        spacing = std::min(spacing, wanted);
      }
    }
    if (!(lines.width() > 0)) return;
    choice.stretches.push_back(between(static_cast<int>(lines.least),
                                       static_cast<int>(lines.greatest), rounded_down(spacing)));
  }

  /// Waves that are near breaking run up a wall in a crest that is narrower than their own.
  void refine_wall(const WaveSource& source, double fine, AxisChoice& choice) const {
    const int last = axis_.n - 1;
    const double depth = least_on(last);
    if (!std::holds_alternative<Wall>(site_.sides[opposite(side_)]) || depth <= 0) return;
    const bool reflects = std::get<Wall>(site_.sides[opposite(side_)]).reflection.is_full();
    if (!reflects || share_of_highest(source, depth, site_.gravity) < 1) return;
    const int reach = lines_in(length_at_depth(source.wave, depth, site_.gravity) / 4);
    choice.stretches.push_back(between(std::max(0, last - reach), last, rounded_down(fine / 1.5)));
  }

 private:
  [[nodiscard]] int node_of(int line) const { return is_lower(side_) ? line : axis_.n - 1 - line; }

  [[nodiscard]] int lines_in(double metres) const {
    return static_cast<int>(std::min<double>(axis_.n, std::ceil(metres / axis_.mean_spacing())));
  }

  /// The depth in metres at the lowest tide. A lane is a row of nodes along the waves' way.
  [[nodiscard]] double depth_at(int line, int lane) const {
    const Grid& grid = site_.grid;
    const int node = node_of(line);
    return site_.depth[ends_x(side_) ? grid.index(node, lane) : grid.index(lane, node)] +
           site_.tide_range.least;
  }

  [[nodiscard]] double least_on(int line) const {
    double least = HUGE_VAL;
    for (int lane = 0; lane < axis_along(site_.grid, side_).n; ++lane)
      least = std::min(least, depth_at(line, lane));
    return least;
  }

  [[nodiscard]] bool is_level(int line, int lane, int reach) const {
    if (line < reach || line + reach >= axis_.n) return false;
    return std::ranges::all_of(std::array{-reach, reach}, [&](int way) {
      return std::abs(depth_at(line + way, lane) / depth_at(line, lane) - 1) < 0.1;
    });
  }

  [[nodiscard]] Refinement between(int first, int last, double spacing) const {
    const auto [from, to] = std::minmax({axis_.node(node_of(first)), axis_.node(node_of(last))});
    return {from, to, spacing};
  }

  const Site& site_;
  const SeaState& sea_;
  Side side_;
  const Axis& axis_;
};

/// Returns nothing unless all waves enter by one side, and the bed stays as it is.
std::optional<Side> only_entrance(const Model& model) {
  const SeaState& sea = model.sea;
  const std::optional<Side> side = sea.sources[0].side;
  const auto is_other = [&](const WaveSource& source) { return source.side != side; };
  if (!side || sea.pressure || model.site->uplift || std::ranges::any_of(sea.sources, is_other))
    return {};
  return side;
}

/// Adds a stretch, or joins it with one that it overlaps.
void add_joined(Refinement stretch, std::vector<Refinement>& stretches) {
  std::erase_if(stretches, [&](const Refinement& other) {
    if (other.to < stretch.from || other.from > stretch.to) return false;
    stretch = {std::min(stretch.from, other.from), std::max(stretch.to, other.to),
               std::min(stretch.spacing, other.spacing)};
    return true;
  });
  stretches.push_back(stretch);
}

/// The flow round a pile varies over its width, however long the waves are. One that is under half
/// a cell wide hardly scatters them, and is not worth the shorter step.
std::vector<Refinement> stretches_at_piles(std::span<const Structure> structures, bool is_x,
                                           const Axis& axis, double fine) {
  constexpr double cells_across = 12;
  std::vector<Refinement> stretches;
  for (const Structure& structure : structures) {
    if (structure.is_thin) continue;
    std::array<Extremes, 2> box;
    for (const Point corner : structure.outlines.front()) {
      box[0].add(corner.x);
      box[1].add(corner.y);
    }
    const double width = std::max(box[0].width(), box[1].width());
    if (width < fine / 2 || width / cells_across > fine / least_contrast) continue;
    const Extremes& ends = box[is_x ? 0 : 1];
    if (ends.greatest < axis.lower || ends.least > axis.upper) continue;
    const double spacing = rounded_down(std::max(width / cells_across, fine / 8));
    add_joined({ends.least, ends.greatest, spacing}, stretches);
  }
  return stretches;
}

constexpr double cells_across_inlets = 6;

/// The inlets whose period the grid must get right: those that are long enough to ring in this sea,
/// and no mere detail of the site. The flow spreads from a mouth over its width, and two cells
/// across it would make the period 2% short.
std::vector<Inlet> ringing_inlets(const Model& model, std::span<const Structure> structures,
                                  double fine) {
  const Site& site = *model.site;
  Obstacles obstacles{.structures = {structures.begin(), structures.end()}};
  if (site.walls) obstacles.shore = site.walls->obstacles().shore;
  if (site.grid.is_flume() || (obstacles.shore.empty() && structures.empty())) return {};
  const double shortest = std::max(0.1 * model.sea.highest()->wave.length(),
                                   0.03 * std::max(site.grid.x.length(), site.grid.y.length()));
  std::vector<Inlet> inlets =
      narrow_inlets(site.grid, obstacles, cells_across_inlets * fine / least_contrast);
  std::erase_if(inlets, [&](const Inlet& inlet) {
    return inlet.length < shortest || inlet.width < fine / 4;
  });
  return inlets;
}

}  // namespace

std::array<AxisChoice, 2> choose_axes(const Model& model, std::span<const Structure> structures) {
  const Site& site = *model.site;
  const double fine =
      rounded_down(spacing_for_bed(site, spacing_for_waves(site, model.sea, -HUGE_VAL)));
  std::array<AxisChoice, 2> axes{{{fine, {}}, {fine, {}}}};
  if (const std::optional<Side> side = only_entrance(model)) {
    const Approach approach(model, *side);
    const WaveSource& highest =
        *std::ranges::max_element(model.sea.sources, {}, &WaveSource::largest_height);
    AxisChoice& choice = axes[ends_x(*side) ? 0 : 1];
    approach.coarsen_offshore(choice);
    approach.refine_flats(highest, fine, choice);
    approach.refine_wall(highest, fine, choice);
  }
  const std::vector<Inlet> inlets = ringing_inlets(model, structures, fine);
  for (const bool is_x : {true, false}) {
    const Axis& axis = is_x ? site.grid.x : site.grid.y;
    std::vector<Refinement> stretches = stretches_at_piles(structures, is_x, axis, fine);
    for (const auto& [lower, upper, width, length] : inlets) {
      const double spacing = rounded_down(std::max(width / cells_across_inlets, fine / 12));
      add_joined({is_x ? lower.x : lower.y, is_x ? upper.x : upper.y, spacing}, stretches);
    }
    std::ranges::copy(stretches, std::back_inserter(axes[is_x ? 0 : 1].stretches));
  }
  return axes;
}

}  // namespace undula::input
