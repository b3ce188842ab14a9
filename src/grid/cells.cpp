#include "grid/cells.hpp"

#include <cmath>

namespace undula {

Cells::Cells(const Axis& axis, double stiffening)
    : length_(axis.length()),
      spacing_(axis.even_spacing()),
      stiffening_(stiffening),
      periodic_(axis.periodic) {
  for (int i = 0; i < axis.n; ++i) {
    centre_.push_back(i * spacing_);
    width_.push_back(axis.cell_width(i));
  }
}

Cells Cells::coarsened(bool halve) const {
  Cells coarse = *this;
  coarse.stiffening_ = 1;
  coarse.halved_ = halve;
  if (!halve) return coarse;
  coarse.spacing_ *= 2;
  coarse.centre_.clear();
  coarse.width_.clear();
  for (int first = 0; first < count(); first += 2) {
    const bool is_pair = first + 1 < count();
    const double width = width_[first] + (is_pair ? width_[first + 1] : 0);
    const double shift = is_pair ? distance(first, 1) * width_[first + 1] / width : 0;
    coarse.centre_.push_back(centre_[first] + shift);
    coarse.width_.push_back(width);
  }
  return coarse;
}

double Cells::distance(int cell, int side) const {
  const int other = cell + side;
  if (other >= 0 && other < count()) return std::abs(centre_[other] - centre_[cell]);
  return periodic_ && count() > 1 ? length_ - (centre_.back() - centre_.front()) : 0;
}

double Cells::coupling(int cell, int side) const {
  const double apart = distance(cell, side);
  return apart > 0 ? stiffening_ / (width_[cell] * apart) : 0;
}

double Cells::centre_weight(int cell, double alpha) const {
  return (alpha - 1) * (coupling(cell, -1) + coupling(cell, 1));
}

std::array<double, 3> Cells::interpolated(int cell, const Cells& coarser) const {
  const int parent = coarser.halved_ ? cell / 2 : cell;
  const double offset = centre_[cell] - coarser.centre_[parent];
  const int side = offset < 0 ? -1 : 1;
  const double apart = coarser.distance(parent, side);
  const double share = apart > 0 ? std::abs(offset) / apart : 0;
  return {side < 0 ? share : 0, 1 - share, side > 0 ? share : 0};
}

std::array<double, 3> Cells::smoothed(int cell, const Cells& coarser, double alpha) const {
  std::array<double, 3> weights = interpolated(cell, coarser);
  for (double& weight : weights) weight *= centre_weight(cell, alpha);
  for (const int side : {-1, 1}) {
    const int other = wrapped(cell + side);
    const bool is_sibling = coarser.halved_ && other == cell + side && other / 2 == cell / 2;
    const auto theirs = interpolated(other, coarser);
    for (int place = 0; place < 3; ++place) {
      // A neighbour of another parent leans towards this one's, so no weight of it falls outside.
      const int ours = is_sibling ? place : place + side;
      if (ours >= 0 && ours < 3) weights.at(ours) += coupling(cell, side) * theirs.at(place);
    }
  }
  return weights;
}

std::array<double, 2> Cells::mean(int cell, const Cells& finer) const {
  const double first = finer.width_[halved_ ? 2 * cell : cell] / width_[cell];
  return {first, 1 - first};
}

std::array<double, 4> Cells::residual(int cell, const Cells& finer, double alpha) const {
  const auto shares = mean(cell, finer);
  std::array<double, 4> weights{};
  for (int c = 0; c < 2 && shares.at(c) > 0; ++c) {
    const int child = (halved_ ? 2 * cell : cell) + c;
    weights.at(c) += shares.at(c) * finer.coupling(child, -1);
    weights.at(c + 1) += shares.at(c) * finer.centre_weight(child, alpha);
    weights.at(c + 2) += shares.at(c) * finer.coupling(child, 1);
  }
  return weights;
}

}  // namespace undula
