// Summing every pair of thousands of components is too slow. Over a short window of time and
// distance, a pair's wave varies smoothly with its two frequencies, and so can be interpolated from
// a coarse grid of them. Spreading each component onto that grid with its Lagrange weights gives a
// small sea with the same bound waves in the window, whose pairs share sums and differences.
#include <algorithm>
#include <array>
#include <complex>

#include "kernels/surface/ramp.hpp"
#include "waves/bound_pairs.hpp"
#include "waves/dispersion.hpp"
#include "waves/plane_wave.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;

constexpr int stencil = 8;
/// Radians that a wave's phase in the window may turn from one coarse frequency to the next.
constexpr double turn_per_node = 0.7;
constexpr int fewest_nodes = 48;
/// The most coarse frequencies that a window's duration, its width and the depth may each call for.
constexpr int nodes_per_cause = 100;

struct Wave {
  double omega = 0;
  double k = 0;
};

Wave free_wave(double omega, double depth, double g) {
  return {omega, wavenumber_of(omega, depth, g)};
}

/// Returns the `BoundWave` of a pair's sum, or with a `sign` of -1 of its difference.
SurfaceValue transfer(Wave a, Wave b, double sign, double depth, double g) {
  const BoundWave wave = bound_to({a.omega, {a.k}}, {sign * b.omega, {sign * b.k}}, depth, g);
  return {.eta = wave.eta, .phi = wave.phi};
}

/// Returns the level, and the potential's rise per metre, that are bound to one wave, over its
/// amplitude squared.
SurfaceValue mean_flow(double omega, double depth, double g) {
  const BoundWave mean = mean_of({omega, {wavenumber_of(omega, depth, g)}}, depth, g);
  return {.eta = mean.eta, .phi = mean.phi * mean.k.x};
}

/// Complex numbers with their parts apart, so that loops over them are vectorised.
struct SplitComplex {
  explicit SplitComplex(int size) : re(size), im(size) {}

  std::vector<double> re;
  std::vector<double> im;
};

/// An even grid of frequencies, with the transfer functions of its pairs m >= n.
struct Coarse {
  Coarse(OmegaRange range, int nodes, double depth, double g)
      : count(nodes), spacing((range.high - range.low) / (nodes - 1)) {
    for (int n = 0; n < count; ++n) waves.push_back(free_wave(range.low + n * spacing, depth, g));
    for (int n = 0; n < count; ++n) {
      const SurfaceValue twice = transfer(waves[n], waves[n], 1, depth, g);
      const SurfaceValue mean = mean_flow(waves[n].omega, depth, g);
      add_pair({twice.eta / 2, twice.phi / 2}, {mean.eta, 0});
      current.push_back(mean.phi);
      for (int m = n + 1; m < count; ++m) {
        add_pair(transfer(waves[m], waves[n], 1, depth, g),
                 transfer(waves[m], waves[n], -1, depth, g));
      }
    }
  }

  void add_pair(SurfaceValue sum, SurfaceValue difference) {
    sum_eta.push_back(sum.eta);
    sum_phi.push_back(sum.phi);
    difference_eta.push_back(difference.eta);
    difference_phi.push_back(difference.phi);
  }

  int count;
  int sums = 2 * count - 1;  ///< How many different sums the frequencies have.
  int bound = sums + count;  ///< How many sums and differences they have.
  double spacing;
  std::vector<Wave> waves;
  std::vector<double> sum_eta, sum_phi, difference_eta, difference_phi;  ///< Ordered by n, then m.
  std::vector<double> current;  ///< The velocity bound to each frequency alone, over |c|^2.
};

/// Returns Lagrange's weights of the points 0, 1, ... at `place`.
std::array<double, stencil> weights_at(double place) {
  std::array<double, stencil> weights{-1.0 / 5040, 1.0 / 720, -1.0 / 240, 1.0 / 144,
                                      -1.0 / 144,  1.0 / 240, -1.0 / 720, 1.0 / 5040};
  double from_below = 1;
  double from_above = 1;
  for (int i = 0, j = stencil - 1; i < stencil; ++i, --j) {
    weights[i] *= from_below;
    weights[j] *= from_above;
    from_below *= place - i;
    from_above *= place - j;
  }
  return weights;
}

