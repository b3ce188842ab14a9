#include "processes/wall_flows/paddle_signal.hpp"

#include <limits>

#include "base/numbers.hpp"
#include "kernels/surface/paddle.hpp"
#include "model/geometry.hpp"
#include "processes/wall_flows/paddle_transfer.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

using Complex = std::complex<double>;

/// A velocity that is the same all along the wall, in the place of an elevation.
class MeasuredMotion final : public PlaneWave {
 public:
  MeasuredMotion(Paddle paddle, double time_step)
      : paddle_(std::move(paddle)), time_step_(time_step) {
    // Every stage gets its own sample.
    highest_omega = std::numeric_limits<double>::infinity();
  }

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override {
    std::vector<SurfaceValue> values;
    for (int t = 0; t < times.count; ++t)
      values.insert(values.end(), distances.count, {velocity(times[t])});
    return values;
  }

 private:
  /// The velocity in m/s, averaged over a step so that ripples in the measurements which the steps
  /// cannot follow do not pass for slow motion. The mean over two steps takes out the error of
  /// second order.
  [[nodiscard]] double velocity(double t) const {
    const auto& position = paddle_.measured_position;
    if (!position) return paddle_.measured_velocity(t);  // A formula has no ripples.
    const auto mean = [&](double span) {
      return (position(t + span / 2) - position(t - span / 2)) / span;
    };
    return (4 * mean(time_step_) - mean(2 * time_step_)) / 3;
  }

  Paddle paddle_;
  double time_step_;
};

/// A regular wave's harmonics, of which linear theory knows only the first.
Sea as_sea(const WaveTrain& train, const Model& model, int order) {
  const SteadyWave& wave = train.wave;
  const Point k = wave.wavenumber * Point{std::cos(train.direction), std::sin(train.direction)};
  Sea sea{{}, train.x0, train.y0, wave.depth, model.site->gravity, train.ramp};
  sea.current = model.sea.current;
  for (double n = 1; const double amplitude : wave.eta_harmonics) {
    if (n > 1 && (order == 1 || amplitude < 1e-4 * wave.height)) break;
    sea.components.push_back({amplitude, n * (wave.omega - k.dot(model.sea.current)), n * k.x,
                              n * k.y, n * train.phase});
    ++n;
  }
  return sea;
}

IrregularWaves waves_of(const Model& model, const Paddle& paddle) {
  if (paddle.measured_velocity) {
    return {{}, {std::make_shared<MeasuredMotion>(paddle, model.numerics.time_step)}};
  }
  IrregularWaves waves{model.sea.made_seas()};
  for (const WaveTrain& train : model.sea.waves)
    waves.seas.push_back(as_sea(train, model, paddle.order));
  return waves.carried_by(model.site->grid);
}

/// Turns a sea's components into those of a signal.
void apply(PaddleTransfer& transfer, Side side, bool is_regular, Sea& sea) {
  sea.bound = {};
  for (std::size_t n = 0; n < sea.components.size(); ++n) {
    Component& wave = sea.components[n];
    const Point k{wave.kx, wave.ky};
    const SentWave free{wave.omega, wavenumber_of(wave.omega, sea.depth, sea.gravity), 0};
    const bool is_second = is_regular && n == 1;
    Complex factor = is_second ? transfer.of_harmonic(k, wave.omega, free)
                               : transfer.of_wave(k, wave.omega, free);
    if (inward_part(k, side) <= 0) factor = 0;
    wave.amplitude *= std::abs(factor);
    wave.phase += std::arg(factor);
  }
}

PairSignal bound_signal(Context& context, PaddleTransfer& transfer, const Sea& sea, Side side,
                        PairKind kind) {
  const Grid& grid = context.grid;
  const double shortest =
      two_pi / (sea.fewest_nodes * axis_across(grid, side).spacing_at_end(is_lower(side)));
  PairRequest request{.kind = kind,
                      .highest_wavenumber = shortest,
                      .response = [&](const BoundWave& bound, const SentWave& free) {
                        return std::array<Complex, 2>{
                            kind == PairKind::sum
                                ? bound.eta * transfer.of_harmonic(bound.k, bound.omega, free)
                                : transfer.of_long_wave(bound, free)};
                      }};
  const Region wall = strip_along(grid, side, 1).own();
  for (int j = wall.j0; j < wall.j1; ++j) {
    for (int i = wall.i0; i < wall.i1; ++i)
      request.places.push_back({grid.x.node(i), grid.y.node(j)});
  }
  return std::move(pair_signals(context.executor, sea, request).front());
}

}  // namespace

