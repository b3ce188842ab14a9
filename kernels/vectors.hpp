// Kernels that treat whole fields as vectors.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/tiles.hpp"

namespace undula {

/// Copies a field's nodes to their images in the halo. It only moves data.
template <class Real>
struct FillHalo : NodeKernel<Real> {
  static constexpr const char* name = "fill halo";
  Real* field;

  [[nodiscard]] int bytes_per_node() const { return 2 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    at.store_with_halo(field, at.load(field));
  }
};

/// The most fields that one kernel combines.
inline constexpr int max_terms = 8;

template <class Real>
struct Terms {
  std::array<const Real*, max_terms> fields{};
  std::array<Real, max_terms> weights{};
  int count = 0;

  void add(const Real* field, double weight = 1) {
    fields.at(count) = field;
    weights.at(count++) = static_cast<Real>(weight);
  }
};

/// Forms weighted sums (M7) of fields, a plane for each layer. A sum may replace a term.
template <class Real, int Sums = 1>
struct Combine : NodeKernel<Real> {
  static constexpr const char* name = Sums == 1 ? "combine" : "combine for a step";
  static constexpr int gpu_lanes = 16 / sizeof(Real);
  Terms<Real> terms;
  /// If not null, `max_terms` weights for each sum, on the device, in place of the terms' own.
  const Real* stored_weights;
  std::array<Real*, Sums> sums;
  std::ptrdiff_t plane;
  Tiles nonzero{};  ///< All terms are zero where these are idle.

  [[nodiscard]] int bytes_per_node() const { return (terms.count + Sums) * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (nonzero.is_idle(at)) return;
    std::array<Pack<At, Real>, max_terms> values{};
    UNDULA_UNROLL
    for (int t = 0; t < max_terms; ++t) {
      if (t < terms.count) values[t] = at.load(terms.fields[t], at.k * plane);
    }
    std::array<Pack<At, Real>, Sums> totals{};
    UNDULA_UNROLL
    for (int s = 0; s < Sums; ++s) {
      UNDULA_UNROLL
      for (int t = 0; t < max_terms; ++t) {
        const bool is_stored = Sums > 1 || stored_weights != nullptr;
        totals[s] += (is_stored ? stored_weights[s * max_terms + t] : terms.weights[t]) * values[t];
      }
    }
    UNDULA_UNROLL
    for (int s = 0; s < Sums; ++s) at.store(sums[s] + at.k * plane, totals[s]);
  }
};

/// Returns the inner products of one field with several, for Anderson acceleration (M8).
template <class Real>
struct InnerProducts : NodeKernel<double, Reduction::sum, max_terms> {
  static constexpr const char* name = "inner products";
  Terms<Real> others;
  const Real* field;
  int planes;
  std::ptrdiff_t plane;

  [[nodiscard]] int bytes_per_node() const { return others.count * planes * sizeof(Real); }

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, max_terms> operator()(const At& at) const {
    std::array<Pack<At, double>, max_terms> sums{};
    for (int k = 0; k < planes; ++k) {
      const auto value = At::template convert<double>(at.load(field, k * plane));
      UNDULA_UNROLL
      for (int t = 0; t < max_terms; ++t) {
        if (t >= others.count) continue;
        sums[t] += value * At::template convert<double>(at.load(others.fields[t], k * plane));
      }
    }
    return sums;
  }
};

/// Copies the values at `count` offsets in each field, field after field. It only moves data.
template <class Real>
struct Gather {
  static constexpr const char* name = "gather";
  Terms<Real> from;
  const std::ptrdiff_t* offsets;
  int count;
  Real* values;

  UNDULA_INLINE void operator()(int index) const {
    values[index] = from.fields[index / count][offsets[index % count]];
  }
};

/// Stores a few values that travel with the launch, which unlike an upload need not be waited for.
template <class Real>
struct StoreValues {
  static constexpr const char* name = "store values";
  std::array<Real, max_terms * max_terms> values;
  Real* to;

  UNDULA_INLINE void operator()(int index) const { to[index] = values[index]; }
};

}  // namespace undula
