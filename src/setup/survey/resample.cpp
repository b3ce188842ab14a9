#include "setup/survey/resample.hpp"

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
  int parts = 1;

  [[nodiscard]] int rim() const { return parts > 1 ? filter_cells * parts : 0; }
  [[nodiscard]] std::size_t index_of(int node) const {
    return rim() + std::size_t{1} * node * parts;
  }
  [[nodiscard]] std::size_t count() const { return index_of(axis.n - 1) + rim() + 1; }
  [[nodiscard]] double place(std::size_t index) const {
    return axis.lower + (static_cast<double>(index) - rim()) / parts * axis.even_spacing();
  }
};

/// A flume's lattice is a metre wide.
double control_step(const Axis& axis) {
  return (axis.n == 1 ? 1 : axis.length()) / (controls - 1);
}

}  // namespace

SurveyView::SurveyView(const Survey& survey, const Grid& grid)
    : surface_(*survey.surface), grid_(grid) {
  project_controls(survey);
  const double x = (grid.x.lower + grid.x.upper) / 2;
  const double y = (grid.y.lower + grid.y.upper) / 2;
  const MapFrame::Point from = in_file(x, y);
  for (int axis = 0; axis < (grid.is_flume() ? 1 : 2); ++axis) {
    const MapFrame::Point to =
        axis == 0 ? in_file(x + grid.x.even_spacing(), y) : in_file(x, y + grid.y.even_spacing());
    const double samples = surface_.samples_along({to[0] - from[0], to[1] - from[1]});
    samples_[axis] = samples > 0 ? std::min(samples, grid.is_flume() ? 1024.0 : 32.0) : 0;
    if (samples > about_as_fine) parts_[axis] = static_cast<int>(std::ceil(samples_[axis] - 1e-6));
  }
}

void SurveyView::project_controls(const Survey& survey) {
  if (!survey.own || !survey.map) return;
  for (int j = 0; j < controls; ++j) {
    for (int i = 0; i < controls; ++i) {
      const auto [x, y] = grid_.frame.to_map(
          {grid_.x.lower + i * control_step(grid_.x), grid_.y.lower + j * control_step(grid_.y)});
      control_x_.push_back(x);
      control_y_.push_back(y);
    }
  }
  project(*survey.map, *survey.own, control_x_, control_y_);
  const double period = period_of(*survey.own);
  if (period == 0) return;
  const double middle =
      survey.middle_x + std::remainder(control_x_[control_x_.size() / 2] - survey.middle_x, period);
  for (double& x : control_x_) x = middle + std::remainder(x - middle, period);
}

MapFrame::Point SurveyView::in_file(double x, double y) const {
  if (control_x_.empty()) return grid_.frame.to_map({x, y});
  const double u = (x - grid_.x.lower) / control_step(grid_.x);
  const double v = (y - grid_.y.lower) / control_step(grid_.y);
  const int i = std::clamp(static_cast<int>(u), 0, controls - 2);
  const int j = std::clamp(static_cast<int>(v), 0, controls - 2);
  const auto blend = [&](const std::vector<double>& values) {
    const double* low = &values[j * controls + i];
    const double* high = low + controls;
    return (1 - (v - j)) * (low[0] + (u - i) * (low[1] - low[0])) +
           (v - j) * (high[0] + (u - i) * (high[1] - high[0]));
  };
  return {blend(control_x_), blend(control_y_)};
}

std::vector<double> SurveyView::at_nodes() const {
  std::vector<double> values;
  values.reserve(grid_.columns());
  for_each_node(grid_,
                [&](int i, int j) { values.push_back(depth(grid_.x.node(i), grid_.y.node(j))); });
  return values;
}

std::vector<double> SurveyView::averaged(const std::vector<double>& at_nodes) const {
  const FineAxis fine_x{grid_.x, parts_[0]};
  const FineAxis fine_y{grid_.y, parts_[1]};
  const bool hides_kinks = std::min(parts_[0], parts_[1]) >= 4;
  std::vector<double> row(fine_x.count());
  std::vector<double> columns(fine_y.count() * grid_.x.n);
  for (std::size_t b = 0; b < fine_y.count(); ++b) {
    for (std::size_t a = 0; a < row.size(); ++a) {
      const MapFrame::Point point = in_file(fine_x.place(a), fine_y.place(b));
      row[a] = hides_kinks ? surface_.linear(point) : surface_.smooth(point);
    }
    for (int i = 0; i < grid_.x.n; ++i) {
      columns[i * fine_y.count() + b] = filtered(&row[fine_x.index_of(i)], parts_[0]);
    }
  }
  std::vector<double> values = at_nodes;
  for_each_node(grid_, [&](int i, int j) {
    const double mean = filtered(&columns[i * fine_y.count() + fine_y.index_of(j)], parts_[1]);
    double& value = values[grid_.index(i, j)];
    if (value > 0 && mean > 0) value = mean;
  });
  return values;
}

SurveyView::Crest SurveyView::highest_between(int i, int j, bool along_x, double gap) const {
  // Interpolation leaves a wall of one sample far narrower than a sample where the water is deep.
  constexpr int closer_looks = 8;
  const int pieces = static_cast<int>(std::ceil(2 * samples_[along_x ? 0 : 1]));
  const auto place = [&](double share) {
    return in_file(grid_.x.node(i) + (along_x ? share * grid_.x.spacing(i) : 0),
                   grid_.y.node(j) + (along_x ? 0 : share * grid_.y.spacing(j)));
  };
  Crest crest{.share = 0, .depth = HUGE_VAL};
  for (int piece = 0; piece < pieces; ++piece) {
    if (surface_.is_open_water(place((piece + 0.5) / pieces))) continue;
    for (int look = 0; look < closer_looks; ++look) {
      const double share = (piece + (look + 0.5) / closer_looks) / pieces;
      const double found = surface_.smooth(place(share));
      const double value = std::isnan(found) ? gap : found;
      if (value < crest.depth) crest = {share, value};
    }
  }
  return crest;
}

std::size_t SurveyView::keep_narrow_land(std::vector<double>& depth, double gap) const {
  std::size_t count = 0;
  const auto consider = [&](int i, int j, bool along_x) {
    double& here = depth[grid_.index(i, j)];
    double& next = depth[along_x ? grid_.index(i + 1, j) : grid_.index(i, j + 1)];
    if (!(here > 0 && next > 0)) return;
    const Crest crest = highest_between(i, j, along_x, gap);
    if (crest.depth > 0) return;
    (crest.share < 0.5 ? here : next) = crest.depth;
    ++count;
  };
  for_each_node(grid_, [&](int i, int j) {
    if (i + 1 < grid_.x.n) consider(i, j, true);
    if (j + 1 < grid_.y.n) consider(i, j, false);
  });
  return count;
}

}  // namespace undula::input
