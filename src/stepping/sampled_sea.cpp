#include "stepping/sampled_sea.hpp"

#include <algorithm>
#include <cmath>

#include "grid/sampling.hpp"

namespace undula {
namespace {

/// The most half steps that may lie between samples. Interpolation then loses 0.5% of the fastest
/// component, and under 1e-4 of a typical one.
int half_steps_between_samples(const IrregularWaves& waves, double time_step) {
  double interval = std::numeric_limits<double>::infinity();
  for (const Sea& sea : waves.seas) {
    double variance = 0;
    double of_rate = 0;
    for (const Component& component : sea.components) {
      const double omega = std::abs(sea.local_omega(component));
      interval = std::min(interval, 1.25 / omega);
      variance += component.amplitude * component.amplitude;
      of_rate += std::pow(component.amplitude * omega, 2);
    }
    if (variance > 0) interval = std::min(interval, 0.7 * std::sqrt(variance / of_rate));
    if (sea.ramp > 0) interval = std::min(interval, sea.ramp / 8);
  }
  for (const auto& wave : waves.plane_waves) {
    const double doppler = std::abs(wave->drift) * wave->highest_wavenumber;
    interval = std::min(interval, 1.25 / (wave->highest_omega + doppler));
  }
  return static_cast<int>(std::clamp(2 * interval / time_step, 1.0, 64.0));
}

}  // namespace

SampledSea::SampledSea(Context& context, const IrregularWaves& waves, const Region& strip)
    : executor_(context.executor),
      strip_(strip.own()),
      moments_(executor_, 3),
      rate_moment_(executor_, 1),
      clock_{context.steps_done,
             half_steps_between_samples(waves, context.model.numerics.time_step), moments_.data()},
      interval_(clock_.half_steps_apart * context.model.numerics.time_step / 2),
      sum_(executor_, context.grid, waves, strip_, strip, interval_),
      samples_(executor_, sum_.layout(), 2 * samples_kept) {
  for (const Sea& sea : waves.seas) {
    if (sea.has_bound_waves())
      long_waves_.emplace_back(executor_, context.grid, sea, waves.bed, strip_, interval_);
  }
}

SampledSea::SampledSea(Context& context, PairSignal signal, int first_place)
    : executor_(context.executor),
      strip_{{}, 0, first_place, 0},
      moments_(executor_, 3),
      rate_moment_(executor_, 1),
      clock_{context.steps_done,
             half_steps_between_samples({{signal.sea}}, context.model.numerics.time_step),
             moments_.data()},
      interval_(clock_.half_steps_apart * context.model.numerics.time_step / 2),
      sum_(executor_, std::move(signal), interval_),
      samples_(executor_, sum_.layout(), 2 * samples_kept) {}

std::size_t SampledSea::bytes(const Grid& grid, const IrregularWaves& waves, const Region& strip) {
  const Region own = strip.own();
  if (own.is_empty()) return 0;
  const int nx = own.i1 - own.i0;
  const int ny = own.j1 - own.j0;
  std::size_t components = 0;
  std::size_t bound = 0;
  for (const Sea& sea : waves.seas) {
    components += sea.components.size();
    if (sea.has_bound_waves()) bound += LongWaves::bytes(grid, sea, own);
  }
  const std::size_t of_each = SeaSum::bytes_of_component(grid, waves, own);
  return Field<float>::bytes({{nx}, {ny}}, 2 * samples_kept) + components * of_each + bound;
}

void SampledSea::prepare(std::int64_t step) {
  const std::int64_t last =
      first_sample_for(2 * step + 2, clock_.half_steps_apart) + sample_points - 1;
  // Each batch stands alone, so a run that is resumed skips those that it has passed.
  next_batch_ =
      std::max(next_batch_, first_sample_for(2 * step, clock_.half_steps_apart) / samples_in_batch);
  // A batch is summed before it is needed, beside the steps that use the one before it.
  for (; (next_batch_ - 1) * samples_in_batch <= last; ++next_batch_) {
    const std::int64_t first = next_batch_ * samples_in_batch;
    if (await_batch_) await_batch_();
    await_batch_ = executor_.queue().run_ahead([&] {
      float* batch = samples_.data(2 * static_cast<int>(first % samples_kept));
      sum_.evaluate(first - samples_in_batch, batch);
      for (LongWaves& waves : long_waves_) waves.add(first - samples_in_batch, batch);
    });
  }
}

SampledWaves SampledSea::waves(int half_steps) const {
  return {moments_.data() + half_steps, samples_.data(), sum_.layout(), strip_.i0, strip_.j0};
}

SampledWaves SampledSea::rates(std::int64_t step) {
  const std::int64_t first = first_sample_for(2 * step, clock_.half_steps_apart);
  std::array<double, sample_points> times{};
  for (int p = 0; p < sample_points; ++p) {
    times.at(p) = static_cast<double>((first + p - samples_in_batch) * clock_.half_steps_apart);
  }
  const std::vector<double> weights = stencil_weights(times, static_cast<double>(2 * step), 1);
  Moment moment{};
  for (int p = 0; p < sample_points; ++p) {
    moment.slots.at(p) = static_cast<int>((first + p) % samples_kept);
    moment.weights.at(p) = static_cast<float>(weights[p] * clock_.half_steps_apart / interval_);
  }
  rate_moment_.upload({&moment, 1});
  return {rate_moment_.data(), samples_.data(), sum_.layout(), strip_.i0, strip_.j0};
}

}  // namespace undula