/// Returns amplitudes on the coarse grid that stand for the components near time t and distance s.
std::vector<Complex> spread(const Sea& sea, const Coarse& coarse, double t, double s) {
  std::vector<Complex> amplitudes(coarse.count);
  for (const Component& wave : sea.components) {
    const double k = std::sqrt(wave.kx * wave.kx + wave.ky * wave.ky);
    const Complex c = wave.amplitude * std::polar(1.0, k * s - wave.omega * t + wave.phase);
    const double place = (wave.omega - coarse.waves[0].omega) / coarse.spacing;
    const int first =
        std::clamp(static_cast<int>(place) + 1 - stencil / 2, 0, coarse.count - stencil);
    const std::array<double, stencil> weights = weights_at(place - first);
    for (int i = 0; i < stencil; ++i) amplitudes[first + i] += weights[i] * c;
  }
  return amplitudes;
}

/// Adds the products of `c` with the waves from `n` up, times two transfer functions, from `at` on.
/// Most of the time goes here. AVX2 brings no fused operations, so both forms give the same bits.
#if defined(__x86_64__) && defined(__GLIBC__)
[[gnu::target_clones("avx2", "default")]]
#endif
void add_pairs(Complex c, const SplitComplex& waves, int n, const double* to_eta, const double* to_phi,
               SplitComplex& eta, SplitComplex& phi, int at) {
  const int count = static_cast<int>(waves.re.size()) - n;
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const double re = c.real() * waves.re[n + i] - c.imag() * waves.im[n + i];
    const double im = c.real() * waves.im[n + i] + c.imag() * waves.re[n + i];
    eta.re[at + i] += to_eta[i] * re;
    eta.im[at + i] += to_eta[i] * im;
    phi.re[at + i] += to_phi[i] * re;
    phi.im[at + i] += to_phi[i] * im;
  }
}

/// The bound waves at one distance: at the sums of the coarse frequencies, then their differences.
struct Bound {
  Bound(const Coarse& coarse, const std::vector<Complex>& amplitudes, double s)
      : eta(coarse.bound), phi(coarse.bound) {
    SplitComplex here(coarse.count);
    for (int n = 0; n < coarse.count; ++n) {
      const Complex c = amplitudes[n] * std::polar(1.0, coarse.waves[n].k * s);
      here.re[n] = c.real();
      here.im[n] = c.imag();
      phi.im[coarse.sums] += coarse.current[n] * std::norm(c) * s;
    }
    for (int n = 0, pair = 0; n < coarse.count; pair += coarse.count - n, ++n) {
      const Complex c(here.re[n], here.im[n]);
      add_pairs(c, here, n, &coarse.sum_eta[pair], &coarse.sum_phi[pair], eta, phi, 2 * n);
      add_pairs(std::conj(c), here, n, &coarse.difference_eta[pair], &coarse.difference_phi[pair],
                eta, phi, coarse.sums);
    }
  }

  SplitComplex eta;
  SplitComplex phi;
};

/// Returns exp(-i omega t) at the frequencies of a `Bound`.
SplitComplex turns_at(const Coarse& coarse, double t) {
  SplitComplex turns(coarse.bound);
  const Complex step = std::polar(1.0, -coarse.spacing * t);
  Complex turn = std::polar(1.0, -2 * coarse.waves[0].omega * t);
  for (int i = 0; i < coarse.bound; ++i, turn *= step) {
    if (i == coarse.sums) turn = 1;
    turns.re[i] = turn.real();
    turns.im[i] = turn.imag();
  }
  return turns;
}

/// Inlining would let the compiler order these sums differently for each caller.
[[gnu::noinline]] SurfaceValue synthesise(const Bound& bound, const SplitComplex& turns, int first,
                                          int end) {
  double eta = 0;
  double phi = 0;
#pragma omp simd reduction(+ : eta, phi)
  for (int i = first; i < end; ++i) {
    eta += bound.eta.re[i] * turns.re[i] - bound.eta.im[i] * turns.im[i];
    phi += bound.phi.re[i] * turns.im[i] + bound.phi.im[i] * turns.re[i];
  }
  return {.eta = eta, .phi = phi};
}

double half_span(EvenPoints points) {
  return points.step * (points.count - 1) / 2;
}

/// Returns how many of the points, but at least `least`, fit into `span`.
int points_within(EvenPoints points, double span, int least) {
  if (2 * std::abs(half_span(points)) <= span) return std::max(points.count, least);
  return std::max(1 + static_cast<int>(span / std::abs(points.step)), least);
}

