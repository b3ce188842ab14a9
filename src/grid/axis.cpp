#include "grid/axis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace undula {
namespace {

/// The spacing grows by this share from cell to cell, before it is smoothed.
constexpr double growth = 0.08;

/// Splits a number of nodes, or a distance, into whole spans of the axis and what is left. Between
/// walls every other span is a mirror image, in which the rest counts backwards.
struct Image {
  double spans;
  double rest;
  bool is_mirrored;

  Image(double value, double span, bool periodic)
      : spans(std::floor(value / span)),
        rest(std::clamp(value - spans * span, 0.0, span)),
        is_mirrored(!periodic && std::fmod(spans, 2) != 0) {
    if (is_mirrored) rest = span - rest;
  }

  /// Puts the image back, given what its `rest` comes to in a measure whose span is `span`.
  [[nodiscard]] double with(double found, double span) const {
    return spans * span + (is_mirrored ? span - found : found);
  }
};

/// The offset a `share` of the way through a cell, by Hermite's cubic.
double offset_in_cell(const Grading& nodes, std::size_t cell, double share) {
  const double gap = nodes.offsets[cell + 1] - nodes.offsets[cell];
  const double bend =
      (1 - share) * (nodes.spacings[cell] - gap) - share * (nodes.spacings[cell + 1] - gap);
  return nodes.offsets[cell] + share * (gap + (1 - share) * bend);
}

std::shared_ptr<const Grading> grading_of(std::vector<double> offsets,
                                          std::vector<double> spacings) {
  const auto [least, greatest] = std::ranges::minmax(spacings);
  return std::make_shared<const Grading>(
      Grading{std::move(offsets), std::move(spacings), least, greatest});
}

}  // namespace

double Axis::graded_spacing(int i) const {
  return grading->spacings[std::lround(Image(i, intervals(), periodic).rest)];
}

double Axis::graded_offset(int i) const {
  if (i >= 0 && i <= intervals()) return grading->offsets[i];
  const Image image(i, intervals(), periodic);
  return image.with(grading->offsets[std::lround(image.rest)], length());
}

double Axis::graded_offset_at(double place) const {
  const Image image(place, intervals(), periodic);
  const int cell = std::min(static_cast<int>(image.rest), intervals() - 1);
  return image.with(offset_in_cell(*grading, cell, image.rest - cell), length());
}

double Axis::graded_place(double offset) const {
  if (!std::isfinite(offset)) return offset;
  const Image image(offset, length(), periodic);
  const std::vector<double>& offsets = grading->offsets;
  const auto above = std::upper_bound(offsets.begin() + 1, offsets.end() - 1, image.rest);
  const auto cell = above - offsets.begin() - 1;
  double share = 0;
  // The cubic is within a few percent of a straight line, so each turn gains a digit and a half.
  for (int turn = 0; turn < 10; ++turn)
    share += (image.rest - offset_in_cell(*grading, cell, share)) / (*above - *(above - 1));
  return image.with(static_cast<double>(cell) + share, intervals());
}

double Axis::cells_within(bool is_lower, double metres) const {
  if (!grading) return metres / mean_spacing();
  return is_lower ? graded_place(metres) : intervals() - graded_place(length() - metres);
}

Axis Axis::subdivided(double from, double to, int parts) const {
  Axis part{at(from), at(to), static_cast<int>(std::lround((to - from) * parts)) + 1};
  if (!grading) return part;
  std::vector<double> offsets;
  std::vector<double> spacings;
  for (int i = 0; i < part.n; ++i) {
    const double place = from + 1.0 * i / parts;
    offsets.push_back(at(place) - part.lower);
    spacings.push_back(at(place + 0.5 / parts) - at(place - 0.5 / parts));
  }
  part.grading = grading_of(std::move(offsets), std::move(spacings));
  return part;
}

Axis Axis::widened(int below, int above) const {
  if (below == 0 && above == 0) return *this;
  const double first = spacing_at_end(true);
  const double last = spacing_at_end(false);
  Axis wide{lower - below * first, upper + above * last, n + below + above};
  if (!grading) return wide;
  std::vector<double> offsets;
  std::vector<double> spacings;
  for (int i = -below; i < n + above; ++i) {
    const int nearest = std::clamp(i, 0, n - 1);
    spacings.push_back(spacing(nearest));
    offsets.push_back(below * first + way(0, nearest) + (i - nearest) * spacings.back());
  }
  wide.grading = grading_of(std::move(offsets), std::move(spacings));
  return wide;
}

