// Each pair's wave is spread over the nearest modes of a lattice, and one FFT sums them. Along an
// axis that is not periodic the lattice is twice as long as the grid or more, and the spreading is
// by a B-spline, whose transform is then divided out.
#include "waves/bound_surface.hpp"

#include <bit>
#include <unsupported/Eigen/FFT>

#include "base/numbers.hpp"
#include "grid/sampling.hpp"
#include "waves/bound_pairs.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;

class Lattice {
 public:
  static constexpr int width = 4;

  explicit Lattice(const Axis& axis)
      : axis_(axis),
        is_exact_(axis.periodic || axis.n == 1),
        size_(is_exact_      ? axis.n
              : axis.n < 256 ? 1024
                             : 3 * static_cast<int>(std::bit_ceil(2U * axis.n / 3 + 1))) {}

  [[nodiscard]] int size() const { return size_; }
  /// Phases count from this node.
  [[nodiscard]] int middle() const { return axis_.n / 2; }
  [[nodiscard]] int mode_of(int number) const { return number < 0 ? number + size_ : number; }

  /// Calls `visit(mode, weight)` with the modes that stand for a wavenumber.
  template <class Visit>
  void spread(double k, Visit visit) const {
    const double place = axis_.n == 1 ? 0 : k * axis_.mean_spacing() * size_ / two_pi;
    if (is_exact_) return visit(mode_of(static_cast<int>(std::lround(place))), 1.0);
    const int below = static_cast<int>(std::floor(place));
    const double b = place - below;
    const double a = 1 - b;
    const std::array weights{a * a * a, 4 - 3 * b * b * (1 + a), 4 - 3 * a * a * (1 + b),
                             b * b * b};
    for (int n = 0; n < width; ++n) visit(mode_of(below - 1 + n), weights.at(n) / 6);
  }

  /// What the spreading has multiplied a node's value by.
  [[nodiscard]] double fading(int node) const {
    const double angle = pi * (node - middle()) / size_;
    return is_exact_ || angle == 0 ? 1 : std::pow(std::sin(angle) / angle, width);
  }

 private:
  Axis axis_;
  bool is_exact_;
  int size_;
};

/// An even axis from whose nodes those of a graded one can be interpolated.
Axis even_cover(const Axis& axis) {
  if (axis.is_even()) return axis;
  const auto intervals = static_cast<int>(std::ceil(2 * axis.length() / axis.greatest_spacing()));
  if (axis.periodic) return {axis.lower, axis.upper, intervals, true};
  return Axis{axis.lower, axis.upper, intervals + 1}.widened(4, 4);
}

/// Sums modes that lie `stride` apart, in place.
void synthesise(Complex* first, int count, std::size_t stride, Eigen::FFT<double>& fft) {
  std::vector<Complex> modes(count);
  for (int n = 0; n < count; ++n) modes[n] = first[n * stride];
  if (count == 1 || std::ranges::count(modes, Complex()) == count) return;
  std::vector<Complex> values;
  fft.inv(values, modes);
  for (int n = 0; n < count; ++n) first[n * stride] = values[n];
}

}  // namespace

void add_bound_surface(const Sea& sea, const Grid& grid, std::vector<double>& eta,
                       std::vector<double>& phi) {
  const Grid even{even_cover(grid.x), even_cover(grid.y)};
  const Lattice x(even.x);
  const Lattice y(even.y);
  const BoundPairs pairs(sea);
  const Point middle{even.x.node(x.middle()), even.y.node(y.middle())};
  std::vector<Complex> at_middle;
  for (const Component& wave : pairs.waves()) {
    at_middle.push_back(std::polar(
        wave.amplitude, (middle - Point{sea.x0, sea.y0}).dot({wave.kx, wave.ky}) + wave.phase));
  }
  const std::size_t row = x.size();
  std::vector<Complex> of_eta(row * y.size());
  std::vector<Complex> of_phi(of_eta.size());
  double level = 0;
  Point current;
  const auto add = [&](WavePair pair) {
    const Point k = pairs.wavenumber(pair);
    if (!grid.carries(k.x, k.y, sea.fewest_nodes + 1)) return;
    const BoundWave wave = pairs.wave_of(pair);
    const Complex both = at_middle[pair.first] * at_middle[pair.second];
    if (k == Point{}) {
      level += wave.eta * both.real();
      current += wave.phi * both.real() * wave.k;
      return;
    }
    y.spread(k.y, [&](int b, double of_y) {
      x.spread(k.x, [&](int a, double of_x) {
        of_eta[b * row + a] += of_x * of_y * wave.eta * both;
        of_phi[b * row + a] += of_x * of_y * wave.phi * both;
      });
    });
  };
  for (const PairKind kind : {PairKind::sum, PairKind::difference}) pairs.for_each(kind, add);
  Eigen::FFT<double> fft({}, Eigen::FFT<double>::Unscaled);
  for (std::vector<Complex>* modes : {&of_eta, &of_phi}) {
    for (int b = 0; b < y.size(); ++b) synthesise(&(*modes)[b * row], x.size(), 1, fft);
    for (int i = 0; i < even.x.n; ++i)
      synthesise(&(*modes)[x.mode_of(i - x.middle())], y.size(), row, fft);
  }
  const auto at_nodes = [&](const std::vector<Complex>& sums, bool is_real) {
    std::vector<double> values;
    for (int j = 0; j < even.y.n; ++j) {
      for (int i = 0; i < even.x.n; ++i) {
        const Complex sum = sums[y.mode_of(j - y.middle()) * row + x.mode_of(i - x.middle())];
        values.push_back((is_real ? sum.real() : sum.imag()) / (x.fading(i) * y.fading(j)));
      }
    }
    return grid.is_even() ? values : resampled(even, values, grid);
  };
  const std::vector<double> bound_eta = at_nodes(of_eta, true);
  const std::vector<double> bound_phi = at_nodes(of_phi, false);
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      const std::size_t at = grid.index(i, j);
      eta[at] += bound_eta[at] + level;
      phi[at] += bound_phi[at] + current.dot(Point{grid.x.node(i), grid.y.node(j)} - middle);
    }
  }
}

}  // namespace undula
