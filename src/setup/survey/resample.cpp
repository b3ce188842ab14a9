// From a survey to the nodes of a grid.
#include "setup/survey/survey.hpp"

namespace undula::input {
namespace {

constexpr int controls = 257;
/// With up to this many samples to a cell, what could alias is at the very limit of the file.
constexpr double about_as_fine = 1.2;
constexpr int filter_cells = 2;

/// Keys's cubic, at a distance in cells. It passes 99.8% of a feature ten cells long, and under 1%
/// of one that is as long as a cell.
double low_pass(double distance) {
  const double s = std::abs(distance);
  return s < 1 ? 1 + s * s * (1.5 * s - 2.5) : 2 - s * (4 - s * (2.5 - 0.5 * s));
}

/// The value at 0 of a straight line through `centre[from..to]`, weighted towards 0.
double fitted(const double* centre, int from, int to, int parts) {
  double weights = 0;
  double first_moment = 0;
  double second_moment = 0;
  double sum = 0;
  double sum_moment = 0;
  for (int k = from; k <= to; ++k) {
    const double weight = std::max(0.0, 1 - std::abs(k) / (1.5 * parts));
    weights += weight;
    first_moment += weight * k;
    second_moment += weight * k * k;
    sum += weight * centre[k];
    sum_moment += weight * k * centre[k];
  }
  if (from == to) return *centre;
  return (sum * second_moment - sum_moment * first_moment) /
         (weights * second_moment - first_moment * first_moment);
}

/// The mean over the unbroken water around a sample. Beside land or a gap, that would be the mean
/// of the deeper side, so a line is fitted.
double filtered(const double* centre, int parts) {
  if (parts == 1 || !(*centre > 0)) return *centre;
  const int reach = filter_cells * parts;
  const auto extent = [&](int way) {
    int count = 0;
    while (count < reach && centre[way * (count + 1)] > 0) ++count;
    // The last sample before land may be part of the way up its face.
    return count > 0 && count < reach && centre[way * (count + 1)] <= 0 ? count - 1 : count;
  };
  const int from = -extent(-1);
  const int to = extent(1);
  double value = *centre;
  if (to - from == 2 * reach) {
    for (int k = from; k <= to; ++k) {
      value += low_pass(1.0 * k / parts) / parts * (centre[k] - *centre);
    }
  } else {
    value = fitted(centre, from, to, parts);
  }
  const auto [least, greatest] = std::ranges::minmax(std::span(centre + from, centre + to + 1));
  return std::clamp(value, least, greatest);
}

/// The samples along an axis from which its nodes are averaged.
struct FineAxis {
  const Axis& axis;
  double samples = 0;  ///< The file's samples to a cell.
  int parts = samples > about_as_fine ? static_cast<int>(std::ceil(samples - 1e-6)) : 1;