double AxisGrader::Piece::cells() const {
  return slope == 0 ? length / first : std::log1p(slope * length / first) / slope;
}

double AxisGrader::Piece::at(double place) const {
  return start + first * (slope == 0 ? place : std::expm1(slope * place) / slope);
}

AxisGrader::AxisGrader(const Axis& axis, double far, std::span<const Refinement> stretches)
    : axis_(axis), smoothing_(std::clamp(axis.length() / far / 13, 3.0, 12.0)) {
  const double length = axis.length();
  std::vector<Refinement> all;
  std::vector<double> breaks{0, length};
  for (const auto& [from, to, spacing] : stretches) {
    // Smoothing must not reach into the stretch.
    const double margin = 2 * smoothing_ * spacing;
    for (int turn = axis.periodic ? -1 : 0; turn <= (axis.periodic ? 1 : 0); ++turn) {
      const double shift = turn * length - axis.lower;
      all.push_back({from - margin + shift, to + margin + shift, spacing});
      for (const double end : {all.back().from, all.back().to})
        breaks.push_back(std::clamp(end, 0.0, length));
    }
  }
  std::ranges::sort(breaks);
  for (std::size_t k = 1; k < breaks.size(); ++k) {
    const double start = breaks[k - 1];
    const double end = breaks[k];
    double level = far;
    double from_below = far;
    double from_above = far;
    for (const auto& [from, to, spacing] : all) {
      if (to <= start) from_below = std::min(from_below, spacing + growth * (start - to));
      if (from >= end) from_above = std::min(from_above, spacing + growth * (from - end));
      if (to > start && from < end) level = std::min(level, spacing);
    }
    add_pieces(start, end, level, from_below, from_above);
  }
}

/// The spacing is the least of a `level`, of what grows from its value at the `start`, and of what
/// grows back from its value at the `end`.
void AxisGrader::add_pieces(double start, double end, double level, double from_below,
                            double from_above) {
  const double length = end - start;
  const double meeting = (from_above - from_below + growth * length) / (2 * growth);
  const double rise = std::clamp(std::min(meeting, (level - from_below) / growth), 0.0, length);
  const double fall =
      std::clamp(std::min(length - meeting, (level - from_above) / growth), 0.0, length - rise);
  for (const Piece piece :
       {Piece{start, rise, from_below, growth}, Piece{start + rise, length - rise - fall, level, 0},
        Piece{end - fall, fall, from_above + growth * fall, -growth}}) {
    if (piece.length <= 0) continue;
    pieces_.push_back(piece);
    cells_ += piece.cells();
  }
}

double AxisGrader::intervals() const {
  return std::max(2.0, std::ceil(cells_ - 1e-6));
}

Axis AxisGrader::axis() const {
  const auto count = static_cast<int>(intervals());
  Axis graded{axis_.lower, axis_.upper, axis_.periodic ? count : count + 1, axis_.periodic};
  std::vector<double> rough;
  auto piece = pieces_.begin();
  double before = 0;
  for (int i = 0; i < count; ++i) {
    const double place = cells_ * i / count;
    while (piece + 1 != pieces_.end() && place > before + piece->cells())
      before += (piece++)->cells();
    rough.push_back(piece->at(place - before));
  }
  rough.push_back(graded.length());
  graded.grading = grading_of(rough, {0});

  const auto reach = static_cast<int>(9 * smoothing_);
  std::vector<double> weights;
  double sum = -1;
  for (int k = 0; k <= reach; ++k) {
    weights.push_back(std::exp(-k * k / (2 * smoothing_ * smoothing_)));
    sum += 2 * weights.back();
  }
  std::vector<double> offsets = rough;
  std::vector<double> spacings(rough.size());
  for (int i = 0; i <= count; ++i) {
    for (int k = 1; k <= reach; ++k) {
      const double ahead = graded.way(i, i + k);
      const double behind = graded.way(i - k, i);
      offsets[i] += weights[k] / sum * (ahead - behind);
      spacings[i] += weights[k] / sum * k / (smoothing_ * smoothing_) * (ahead + behind);
    }
  }
  // Smoothing may move the first node of a periodic axis.
  const double shift = offsets[0];
  for (double& offset : offsets) offset -= shift;
  offsets.back() = graded.length();
  graded.grading = grading_of(std::move(offsets), std::move(spacings));
  const bool is_even = graded.greatest_spacing() < (1 + 1e-9) * graded.least_spacing();
  if (is_even) graded.grading = nullptr;
  return graded;
}

}  // namespace undula
