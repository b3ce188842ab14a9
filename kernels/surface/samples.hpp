// Irregular waves as samples in time. See docs/method.md.
//
// A sea has thousands of components but a limited band, so it is summed only every few steps, for
// a batch of times at once. The stages in between interpolate.
//
// With the ramp R, and each component's amplitude a, frequency omega and phase theta,
//   (Z3)  eta = R sum a cos(theta)    phi = R sum (a g / omega) sin(theta)
// Components with under three nodes to a length are left out, or under two if a table lists them.
// Interpolation between the points x_p is Lagrange's:
//   (D3)  f(x) = sum_p f(x_p) product over m != p of (x - x_m) / (x_p - x_m)
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "kernels/layout.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

inline constexpr int samples_in_batch = 8;
/// The number of samples that one interpolation in time reads.
inline constexpr int sample_points = 8;
/// Room for a step's samples, wherever they fall among the batches, and for the batch after them.
inline constexpr int samples_kept = 4 * samples_in_batch;

/// Returns Lagrange's weights (D3) of the points 0, 1, ..., Count - 1 at `place`.
template <int Count>
UNDULA_INLINE std::array<double, Count> lagrange_weights(double place) {
  std::array<double, Count> weights{};
  UNDULA_UNROLL
  for (int p = 0; p < Count; ++p) {
    double above = 1;
    double below = 1;
    UNDULA_UNROLL
    for (int other = 0; other < Count; ++other) {
      above *= other == p ? 1 : place - other;
      below *= other == p ? 1 : p - other;
    }
    weights[p] = above / below;
  }
  return weights;
}

struct alignas(8) Phasor {
  float real;
  float imaginary;

  [[nodiscard]] UNDULA_INLINE Phasor times(Phasor other) const {
    return {real * other.real - imaginary * other.imaginary,
            real * other.imaginary + imaginary * other.real};
  }
};

/// A component as a fixed point sees it. Its phase and its frequency count whole turns.
struct Turning {
  double phase;
  double frequency;
  double amplitude;
  double per_band;  ///< The turns from one of the `RowBands` to the next.
};

/// On an even axis the phases within each band of rows are those of the first, turned. A table then
/// needs the rows of one band alone. By default one band holds all rows.
struct RowBands {
  int bits = 30;       ///< A band has two to this power of rows.
  int first_row = 0;   ///< The place of a part's first row in its band,
  int first_band = 0;  ///< and the number of that band.

  [[nodiscard]] UNDULA_INLINE int band(int row) const { return (first_row + row) >> bits; }
  [[nodiscard]] UNDULA_INLINE int place(int row) const {
    return (first_row + row) & ((1 << bits) - 1);
  }
};

/// Stores each component's complex amplitude at a time, band after band.
struct TurnComponents {
  static constexpr const char* name = "sea phases";
  const Turning* components;
  int count;
  int first_band;
  double time;
  Phasor* phasors;

  UNDULA_INLINE void operator()(int index) const {
    const Turning wave = components[index % count];
    const int band = first_band + index / count;
    // Single precision is enough within one turn, and three times as fast.
    const double turns = wave.phase + band * wave.per_band - wave.frequency * time;
    const auto angle = static_cast<float>(2 * std::numbers::pi * (turns - floor(turns)));
    const auto size = static_cast<float>(wave.amplitude);
    phasors[index] = {size * cosf(angle), size * sinf(angle)};
  }
};

/// The times of a batch lie in pairs about its middle. A pair shares its sums, of what is even in
/// time and of what is odd, which halves the work.
inline constexpr int pairs_in_batch = samples_in_batch / 2;

/// One component's exp(i omega t), with t from a batch's middle to the later time of each pair.
struct alignas(16) PairFactors {
  std::array<Phasor, pairs_in_batch> of_eta;
  std::array<Phasor, pairs_in_batch> of_phi;  ///< `of_eta` times g / omega.
};

