#include "stepping/pair_signal.hpp"

#include <cfloat>
#include <deque>
#include <numeric>

#include "base/numbers.hpp"
#include "kernels/surface/samples.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// Terms go to the device in batches of this many, which bounds the memory that they take.
constexpr std::size_t terms_in_batch = 1 << 17;
/// Frequencies that are closer than this share of the median count as one.
constexpr double finest_share = 2e-4;

/// Sorts pairs by their frequencies. Those of a random sea fall on a few thousand.
class Frequencies {
 public:
  Frequencies(const BoundPairs& pairs, const Sea& sea, const PairRequest& request)
      : pairs_(pairs), request_(request) {
    std::vector<double> omegas;
    omegas.reserve(sea.components.size());
    for (const Component& wave : sea.components) omegas.push_back(sea.local_omega(wave));
    std::vector<double> steps = steps_between(distinct(omegas));
    const double usual = steps.empty() ? HUGE_VAL : lower_median(steps);
    const double median = omega_below(sea, 0.5);
    per_omega_ = 1 / std::clamp(usual / 2, 0.02 * finest_share * median, finest_share * median);
    std::vector<std::array<double, 2>> sums;
    pairs.for_each(request.kind, [&](WavePair pair) {
      if (!holds(pair)) return;
      const double omega = pairs.local_omega(pair);
      if (key_of(omega) >= sums.size()) sums.resize(key_of(omega) + 1);
      sums[key_of(omega)][0] += omega;
      sums[key_of(omega)][1] += 1;
    });
    for (const auto& [sum, count] : sums) {
      rows_.push_back(static_cast<int>(omegas_.size()));
      if (count > 0) omegas_.push_back(sum / count);
    }
  }

  [[nodiscard]] bool holds(WavePair pair) const {
    const double omega = pairs_.local_omega(pair);
    const Point k = pairs_.wavenumber(pair);
    return k.dot(k) <= request_.highest_wavenumber * request_.highest_wavenumber && omega >= 0 &&
           omega <= request_.highest_omega;
  }
  [[nodiscard]] int row_of(double omega) const { return rows_[key_of(omega)]; }
  [[nodiscard]] const std::vector<double>& omegas() const { return omegas_; }

 private:
  [[nodiscard]] std::size_t key_of(double omega) const {
    return static_cast<std::size_t>(omega * per_omega_ + 0.499);
  }

  const BoundPairs& pairs_;
  const PairRequest& request_;
  double per_omega_ = 0;
  std::vector<int> rows_;
  std::vector<double> omegas_;
};

SentWave free_wave_of(double omega, const Sea& sea, double drift) {
  const double k = wavenumber_on_current(omega, drift, sea.depth, sea.gravity).value_or(0);
  return {omega - k * drift, k, group_speed(k, sea.depth, sea.gravity) + drift};
}

std::vector<float> waves_at_places(const Sea& sea, const BoundPairs& pairs,
                                   const PairRequest& request) {
  const std::size_t count = pairs.waves().size();
  std::vector<float> table(2 * count * round_up(std::ssize(request.places), max_lanes));
  for (std::size_t c = 0; c < count / 2; ++c) {
    const Component& wave = pairs.waves()[c];
    const auto factors = request.factors
                             ? request.factors(wave)
                             : std::vector<std::complex<double>>(request.places.size(), 1);
    for (std::size_t n = 0; n < request.places.size(); ++n) {
      const double phase =
          (request.places[n] - Point{sea.x0, sea.y0}).dot({wave.kx, wave.ky}) + wave.phase;
      const std::complex<float> value(factors[n] * std::polar(wave.amplitude, phase));
      float* own = &table[2 * (n / max_lanes * count + c) * max_lanes + n % max_lanes];
      own[0] = own[count * max_lanes] = value.real();
      own[max_lanes] = value.imag();
      own[(count + 1) * max_lanes] = -value.imag();
    }
  }
  return table;
}

/// Gathers terms by their rows, and has the device add them up.
class TermBatches {
 public:
  TermBatches(Executor& executor, SumPairs sum)
      : executor_(executor),
        sum_(sum),
        terms_(executor, terms_in_batch),
        starts_(executor, sum.layout.y.n + std::size_t{1}) {
    sum_.terms = terms_.data();
    sum_.starts = starts_.data();
  }

  void add(int row, PairTerm term) {
    waiting_.emplace_back(row, term);
    if (waiting_.size() == terms_in_batch) flush();
  }

  void flush() {
    if (waiting_.empty()) return;
    std::vector<int> starts(starts_.size());
    for (const auto& [row, term] : waiting_) ++starts[row];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted_.resize(waiting_.size());
    for (const auto& [row, term] : waiting_) sorted_[--starts[row]] = term;
    waiting_.clear();
    terms_.upload(sorted_);
    starts_.upload(starts);
    executor_.for_each_node({sum_.layout}, sum_);
  }

 private:
  Executor& executor_;
  SumPairs sum_;
  std::vector<std::pair<int, PairTerm>> waiting_;
  std::vector<PairTerm> sorted_;
  Buffer<PairTerm> terms_;
  Buffer<int> starts_;
};

}  // namespace

std::vector<PairSignal> pair_signals(Executor& executor, const Sea& sea,
                                     const PairRequest& request) {
  const BoundPairs pairs(sea);
  const Frequencies frequencies(pairs, sea, request);
  const double direction = figures_of(sea).direction;
  const double drift = sea.current.dot({std::cos(direction), std::sin(direction)});
  const double slowest = 1e-6 * omega_below(sea, 0.5);
  Sea spectrum{.gravity = sea.gravity, .ramp = sea.ramp, .end = sea.end, .ramp_power = 2};
  std::vector<SentWave> free;
  for (const double omega : frequencies.omegas()) {
    spectrum.components.push_back({.amplitude = 1, .omega = std::max(omega, DBL_EPSILON)});
    free.push_back(free_wave_of(std::max(omega, slowest), sea, drift));
  }
  const auto places = static_cast<int>(request.places.size());
  const auto rows = static_cast<int>(round_up(std::ssize(free), SumComponents::group));
  const Buffer<float> waves(executor, waves_at_places(sea, pairs, request));
  std::vector<PairSignal> signals;
  std::deque<TermBatches> batches;
  for (int n = 0; n < request.signals; ++n) {
    signals.push_back(
        {spectrum, places, {executor, std::size_t{2} * rows * round_up(places, max_lanes)}});
    batches.emplace_back(executor, SumPairs{.layout = {{places}, {rows}},
                                            .waves = waves.data(),
                                            .wave_count = static_cast<int>(pairs.waves().size()),
                                            .signal = signals.back().table.data(),
                                            .frequencies = rows});
  }
  pairs.for_each(request.kind, [&](WavePair pair) {
    if (!frequencies.holds(pair)) return;
    const int row = frequencies.row_of(pairs.local_omega(pair));
    const auto factors = request.response(pairs.wave_of(pair), free[row]);
    for (int n = 0; n < request.signals; ++n) {
      const std::complex<float> factor(factors.at(n));
      if (factor != 0.0F)
        batches[n].add(row, {pair.first, pair.second, {factor.real(), factor.imag()}});
    }
  });
  for (TermBatches& batch : batches) batch.flush();
  executor.queue().wait();
  return signals;
}

std::size_t pair_signal_bytes(const Sea& sea, std::size_t places) {
  // The pairs of evenly spaced frequencies that count have about as many frequencies themselves.
  return sea.components.size() *
         (sizeof(Phasor) * (places + max_lanes) + sizeof(PairFactors) + sizeof(Turning));
}

}  // namespace undula
