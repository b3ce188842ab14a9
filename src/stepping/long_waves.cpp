#include "stepping/long_waves.hpp"

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

using Lattice = AddLongWaves::Lattice;

/// The lattice has this many points to the shortest of the long waves.
constexpr double points_to_a_wave = 4.5;

/// In rad/m. Shorter waves at the differences of frequencies are lost among the free ones.
double long_pair_limit(const Sea& sea) {
  return wavenumber_of(omega_below(sea, 0.5), sea.depth, sea.gravity);
}

/// It has a point on each end of the axis, so a mirrored case has the mirrored lattice.
Lattice lattice_along(const Axis& axis, int first, int end, const Sea& sea) {
  if (axis.n == 1) return {1, 1, 0, 1};
  // It is even in cells, and so needs its points where those are widest.
  const double length = axis.length() * (axis.greatest_spacing() / axis.mean_spacing());
  const double cells = std::ceil(length * long_pair_limit(sea) / two_pi * points_to_a_wave);
  Lattice lattice{static_cast<int>(std::min<double>(cells, axis.intervals())), axis.intervals()};
  lattice.first = lattice.cell_of(first) - (AddLongWaves::points / 2 - 1);
  lattice.count = lattice.cell_of(end - 1) - lattice.cell_of(first) + AddLongWaves::points;
  return lattice;
}

/// The place of one of a lattice's points, in the grid's cells.
double place_of(Lattice lattice, int point) {
  return static_cast<double>(lattice.first + point) * lattice.intervals / lattice.cells;
}

PairRequest request_for(const Grid& grid, const Sea& sea, const IncidentAlong* bed, Lattice x,
                        Lattice y) {
  const auto both = [](const BoundWave& wave, const SentWave& /*free*/) {
    return std::array{std::complex(wave.eta), std::complex(0.0, -wave.phi)};
  };
  PairRequest request{.kind = PairKind::difference,
                      .highest_wavenumber = long_pair_limit(sea),
                      .signals = 2,
                      .response = both};
  std::vector<int> along;
  for (int b = 0; b < y.count; ++b) {
    for (int a = 0; a < x.count; ++a) {
      const std::array place{place_of(x, a), place_of(y, b)};
      request.places.push_back(in_metres(grid, {place[0], place[1]}));
      if (bed == nullptr) continue;
      along.push_back(std::clamp(static_cast<int>(std::lround(place.at(bed->axis()))), 0,
                                 static_cast<int>(bed->calm().size()) - 1));
    }
  }
  if (bed == nullptr) return request;
  // They follow their groups over a slope, and fade before the surf.
  request.factors = [bed, along, depth = sea.depth](const Component& wave) {
    const auto all = bed->factors(wave.omega, {wave.kx, wave.ky}, depth);
    std::vector<std::complex<double>> picked;
    picked.reserve(along.size());
    for (const int place : along) picked.push_back(all[place] * std::sqrt(1 - bed->surf()[place]));
    return picked;
  };
  return request;
}

}  // namespace

LongWaves::LongWaves(Executor& executor, const Grid& grid, const Sea& sea, const IncidentAlong* bed,
                     const Region& part, double interval)
    : executor_(executor),
      kernel_{.layout = {{part.i1 - part.i0}, {part.j1 - part.j0}},
              .i0 = part.i0,
              .j0 = part.j0,
              .x = lattice_along(grid.x, part.i0, part.i1, sea),
              .y = lattice_along(grid.y, part.j0, part.j1, sea)} {
  for (PairSignal& signal :
       pair_signals(executor, sea, request_for(grid, sea, bed, kernel_.x, kernel_.y))) {
    const std::size_t n = sums_.size();
    const Layout& layout = sums_.emplace_back(executor, std::move(signal), interval).layout();
    batches_.at(n) = {executor, layout, 2 * samples_in_batch};
    kernel_.values.at(n) = batches_.at(n).data();
    kernel_.their_plane = layout.plane;
  }
}

std::size_t LongWaves::bytes(const Grid& grid, const Sea& sea, const Region& part) {
  const std::size_t places = std::size_t{1} * lattice_along(grid.x, part.i0, part.i1, sea).count *
                             lattice_along(grid.y, part.j0, part.j1, sea).count;
  // Two signals hold under half of the frequencies each.
  return pair_signal_bytes(sea, places);
}

void LongWaves::add(std::int64_t first, float* samples) {
  for (const int n : {0, 1}) sums_[n].evaluate(first, batches_.at(n).data());
  kernel_.samples = samples;
  executor_.for_each_index(kernel_.layout.x.n * kernel_.layout.y.n, kernel_, 16);
}

}  // namespace undula
