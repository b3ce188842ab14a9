#include "stepping/sea_sum.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <utility>

#include "base/numbers.hpp"
#include "grid/split.hpp"
#include "kernels/field.hpp"
#include "kernels/surface/ramp.hpp"

namespace undula {
namespace {

/// exp(i (phase + n step)) for n = 0, 1, ..., by turning instead of by a sine for each.
struct Rotor {
  std::complex<double> now;
  std::complex<double> turn;

  Rotor() = default;
  Rotor(double phase, double step) : now(std::polar(1.0, phase)), turn(std::polar(1.0, step)) {}

  Phasor next(double scale = 1) {
    const Phasor value{static_cast<float>(scale * now.real()),
                       static_cast<float>(scale * now.imag())};
    now = {now.real() * turn.real() - now.imag() * turn.imag(),
           now.real() * turn.imag() + now.imag() * turn.real()};
    return value;
  }
};

/// Gives a value for each component of each sea, padded to whole groups by waves of no amplitude.
template <class Find>
auto for_components(const std::vector<Sea>& seas, Find find) {
  std::vector<decltype(find(Sea{}, Component{}))> values;
  for (const Sea& sea : seas) {
    for (const Component& component : sea.components) values.push_back(find(sea, component));
    values.resize(round_up(std::ssize(values), SumComponents::group));
  }
  return values;
}

/// Calls visit(node from `first`, component, its phase there) at `nodes` nodes along x or y. Phases
/// start afresh at fixed nodes, so that their rounding does not depend on where a part begins.
template <class Visit>
void for_phases_along(const Axis& axis, int first, int nodes, const std::vector<Sea>& seas,
                      double Component::*wavenumber, double Sea::*origin, Visit visit) {
  const int run = axis.is_even() ? 128 : 1;
  for (int start = first - first % run; start < first + nodes; start += run) {
    std::vector<Rotor> rotors = for_components(seas, [&](const Sea& sea, const Component& wave) {
      const double k = wave.*wavenumber;
      return Rotor(k * (axis.node(start) - sea.*origin), run > 1 ? k * axis.mean_spacing() : 0);
    });
    for (int node = start - first; node < std::min(start - first + run, nodes); ++node) {
      for (std::size_t c = 0; c < rotors.size(); ++c) {
        const Phasor phase = rotors[c].next();
        if (node >= 0) visit(node, c, phase);
      }
    }
  }
}

/// Calls visit(node from `first`, component, the bed's factor there) at `nodes` nodes of an axis.
template <class Visit>
void for_changes_along(int axis, int first, int nodes, const IrregularWaves& waves, Visit visit) {
  if (waves.bed == nullptr || waves.bed->axis() != axis) return;
  std::size_t c = 0;
  for (const Sea& sea : waves.seas) {
    for (const Component& wave : sea.components) {
      const auto factors = waves.bed->factors(wave.omega, {wave.kx, wave.ky}, sea.depth);
      for (int node = 0; node < nodes; ++node) {
        const std::complex<float> factor(factors[first + node]);
        visit(node, c, Phasor{factor.real(), factor.imag()});
      }
      ++c;
    }
    c = round_up(static_cast<std::ptrdiff_t>(c), SumComponents::group);
  }
}

std::vector<float> table_along_x(const Axis& x, const Region& part, const IrregularWaves& waves,
                                 std::size_t count) {
  const auto nodes = static_cast<int>(round_up(part.i1 - part.i0, max_lanes));
  std::vector<float> table(2 * count * nodes);
  const auto place = [&](int i, std::size_t c) {
    return 2 * (i / max_lanes * count + c) * max_lanes + i % max_lanes;
  };
  const auto store = [&](int i, std::size_t c, Phasor phase) {
    table[place(i, c)] = phase.real;
    table[place(i, c) + max_lanes] = phase.imaginary;
  };
  for_phases_along(x, part.i0, nodes, waves.seas, &Component::kx, &Sea::x0, store);
  for_changes_along(0, part.i0, part.i1 - part.i0, waves, [&](int i, std::size_t c, Phasor factor) {
    store(i, c, factor.times({table[place(i, c)], table[place(i, c) + max_lanes]}));
  });
  return table;
}

constexpr int band_bits = 5;

RowBands bands_of(const Axis& y, const Region& part, const IrregularWaves& waves) {
  const bool repeats = y.is_even() && (waves.bed == nullptr || waves.bed->axis() != 1);
  if (!repeats || y.n <= 1 << band_bits) return {};
  return {band_bits, part.j0 % (1 << band_bits), part.j0 >> band_bits};
}

/// Returns the rows whose phases are tabulated.
Region tabulated(Region part, RowBands bands) {
  if (bands.bits == band_bits) std::tie(part.j0, part.j1) = std::pair(0, 1 << band_bits);
  return part;
}

std::vector<Phasor> table_along_y(const Axis& y, const Region& part, const IrregularWaves& waves,
                                  std::size_t count) {
  const int nodes = part.j1 - part.j0;
  std::vector<Phasor> table(count * nodes);
  for_phases_along(y, part.j0, nodes, waves.seas, &Component::ky, &Sea::y0,
                   [&](int j, std::size_t c, Phasor phase) { table[j * count + c] = phase; });
  for_changes_along(1, part.j0, nodes, waves, [&](int j, std::size_t c, Phasor factor) {
    table[j * count + c] = factor.times(table[j * count + c]);
  });
  return table;
}

std::vector<PairFactors> pair_factors(const std::vector<Sea>& seas, double interval) {
  return for_components(seas, [&](const Sea& sea, const Component& component) {
    Rotor eta(sea.local_omega(component) * interval / 2, sea.local_omega(component) * interval);
    Rotor phi = eta;
    PairFactors factors{};
    for (Phasor& factor : factors.of_eta) factor = eta.next();
    for (Phasor& factor : factors.of_phi) factor = phi.next(sea.gravity / component.omega);
    return factors;
  });
}

std::vector<Turning> turnings_of(const std::vector<Sea>& seas, double band_width) {
  return for_components(seas, [&](const Sea& sea, const Component& wave) {
    return Turning{wave.phase / two_pi, sea.local_omega(wave) / two_pi, wave.amplitude,
                   wave.ky * band_width / two_pi};
  });
}

/// Returns a line of eta and a line of phi for each time in turn, at fixed distances.
std::vector<float> lines_at(const PlaneWave& wave, EvenPoints times, EvenPoints distances) {
  std::vector<float> lines;
  // A current moves the wave past the distances, so each time then has its own.
  const int together = wave.drift == 0 ? times.count : 1;
  for (int n = 0; n < times.count; n += together) {
    const std::vector<SurfaceValue> values =
        wave.sample({times[n], times.step, together},
                    {distances.first - wave.drift * times[n], distances.step, distances.count});
    for (auto first = values.begin(); first != values.end(); first += distances.count) {
      for (int i = 0; i < distances.count; ++i) lines.push_back(static_cast<float>(first[i].eta));
      for (int i = 0; i < distances.count; ++i) lines.push_back(static_cast<float>(first[i].phi));
    }
  }
  return lines;
}

}  // namespace

IrregularWaves IrregularWaves::carried_by(const Grid& grid) const {
  IrregularWaves carried = *this;
  for (Sea& sea : carried.seas) {
    std::erase_if(sea.components, [&](const Component& c) {
      return c.amplitude == 0 || !grid.carries(c.kx, grid.is_flume() ? 0 : c.ky, sea.fewest_nodes);
    });
  }
  return carried;
}

SeaSum::SeaSum(Executor& executor, const Grid& grid, IrregularWaves waves, const Region& part,
               const Region& whole, double interval)
    : executor_(executor),
      waves_(std::move(waves)),
      layout_({part.i1 - part.i0}, {part.j1 - part.j0}),
      interval_(interval),
      bands_(bands_of(grid.y, part, waves_)),
      factors_(executor, pair_factors(waves_.seas, interval)),
      turnings_(
          executor,
          turnings_of(waves_.seas, grid.is_flume() ? 0 : (1 << band_bits) * grid.y.mean_spacing())),
      at_middle_(executor, factors_.size() * (bands_.band(layout_.y.n - 1) + 1)),
      along_x_(executor, table_along_x(grid.x, part, waves_, factors_.size())),
      along_y_(executor, table_along_y(grid.y, tabulated(part, bands_), waves_, factors_.size())) {
  for (const auto& wave : waves_.plane_waves) lines_.push_back(line_of(*wave, grid, part, whole));
}

SeaSum::SeaSum(Executor& executor, PairSignal signal, double interval)
    : executor_(executor),
      waves_{{std::move(signal.sea)}},
      layout_({signal.places}, {}),
      interval_(interval),
      factors_(executor, pair_factors(waves_.seas, interval)),
      turnings_(executor, turnings_of(waves_.seas, 0)),
      at_middle_(executor, factors_.size()),
      along_x_(std::move(signal.table)),
      along_y_(executor, std::vector(factors_.size(), Phasor{1, 0})) {}

std::size_t SeaSum::bytes_of_component(const Grid& grid, const IrregularWaves& waves,
                                       const Region& part) {
  const RowBands bands = bands_of(grid.y, part, waves);
  const Region rows = tabulated(part, bands);
  const std::size_t phasors = round_up(part.i1 - part.i0, max_lanes) + rows.j1 - rows.j0 +
                              bands.band(part.j1 - part.j0 - 1) + 1;
  return phasors * sizeof(Phasor) + sizeof(PairFactors) + sizeof(Turning);
}

SeaSum::Line SeaSum::line_of(const PlaneWave& wave, const Grid& grid, const Region& part,
                             const Region& whole) {
  const double cos = std::cos(wave.direction);
  const double sin = grid.is_flume() ? 0 : std::sin(wave.direction);
  const auto distance = [&](int i, int j) {
    return (grid.x.node(i) - wave.x0) * cos + (grid.y.node(j) - wave.y0) * sin;
  };
  const auto [nearest, farthest] =
      std::minmax({distance(whole.i0, whole.j0), distance(whole.i1 - 1, whole.j0),
                   distance(whole.i0, whole.j1 - 1), distance(whole.i1 - 1, whole.j1 - 1)});
  // Samples lie as close as the nodes, or close enough to interpolate the shortest wave to a
  // thousandth.
  const double of_nodes =
      std::max(std::abs(cos) * grid.x.least_spacing(), std::abs(sin) * grid.y.least_spacing());
  const double step =
      of_nodes * std::clamp(std::floor(0.8 / (wave.highest_wavenumber * of_nodes)), 1.0, 8.0);
  constexpr int margin = AddPlaneWave::points / 2;
  const EvenPoints distances{nearest - margin * step, step,
                             static_cast<int>((farthest - nearest) / step) + 2 * margin + 2};
  Line line{distances, {executor_, std::size_t{2} * samples_in_batch * distances.count}};
  std::vector<double> places;
  for (int i = part.i0; i < part.i1; ++i)
    places.push_back((distance(0, 0) - distances.first + cos * grid.x.way(0, i)) / step);
  for (int j = part.j0; j < part.j1; ++j) places.push_back(sin * grid.y.way(0, j) / step);
  line.places = {executor_, places};
  line.add = {.layout = layout_,
              .places = line.places.data(),
              .length = distances.count,
              .lines = line.values.data()};
  return line;
}

void SeaSum::evaluate(std::int64_t first, float* samples) {
  const EvenPoints times{static_cast<double>(first) * interval_, interval_, samples_in_batch};
  const double middle = (times[0] + times[samples_in_batch - 1]) / 2;
  const auto count = static_cast<int>(factors_.size());
  executor_.for_each_index(
      static_cast<int>(at_middle_.size()),
      TurnComponents{turnings_.data(), count, bands_.first_band, middle, at_middle_.data()});
  SumComponents sum{.count = count,
                    .along_x = along_x_.data(),
                    .along_y = along_y_.data(),
                    .at_middle = at_middle_.data(),
                    .bands = bands_,
                    .factors = factors_.data(),
                    .plane = layout_.plane};
  sum.samples = samples;
  if (waves_.seas.empty()) executor_.for_each_node({layout_}, sum);  // Leaves zeros.
  for (const Sea& sea : waves_.seas) {
    sum.first = sum.last;
    sum.last += static_cast<int>(round_up(std::ssize(sea.components), SumComponents::group));
    for (int t = 0; t < samples_in_batch; ++t) {
      sum.shares.at(t) =
          times[t] < sea.end
              ? static_cast<float>(std::pow(ramp_share(times[t], sea.ramp), sea.ramp_power))
              : 0;
    }
    executor_.for_each_node({layout_}, sum);
    sum.adds = true;
  }
  for (std::size_t w = 0; w < lines_.size(); ++w) {
    Line& line = lines_[w];
    line.values.upload(lines_at(*waves_.plane_waves[w], times, line.distances));
    line.add.samples = samples;
    executor_.for_each_index(layout_.x.n * layout_.y.n, line.add);
  }
}

void add_initial_waves(Executor& executor, const Grid& grid, IrregularWaves waves,
                       std::vector<double>& eta, std::vector<double>& phi) {
  for (Sea& sea : waves.seas) sea.ramp = 0;
  // Tiles keep the tables and the batch small.
  constexpr int side = 512;
  const Region part{layout_of(grid)};
  for (int j0 = part.j0; j0 < part.j1; j0 += side) {
    for (int i0 = part.i0; i0 < part.i1; i0 += side) {
      const Region tile = Region{part.layout, 0, i0, j0, i0 + side, j0 + side}.own();
      SeaSum sum(executor, grid, waves, tile, Region::whole(part.layout), 1e-3);
      const Field<float> batch(executor, sum.layout(), 2 * samples_in_batch);
      sum.evaluate(0, batch.data());  // Only the first time is of use.
      const std::vector<float> tile_eta = batch.download(0);
      const std::vector<float> tile_phi = batch.download(1);
      for (int n = 0; n < std::ssize(tile_eta); ++n) {
        const std::size_t row = j0 - part.j0 + n / sum.layout().x.n;
        const std::size_t column = row * (part.i1 - part.i0) + i0 - part.i0 + n % sum.layout().x.n;
        eta[column] += tile_eta[n];
        phi[column] += tile_phi[n];
      }
    }
  }
}

}  // namespace undula