/// Sums one sea (Z3) at each time t of a batch: eta into plane 2 t, and phi into the next. All 16
/// sums stay in registers.
struct SumComponents : NodeKernel<float> {
  static constexpr const char* name = "sea components";
  static constexpr int gpu_lanes = 4;
  static constexpr int gpu_blocks = 1;
  /// Components are read this many at a time: a zone has too few nodes to hide a wait for each.
  static constexpr int group = 4;
  int count;  ///< Number of components in the tables, which hold every sea.
  int first;  ///< This sea's first component. It, `last` and `count` are multiples of `group`.
  int last;
  /// Phase factors along x, by run of `max_lanes` nodes and component: real parts, then imaginary.
  const float* along_x;
  const Phasor* along_y;  ///< Phase factors along y, by row of a band and component.
  const Phasor*
      at_middle;  ///< Complex amplitudes in the middle of the batch, by band and component.
  RowBands bands;
  const PairFactors* factors;
  std::array<float, samples_in_batch> shares;  ///< The share of the sea's height at each time.
  bool adds;                                   ///< Whether to add to the seas summed before.
  float* samples;
  std::ptrdiff_t plane;

  template <class P>
  struct Sums {
    std::array<SurfaceRates<P>, pairs_in_batch> even{};
    std::array<SurfaceRates<P>, pairs_in_batch> odd{};
  };

  [[nodiscard]] static int bytes_per_node() { return 2 * samples_in_batch * sizeof(float); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto sums = sum(at);
    UNDULA_UNROLL
    for (int t = 0; t < samples_in_batch; ++t) {
      const int pair = t < pairs_in_batch ? pairs_in_batch - 1 - t : t - pairs_in_batch;
      const float sign = t < pairs_in_batch ? -1 : 1;
      const auto put = [&](float* field, auto value) {
        at.store(field, adds ? at.load(field) + shares[t] * value : shares[t] * value);
      };
      put(samples + 2 * plane * t, sums.even[pair].eta + sign * sums.odd[pair].eta);
      put(samples + 2 * plane * t + plane, sums.even[pair].phi - sign * sums.odd[pair].phi);
    }
  }

  template <class At>
  [[nodiscard]] UNDULA_INLINE Sums<Pack<At, float>> sum(const At& at) const {
    const std::ptrdiff_t run = at.i / max_lanes;
    const float* x = along_x + max_lanes * (2 * (run * count + first) - run);
    const Phasor* y = along_y + bands.place(at.j) * std::ptrdiff_t{count};
    const Phasor* middle = at_middle + bands.band(at.j) * std::ptrdiff_t{count};
    Sums<Pack<At, float>> sums;
    for (int c = first; c < last; c += group) {
      std::array<Pack<At, float>, group> real;
      std::array<Pack<At, float>, group> imaginary;
      std::array<Phasor, group> row;
      UNDULA_UNROLL
      for (int g = 0; g < group; ++g, x += std::ptrdiff_t{2} * max_lanes) {
        real[g] = at.along_x(x);
        imaginary[g] = at.along_x(x + max_lanes);
        row[g] = y[c + g].times(middle[c + g]);
      }
      UNDULA_UNROLL
      for (int g = 0; g < group; ++g) {
        add(factors[c + g], real[g] * row[g].real - imaginary[g] * row[g].imaginary,
            real[g] * row[g].imaginary + imaginary[g] * row[g].real, sums);
      }
    }
    return sums;
  }

  template <class P>
  UNDULA_INLINE static void add(PairFactors factor, P real, P imaginary, Sums<P>& sums) {
    UNDULA_UNROLL
    for (int pair = 0; pair < pairs_in_batch; ++pair) {
      sums.even[pair].eta += real * factor.of_eta[pair].real;
      sums.odd[pair].eta += imaginary * factor.of_eta[pair].imaginary;
      sums.even[pair].phi += imaginary * factor.of_phi[pair].real;
      sums.odd[pair].phi += real * factor.of_phi[pair].imaginary;
    }
  }
};

/// What a pair of components adds to a signal of second order, for unit amplitudes.
struct alignas(16) PairTerm {
  int first;
  int second;
  Phasor factor;
};