class BoundWaves final : public PlaneWave {
 public:
  BoundWaves(Sea sea, double heading, OmegaRange range, BoundMean mean)
      : sea_(std::move(sea)), range_(range) {
    std::erase_if(sea_.components,
                  [&](const Component& wave) { return range.excludes(wave.omega); });
    direction = heading;
    drift = sea_.current.dot({std::cos(heading), std::sin(heading)});
    x0 = sea_.x0;
    y0 = sea_.y0;
    const double shortest = wavenumber_of(range.high, sea_.depth, sea_.gravity);
    slowest_ = group_speed(shortest, sea_.depth, sea_.gravity);
    highest_omega = 2 * range.high;
    highest_wavenumber = 2 * shortest;
    if (mean != BoundMean::none) return;
    for (const Component& wave : sea_.components) {
      const SurfaceValue own = mean_flow(wave.omega, sea_.depth, sea_.gravity);
      left_out_.eta += own.eta * wave.amplitude * wave.amplitude / sea_.filled;
      left_out_.phi += own.phi * wave.amplitude * wave.amplitude / sea_.filled;
    }
  }

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override {
    const std::size_t row = distances.count;
    std::vector<SurfaceValue> values(times.count * row);
    const double duration = 2 * nodes_per_cause * turn_per_node / (range_.high - range_.low);
    const int most_times = points_within(times, duration, 1);
    const int most_distances = points_within(distances, duration * slowest_, 2);
    for (int n0 = 0; n0 < times.count; n0 += most_times) {
      const EvenPoints when{times[n0], times.step, std::min(most_times, times.count - n0)};
      std::vector<double> long_phi(when.count);
      // Neighbouring windows share a distance, across which the potential is carried.
      for (int i0 = 0; i0 == 0 || i0 + 1 < distances.count; i0 += most_distances - 1) {
        const EvenPoints where{distances[i0], distances.step,
                               std::min(most_distances, distances.count - i0)};
        sample_window(when, where, long_phi, &values[n0 * row + i0], row);
      }
    }
    return values;
  }

 private:
  /// Samples a window so short that a coarse grid of frequencies can stand for the components.
  /// The `values` of one time lie `row` after those of the time before.
  void sample_window(EvenPoints times, EvenPoints distances, std::vector<double>& long_phi,
                     SurfaceValue* values, std::size_t row) const {
    // The flow under a group is felt over about twice the depth.
    const double nodes_per_second = (range_.high - range_.low) / turn_per_node;
    const double seconds = std::abs(half_span(times)) + std::abs(half_span(distances)) / slowest_;
    const double nodes =
        nodes_per_second * seconds +
        std::min<double>(nodes_per_second * 2 * sea_.depth / slowest_, nodes_per_cause);
    const Coarse coarse(range_, std::max(fewest_nodes, 2 + static_cast<int>(nodes)), sea_.depth,
                        sea_.gravity);
    const double t_centre = times.first + half_span(times);
    const double s_centre = distances.first + half_span(distances);
    const std::vector<Complex> amplitudes = spread(sea_, coarse, t_centre, s_centre);
    std::vector<SplitComplex> turns;
    turns.reserve(times.count);
    for (int n = 0; n < times.count; ++n) turns.push_back(turns_at(coarse, times[n] - t_centre));

    std::vector<double> shift(times.count);
    for (int i = 0; i < distances.count; ++i) {
      const Bound bound(coarse, amplitudes, distances[i] - s_centre);
      for (int n = 0; n < times.count; ++n) {
        const SurfaceValue sum = synthesise(bound, turns[n], 0, coarse.sums);
        const SurfaceValue slow = synthesise(bound, turns[n], coarse.sums, coarse.bound);
        // Only changes of the difference potential with distance are smooth in the frequencies.
        if (i == 0) shift[n] = long_phi[n] - slow.phi;
        long_phi[n] = slow.phi + shift[n];
        const double share = times[n] < sea_.end ? std::pow(ramp_share(times[n], sea_.ramp), 2) : 0;
        values[n * row + i] = {
            .eta = share * (sum.eta + slow.eta - left_out_.eta),
            .phi = share * (sum.phi + long_phi[n] - left_out_.phi * distances[i])};
      }
    }
  }

  Sea sea_;
  OmegaRange range_;
  double slowest_ = 0;     ///< The group speed at the top of the range, in m/s.
  SurfaceValue left_out_;  ///< The whole sea's `mean_flow`, if it is not wanted.
};

}  // namespace

OmegaRange second_order_range(const Sea& sea, double height, double most) {
  const double median = omega_below(sea, 0.5);
  const double carried = angular_frequency(2 / height, sea.depth, sea.gravity);
  return {.low = 0.4 * median, .high = std::clamp(carried, 1.25 * median, most * median)};
}

std::shared_ptr<const PlaneWave> bound_waves(Sea sea, double heading, OmegaRange range,
                                             BoundMean mean) {
  return std::make_shared<BoundWaves>(std::move(sea), heading, range, mean);
}

}  // namespace undula
