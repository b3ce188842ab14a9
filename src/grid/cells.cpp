#include "grid/cells.hpp"

#include <cmath>

namespace undula {

Cells::Cells(const Axis& axis, double stiffening)
    : length_(axis.length()),
      spacing_(axis.least_spacing()),
      stiffening_(stiffening),
      periodic_(axis.periodic) {
  for (int i = 0; i < axis.n; ++i) {
    centre_.push_back(axis.way(0, i));
    width_.push_back(axis.cell_width(i));
    parents_.push_back(i);
    first_children_.push_back(i);
  }
  first_children_.push_back(axis.n);
}

Cells Cells::coarsened(double limit) const {
  Cells coarse = *this;
  coarse.stiffening_ = 1;
  coarse.centre_.clear();
  coarse.width_.clear();
  coarse.parents_.clear();
  coarse.first_children_ = {0};
  for (int first = 0; first < count(); first = coarse.first_children_.back()) {
    const bool is_pair = first + 1 < count() && distance(first, 1) < limit;
    const double width = width_[first] + (is_pair ? width_[first + 1] : 0);
    const double shift = is_pair ? distance(first, 1) * width_[first + 1] / width : 0;
    coarse.first_children_.push_back(first + (is_pair ? 2 : 1));
    coarse.parents_.resize(coarse.first_children_.back(), coarse.count());
    coarse.centre_.push_back(centre_[first] + shift);
    coarse.width_.push_back(width);
  }
  if (coarse.count() < count()) coarse.spacing_ *= 2;
  return coarse;
}

bool Cells::is_halved() const {
  const int finer = first_child(count());
  return finer > count() && first_child(count() - 1) == 2 * (count() - 1);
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
  const int parent = coarser.parent(cell);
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
    const bool is_sibling = other == cell + side && coarser.parent(other) == coarser.parent(cell);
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
  const double first = finer.width_[first_child(cell)] / width_[cell];
  return {first, 1 - first};
}

std::array<double, 4> Cells::residual(int cell, const Cells& finer, double alpha) const {
  const auto shares = mean(cell, finer);
  std::array<double, 4> weights{};
  for (int c = 0; c < 2 && shares.at(c) > 0; ++c) {
    const int child = first_child(cell) + c;
    weights.at(c) += shares.at(c) * finer.coupling(child, -1);
    weights.at(c + 1) += shares.at(c) * finer.centre_weight(child, alpha);
    weights.at(c + 2) += shares.at(c) * finer.coupling(child, 1);
  }
  return weights;
}

}  // namespace undula