/// Adds pairs' terms to the complex amplitudes (Z9) of a signal along a line. A node is a place on
/// that line, and a row is a frequency. Tables are laid out as `SumComponents::along_x`.
struct SumPairs : NodeKernel<float> {
  static constexpr const char* name = "bound waves";
  static constexpr int gpu_lanes = 4;
  Layout layout;
  const int* starts;  ///< Row j has the terms from `starts[j]` up to `starts[j + 1]`.
  const PairTerm* terms;
  const float* waves;  ///< Each component's complex amplitude at each place.
  int wave_count;
  float* signal;
  int frequencies;

  [[nodiscard]] static int bytes_per_node() { return 4 * sizeof(float); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const std::ptrdiff_t run = at.i / max_lanes;
    const float* own = waves + max_lanes * (2 * run * wave_count - run);
    float* sums = signal + max_lanes * (2 * (run * frequencies + at.j) - run);
    auto real = at.along_x(sums);
    auto imaginary = at.along_x(sums + max_lanes);
    for (int n = starts[at.j]; n < starts[at.j + 1]; ++n) {
      const PairTerm term = terms[n];
      const float* a = own + std::ptrdiff_t{2} * max_lanes * term.first;
      const float* b = own + std::ptrdiff_t{2} * max_lanes * term.second;
      const auto both_real =
          at.along_x(a) * at.along_x(b) - at.along_x(a + max_lanes) * at.along_x(b + max_lanes);
      const auto both_imaginary =
          at.along_x(a) * at.along_x(b + max_lanes) + at.along_x(a + max_lanes) * at.along_x(b);
      real += term.factor.real * both_real - term.factor.imaginary * both_imaginary;
      imaginary += term.factor.real * both_imaginary + term.factor.imaginary * both_real;
    }
    at.store(sums - layout.offset(0, at.j), real);
    at.store(sums + max_lanes - layout.offset(0, at.j), imaginary);
  }
};

/// Adds a long-crested wave to a batch, by (D3) from even points on a line along its direction.
struct AddPlaneWave {
  static constexpr const char* name = "plane waves";
  static constexpr int points = 6;
  Layout layout;
  /// A node's place on the line, counted in points, is that of its column plus that of its row.
  const double* places;  ///< Those of the columns come first.
  int length;
  const float* lines;  ///< `length` values for each plane of the batch.
  float* samples;

  UNDULA_INLINE void operator()(int index) const {
    const int i = index % layout.x.n;
    const int j = index / layout.x.n;
    const double place = places[i] + places[layout.x.n + j];
    const int first = static_cast<int>(place) - (points / 2 - 1);
    const auto weights = lagrange_weights<points>(place - first);
    for (std::ptrdiff_t plane = 0; plane < std::ptrdiff_t{2} * samples_in_batch; ++plane) {
      double sum = 0;
      UNDULA_UNROLL
      for (int p = 0; p < points; ++p) sum += weights[p] * lines[plane * length + first + p];
      samples[plane * layout.plane + layout.offset(i, j)] += static_cast<float>(sum);
    }
  }
};

/// Adds long waves to a batch, by (D3) from a coarse lattice of the grid's nodes.
struct AddLongWaves {
  static constexpr const char* name = "long bound waves";
  static constexpr int points = 6;
  /// The lattice along x and along y.
  struct Lattice {
    int cells;      ///< So many of its cells span the axis,
    int intervals;  ///< which has so many of the grid's.
    int first;      ///< The number of its first point, which is 0 at the grid's first node.
    int count;

    [[nodiscard]] UNDULA_INLINE int cell_of(int node) const {
      return static_cast<int>(std::int64_t{node} * cells / intervals);
    }
    [[nodiscard]] UNDULA_INLINE double fraction_of(int node) const {
      return static_cast<double>(std::int64_t{node} * cells % intervals) / intervals;
    }
  };
  Layout layout;
  int i0;  ///< The grid's column of the layout's first node.
  int j0;
  Lattice x;
  Lattice y;
  std::array<const float*, 2> values;  ///< Batches that hold eta, and phi, in the place of eta.
  std::ptrdiff_t their_plane;
  float* samples;

