// Values and derivatives of fields between their nodes and levels.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/differences.hpp"

namespace undula {

inline constexpr int max_width = 2 * max_radius + 1;

/// A value and its horizontal derivatives.
struct Jet {
  double value = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;
  double yy = 0;

  UNDULA_INLINE void add(double weight, const Jet& other) {
    value += weight * other.value;
    x += weight * other.x;
    y += weight * other.y;
    xx += weight * other.xx;
    xy += weight * other.xy;
    yy += weight * other.yy;
  }
};

/// Weights of the nodes around the one nearest to a position, which reach no further than a halo.
struct NodeWeights {
  int first = 0;
  int width = 1;
  std::array<double, max_width> value{1};
  std::array<double, max_width> slope{};
  std::array<double, max_width> curvature{};
};

/// One node's weights in the polynomial fit at a position beside a wall.
struct FitTerm {
  std::ptrdiff_t offset;
  Jet weights;
  double smooth = 0;  ///< Its weight in a value that does not follow the nodes' own ripples.
};

/// Beside a paddle the velocity at the nodes is spoilt, so the potential is read, and the velocity
/// U of the nearest faces is added.
struct PaddleFaces {
  bool are_read = false;
  std::ptrdiff_t offset = 0;
};

/// One node's weights in the smooth value and, in 1/m, the slopes at a node beside a wall or a
/// paddle.
struct SlopeTerm {
  std::ptrdiff_t offset;
  double value;
  double x;
  double y;
};

/// The slope terms of many nodes. Node n has those from first[n] up to first[n + 1], if any.
struct SlopeLists {
  const int* first = nullptr;
  const SlopeTerm* terms = nullptr;
  const PaddleFaces* faces = nullptr;  ///< One for each node, unless it is null.
};

/// The weights that interpolate a field at a position anywhere in the domain.
struct SiteWeights {
  NodeWeights x;
  NodeWeights y;
  int row;
  int term_count = 0;  ///< If there are terms, they take the place of `x` and `y`.
  const FitTerm* terms = nullptr;
  PaddleFaces faces;

  /// The modes magnify the shortest waves, which walls stir up, so their values are smoothed there.
  template <class T>
  [[nodiscard]] UNDULA_INLINE Jet jet_of_mode(const T* field) const {
    Jet sum = jet(field);
    if (term_count > 0) sum.value = 0;
    for (int n = 0; n < term_count; ++n) sum.value += terms[n].smooth * field[terms[n].offset];
    return sum;
  }

  template <class T>
  [[nodiscard]] UNDULA_INLINE Jet jet(const T* field) const {
    Jet sum;
    for (int n = 0; n < term_count; ++n) sum.add(field[terms[n].offset], terms[n].weights);
    if (term_count > 0) return sum;
    for (int b = 0; b < y.width; ++b) {
      const T* line = field + (y.first + b) * std::ptrdiff_t{row} + x.first;
      double value = 0;
      double slope = 0;
      double curvature = 0;
      for (int a = 0; a < x.width; ++a) {
        value += x.value[a] * line[a];
        slope += x.slope[a] * line[a];
        curvature += x.curvature[a] * line[a];
      }
      sum.value += y.value[b] * value;
      sum.x += y.value[b] * slope;
      sum.y += y.slope[b] * value;
      sum.xx += y.value[b] * curvature;
      sum.xy += y.slope[b] * slope;
      sum.yy += y.curvature[b] * value;
    }
    return sum;
  }
};

/// A position on a node, which needs only a cross of neighbours. It gives no second derivatives.
struct NodeSite {
  const Differences<double>& differences;
  int radius;
  std::ptrdiff_t offset;
  int term_count = 0;  ///< If there are terms, they take the place of the cross.
  const SlopeTerm* terms = nullptr;
  PaddleFaces faces;
  std::array<double, 2> fineness{1, 1};  ///< The mean spacings over the node's own.

  template <class T>
  [[nodiscard]] UNDULA_INLINE Jet jet_of_mode(const T* field) const {
    return jet(field, true);
  }

  template <class T>
  [[nodiscard]] UNDULA_INLINE Jet jet(const T* field, bool is_smoothed = false) const {
    const T* here = field + offset;
    Jet sum{.value = *here};
    for (int n = 0; n < term_count; ++n) {
      const double change = field[terms[n].offset] - static_cast<double>(*here);
      if (faces.are_read || is_smoothed) sum.value += terms[n].value * change;
      sum.x += terms[n].x * change;
      sum.y += terms[n].y * change;
    }
    if (term_count > 0) return sum;
    for (int s = 1; s <= radius; ++s) {
      sum.x += differences.first_x[s - 1] * (static_cast<double>(here[s]) - here[-s]);
      if (differences.row == 0) continue;
      const std::ptrdiff_t rows = s * std::ptrdiff_t{differences.row};
      sum.y += differences.first_y[s - 1] * (static_cast<double>(here[rows]) - here[-rows]);
    }
    sum.x *= fineness[0];
    sum.y *= fineness[1];
    return sum;
  }

  template <class T>
  [[nodiscard]] UNDULA_INLINE double value(const T* field) const {
    return faces.are_read ? jet(field).value : field[offset];
  }
};

}  // namespace undula