  [[nodiscard]] int rim() const { return parts > 1 ? filter_cells * parts : 0; }
  [[nodiscard]] std::size_t index_of(int node) const {
    return rim() + std::size_t{1} * node * parts;
  }
  [[nodiscard]] std::size_t count() const { return index_of(axis.n - 1) + rim() + 1; }
  [[nodiscard]] double place(std::size_t index) const {
    return axis.at((static_cast<double>(index) - rim()) / parts);
  }
};

/// Returns the function from the grid's coordinates to the file's. A projection is so smooth that
/// it can be interpolated between control points over the domain, which in a flume is a metre wide.
std::function<BedSurface::Place(double, double)> way_to_file(const Survey& survey,
                                                             const Grid& grid) {
  if (!survey.own) return [frame = grid.frame](double x, double y) { return frame.to_map({x, y}); };
  const Point lower{grid.x.lower, grid.y.lower};
  const Point step{grid.x.length() / (controls - 1),
                   (grid.is_flume() ? 1 : grid.y.length()) / (controls - 1)};
  std::vector<double> xs;
  std::vector<double> ys;
  for (int j = 0; j < controls; ++j) {
    for (int i = 0; i < controls; ++i) {
      const auto [x, y] = grid.frame.to_map({lower.x + i * step.x, lower.y + j * step.y});
      xs.push_back(x);
      ys.push_back(y);
    }
  }
  project(*survey.map, *survey.own, xs, ys);
  if (const double period = period_of(*survey.own); period != 0) {
    const double middle =
        survey.middle_x + std::remainder(xs[xs.size() / 2] - survey.middle_x, period);
    for (double& x : xs) x = middle + std::remainder(x - middle, period);
  }
  return [xs, ys, lower, step](double x, double y) {
    const double u = (x - lower.x) / step.x;
    const double v = (y - lower.y) / step.y;
    const int i = std::clamp(static_cast<int>(u), 0, controls - 2);
    const int j = std::clamp(static_cast<int>(v), 0, controls - 2);
    const auto blend = [&](const std::vector<double>& values) {
      const double* low = &values[j * controls + i];
      const double* high = low + controls;
      return (1 - (v - j)) * (low[0] + (u - i) * (low[1] - low[0])) +
             (v - j) * (high[0] + (u - i) * (high[1] - high[0]));
    };
    return BedSurface::Place{blend(xs), blend(ys)};
  };
}

/// Finds the least depth that is not in open water on the `way` from a node, and its share of that
/// way. The way passes so many of the file's `samples`.
std::pair<double, double> highest_along(const SurveyView& view, Point node, Point way,
                                        double samples, double gap) {
  // Interpolation leaves a wall of one sample far narrower than a sample where the water is deep.
  constexpr int closer_looks = 8;
  const int pieces = static_cast<int>(std::ceil(2 * samples));
  const auto place = [&](double share) {
    return view.in_file(node.x + share * way.x, node.y + share * way.y);
  };
  std::pair<double, double> crest{HUGE_VAL, 0};
  for (int piece = 0; piece < pieces; ++piece) {
    if (view.surface.is_open_water(place((piece + 0.5) / pieces))) continue;
    for (int look = 0; look < closer_looks; ++look) {
      const double share = (piece + (look + 0.5) / closer_looks) / pieces;
      const double found = view.surface.at(place(share), true);
      const double depth = std::isnan(found) ? gap : found;
      if (depth < crest.first) crest = {depth, share};
    }
  }
  return crest;
}

}  // namespace

SurveyView::SurveyView(const Survey& survey, const Grid& onto)
    : surface(*survey.surface), grid(onto), in_file(way_to_file(survey, onto)) {
  const double x = (grid.x.lower + grid.x.upper) / 2;
  const double y = (grid.y.lower + grid.y.upper) / 2;
  const auto from = in_file(x, y);
  const std::array to{in_file(x + grid.x.greatest_spacing(), y),
                      in_file(x, y + grid.y.greatest_spacing())};
  for (int axis = 0; axis < (grid.is_flume() ? 1 : 2); ++axis) {
    const double count = surface.samples_along({to[axis][0] - from[0], to[axis][1] - from[1]});
    samples[axis] = count > 0 ? std::min(count, grid.is_flume() ? 1024.0 : 32.0) : 0;
  }
}

std::vector<double> SurveyView::at_nodes() const {
  std::vector<double> values(grid.columns());
  for_each_node(grid, [&](int i, int j) {
    values[grid.index(i, j)] = depth(grid.x.node(i), grid.y.node(j));
  });
  return values;
}

std::vector<double> averaged(const SurveyView& view, std::vector<double> depth) {
  const Grid& grid = view.grid;
  const FineAxis fine_x{grid.x, view.samples[0]};
  const FineAxis fine_y{grid.y, view.samples[1]};
  if (fine_x.parts == 1 && fine_y.parts == 1) return depth;
  const bool hides_kinks = std::min(fine_x.parts, fine_y.parts) >= 4;
  std::vector<double> row(fine_x.count());
  std::vector<double> columns(fine_y.count() * grid.x.n);
  for (std::size_t b = 0; b < fine_y.count(); ++b) {
    for (std::size_t a = 0; a < row.size(); ++a) {
      row[a] = view.surface.at(view.in_file(fine_x.place(a), fine_y.place(b)), !hides_kinks);
    }
    for (int i = 0; i < grid.x.n; ++i) {
      columns[i * fine_y.count() + b] = filtered(&row[fine_x.index_of(i)], fine_x.parts);
    }
  }
  for_each_node(grid, [&](int i, int j) {
    const double mean = filtered(&columns[i * fine_y.count() + fine_y.index_of(j)], fine_y.parts);
    double& value = depth[grid.index(i, j)];
    if (value > 0 && mean > 0) value = mean;
  });
  return depth;
}

std::size_t keep_narrow_land(const SurveyView& view, std::vector<double>& depth, double gap) {
  const Grid& grid = view.grid;
  std::size_t count = 0;
  const auto consider = [&](int i, int j, int di, int dj) {
    double& here = depth[grid.index(i, j)];
    double& next = depth[grid.index(i + di, j + dj)];
    if (!(here > 0 && next > 0)) return;
    const Point way{di * grid.x.gap(i), dj * grid.y.gap(j)};
    const auto [least, share] =
        highest_along(view, node_at(grid, i, j), way, view.samples[dj], gap);
    if (least > 0) return;
    (share < 0.5 ? here : next) = least;
    ++count;
  };
  for_each_node(grid, [&](int i, int j) {
    if (i + 1 < grid.x.n) consider(i, j, 1, 0);
    if (j + 1 < grid.y.n) consider(i, j, 0, 1);
  });
  return count;
}

}  // namespace undula::input