  UNDULA_INLINE void operator()(int index) const {
    const int i = i0 + index % layout.x.n;
    const int j = j0 + index / layout.x.n;
    constexpr int before = points / 2 - 1;
    const auto of_x = lagrange_weights<points>(before + x.fraction_of(i));
    const auto of_y = lagrange_weights<points>(before + y.fraction_of(j));
    const int rows = y.count == 1 ? 1 : points;
    const int corner = (rows == 1 ? 0 : y.cell_of(j) - before - y.first) * x.count + x.cell_of(i) -
                       before - x.first;
    for (int plane = 0; plane < 2 * samples_in_batch; ++plane) {
      const float* from = values[plane % 2] + (plane - plane % 2) * their_plane + corner;
      double sum = 0;
      for (int b = 0; b < rows; ++b, from += x.count) {
        double along = 0;
        UNDULA_UNROLL
        for (int a = 0; a < points; ++a) along += of_x[a] * from[a];
        sum += rows == 1 ? along : of_y[b] * along;
      }
      samples[plane * layout.plane + layout.offset(i - i0, j - j0)] += static_cast<float>(sum);
    }
  }
};

/// The samples that give the waves at one time, and their weights.
struct Moment {
  std::array<int, sample_points> slots;
  std::array<float, sample_points> weights;
};

/// The first sample that a time reads. Sample 0 is a batch before t = 0, so none is negative.
UNDULA_INLINE std::int64_t first_sample_for(std::int64_t half_steps, int half_steps_apart) {
  return half_steps / half_steps_apart + samples_in_batch - (sample_points / 2 - 1);
}

/// Finds the samples' weights (D3) for the start, middle and end of the step under way.
struct FindMoments {
  static constexpr const char* name = "sample weights";
  const std::int64_t* steps_done;
  int half_steps_apart;
  Moment* moments;

  UNDULA_INLINE void operator()(int index) const {
    const std::int64_t half_steps = 2 * *steps_done + index;
    const std::int64_t first = first_sample_for(half_steps, half_steps_apart);
    constexpr int before = sample_points / 2 - 1;
    const auto weights = lagrange_weights<sample_points>(
        before + static_cast<double>(half_steps % half_steps_apart) / half_steps_apart);
    UNDULA_UNROLL
    for (int p = 0; p < sample_points; ++p) {
      moments[index].slots[p] = static_cast<int>((first + p) % samples_kept);
      moments[index].weights[p] = static_cast<float>(weights[p]);
    }
  }
};

/// The waves at one moment, on a part of the grid whose first node is (i0, j0).
struct SampledWaves {
  const Moment* moment;  ///< Null if there are no sampled waves.
  const float* samples;
  Layout layout;
  int i0;
  int j0;

  template <class At>
  [[nodiscard]] UNDULA_INLINE SurfaceRates<Pack<At, double>> surface(const At& at) const {
    SurfaceRates<Pack<At, float>> sum{};
    UNDULA_UNROLL
    for (int p = 0; p < sample_points; ++p) {
      const float* eta = sample(p) + layout.offset(-i0, at.j - j0);
      sum.eta += moment->weights[p] * at.along_x(eta);
      sum.phi += moment->weights[p] * at.along_x(eta + layout.plane);
    }
    return {At::template convert<double>(sum.eta), At::template convert<double>(sum.phi)};
  }

  [[nodiscard]] UNDULA_INLINE float eta(int i, int j) const {
    float sum = 0;
    UNDULA_UNROLL
    for (int p = 0; p < sample_points; ++p) {
      sum += moment->weights[p] * sample(p)[layout.offset(i - i0, j - j0)];
    }
    return sum;
  }

  [[nodiscard]] UNDULA_INLINE const float* sample(int point) const {
    return samples + 2 * layout.plane * moment->slots[point];
  }
};

}  // namespace undula