PaddleSignal::PaddleSignal(Context& context, const ColumnBasis& basis, Kind kind,
                           const std::vector<std::array<int, 2>>& nodes,
                           const std::vector<Side>& sides)
    : executor_(context.executor), count_(static_cast<int>(nodes.size())) {
  for (const Side side : sides) {
    if (strip_along(context.grid, side, 1).own().is_empty() || nodes.empty()) continue;
    add_paddle(context, basis, kind, nodes, side);
  }
  if (!terms_.empty()) values_ = {executor_, 4 * nodes.size()};
}

void PaddleSignal::add_paddle(Context& context, const ColumnBasis& basis, Kind kind,
                              const std::vector<std::array<int, 2>>& nodes, Side side) {
  const Site& site = *context.model.site;
  const Region whole = strip_along(site.grid, side, 1);
  const Region wall = whole.own();
  std::vector<std::array<int, 2>> on_grid;
  std::vector<std::array<int, 2>> on_line;
  for (const auto [i, j] : nodes) {
    const bool is_on_it = i >= wall.i0 && i < wall.i1 && j >= wall.j0 && j < wall.j1;
    const int place = ends_x(side) ? j : i;
    on_grid.push_back({is_on_it ? i : -1, j});
    on_line.push_back({is_on_it ? place : -1, 0});
  }
  IrregularWaves waves = waves_of(context.model, *site.paddle(side));
  for (std::size_t n = 0; n < waves.seas.size(); ++n) {
    Sea& sea = waves.seas[n];
    PaddleTransfer transfer(context.model, basis, side, kind == Kind::velocity, sea.depth);
    const bool comes_in = site.paddle(side)->order == 2 && sea.has_bound_waves() &&
                          inward_part(figures_of(sea).direction, side) > 0;
    for (const PairKind pairs : {PairKind::sum, PairKind::difference}) {
      if (!comes_in) break;
      PairSignal signal = bound_signal(context, transfer, sea, side, pairs);
      if (signal.sea.components.empty()) continue;
      terms_.emplace_back(context, on_line, std::move(signal), ends_x(side) ? wall.j0 : wall.i0);
    }
    const bool is_regular = n >= context.model.sea.seas.size();
    apply(transfer, side, is_regular, sea);
  }
  terms_.emplace_back(context, on_grid, waves, whole);
}

std::size_t PaddleSignal::bytes(const Model& model, Side side) {
  const Site& site = *model.site;
  const IrregularWaves waves = waves_of(model, *site.paddle(side));
  const std::size_t bytes = SampledSea::bytes(site.grid, waves, strip_along(site.grid, side, 1));
  return site.paddle(side)->absorbs ? 2 * bytes : bytes;
}

void PaddleSignal::prepare(std::int64_t step) {
  for (Term& term : terms_) term.signal.prepare(step);
}

void PaddleSignal::begin_step() {
  for (Term& term : terms_) {
    term.signal.begin_step();
    const std::array times{term.signal.waves(0), term.signal.waves(1), term.signal.waves(2)};
    executor_.for_each_index(3 * count_, GatherSignal{times, term.nodes.data(), count_,
                                                      &term != &terms_.front(), values_.data()});
  }
}

const double* PaddleSignal::rates(std::int64_t step) {
  if (terms_.empty()) return nullptr;
  double* rates = values_.data() + std::ptrdiff_t{3} * count_;
  for (Term& term : terms_) {
    executor_.for_each_index(
        count_,
        GatherSignal{
            {term.signal.rates(step)}, term.nodes.data(), count_, &term != &terms_.front(), rates});
  }
  return rates;
}

}  // namespace undula
