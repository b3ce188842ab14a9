#include "simulation/flume.hpp"

#include "model/incident.hpp"
#include "model/resolution.hpp"
#include "simulation/blank_flume.hpp"
#include "simulation/simulation.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// The rows of a table before t = 0, and its columns beyond a zone, which interpolation needs.
constexpr int margin = 3;

/// A plane wave of the case, whose origin is the gauge.
class AlongFlume final : public PlaneWave {
 public:
  explicit AlongFlume(std::shared_ptr<const PlaneWave> wave) : wave_(std::move(wave)) {
    highest_omega = wave_->highest_omega;
    highest_wavenumber = wave_->highest_wavenumber;
  }

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override {
    return wave_->sample(times, distances);
  }

 private:
  std::shared_ptr<const PlaneWave> wave_;
};

/// Turns a long-crested sea to go along `way`, and gives it another origin.
Sea turned(Sea sea, Point way, Point origin) {
  for (Component& wave : sea.components) {
    const double k = std::hypot(wave.kx, wave.ky);
    wave.kx = k * way.x;
    wave.ky = k * way.y;
  }
  sea.x0 = origin.x;
  sea.y0 = origin.y;
  sea.current = {};
  return sea;
}

}  // namespace

Flume::Flume(const Model& model, const WaveSource& source, Approach approach)
    : model_(model), source_(source), approach_(std::move(approach)) {
  spacing_ = spacing_along(site_.grid, source.direction, source.position);
  const double depth = approach_.depth_at(0);
  slope_ = (depth - approach_.depth_at(-2 * spacing_)) / (2 * spacing_);
  // An edge there would reflect. The water keeps at least three quarters of its depth.
  easing_ = std::min(span_of(depth) / 3, depth / (2 * std::abs(slope_)));
  if (std::abs(slope_) * easing_ < 1e-3 * depth) easing_ = 0;
  const double shortest = angular_frequency(pi / spacing_, source.wave.depth, site_.gravity);
  const double longest_step =
      std::min({0.35 / source.record->band.high, 1 / shortest,
                0.8 * spacing_ / std::sqrt(site_.gravity * source.wave.height)});
  step_ =
      model.numerics.time_step * std::max(1.0, std::floor(longest_step / model.numerics.time_step));
  stride_ = std::max(1, static_cast<int>(1 / (source.record->band.high * step_)));
}

std::vector<Side> Flume::sides() const {
  const DepthSummary bed = depth_overall(site_);
  const bool is_level = bed.greatest < 1.001 * bed.least && !site_.has_shore();
  std::vector<Side> sides;
  for (const Side side : all_sides) {
    if (side == side_ || (is_level && holds_incident(model_, side))) sides.push_back(side);
  }
  return sides;
}

double Flume::span_of(double depth) const {
  return std::clamp(1.5 * length_at_depth(source_.wave, depth, site_.gravity), 8 * spacing_,
                    std::max(40 * spacing_, length()));
}

double Flume::depth_at(double s) const {
  if (s <= 0 || easing_ == 0) return approach_.depth_at(std::min(s, 0.0));
  const double along = std::min(s, easing_);
  return approach_.depth_at(0) + slope_ * along * (1 - along / (2 * easing_));
}

Model Flume::channel(double first, double last, int way) const {
  Model flume = blank_flume(model_, source_,
                            {first, last, span_of(depth_at(way * last)), spacing_, step_,
                             [&](double x) { return depth_at(way * x); }});
  Site& site = flume.own_site();
  // Friction would take from the waves on their way back, where it should give.
  if (way < 0) site.surf_roughness = NAN;
  if (way < 0 || site_.roughness.empty()) return flume;
  for (int i = 0; i < site.grid.x.n; ++i) {
    const Point at = approach_.point_at(std::min(site.grid.x.node(i), 0.0));
    const auto [a, b] = nearest_node(site_.grid, at);
    site.roughness.push_back(site_.roughness[site_.grid.index(a, b)]);
  }
  return flume;
}

std::vector<double> Flume::measure(const MadeWaves& waves, std::size_t count) const {
  Model flume = channel(-length(), easing_, 1);
  put_wave_maker(site_.sides[side_], zone_width(), flume.own_site());
  SeaState& sea = flume.sea;
  const Point origin = Point{waves.sea.x0, waves.sea.y0} - source_.position;
  sea.seas = {turned(waves.sea, {1, 0}, {origin.dot(way_), 0})};
  if (waves.bound) {
    sea.plane_waves = {std::make_shared<AlongFlume>(waves.bound)};
    sea.sources[0].bound_waves = 0;
  }
  if (waves.corrected) {
    sea.sources[0].corrected[west] = std::make_shared<AlongFlume>(waves.corrected);
  } else {
    sea.returned_flux = {source_.record->flux.dot(way_), 0};
    sea.set_down = source_.record->set_down;
  }
  sea.starts_with_seas = model_.sea.starts_with_seas;
  flume.output.gauges = {{}};
  flume.numerics.steps = static_cast<std::int64_t>(count) - 1;
  Simulation simulation(flume, cpu_device(1));
  std::vector<double> elevation{simulation.gauges()[0]};
  while (elevation.size() < count) {
    simulation.step();
    elevation.push_back(simulation.gauges()[0]);
  }
  return elevation;
}

Sea Flume::sea_of(std::vector<double> elevation, double depth, double reach) const {
  return record_sea({0, step_, std::move(elevation)},
                    {depth, site_.gravity, 0, {0, source_.record->band.high}, reach});
}

void Flume::release(const std::vector<double>& elevation, int way, double length,
                    const std::function<bool(int)>& is_watched, const Watch& watch) const {
  Model flume = channel(0, length, way);
  flume.own_site().sides[west] = Paddle{};
  std::vector<double> signal = elevation;
  if (way < 0) std::ranges::reverse(signal);
  flume.sea.seas = {sea_of(signal, depth_at(0), 0)};
  flume.sea.seas[0].ramp = source_.wave.period() / 4;
  const int last = static_cast<int>(elevation.size()) - 1;
  flume.numerics.steps = last + (way < 0 ? margin * stride_ : 0);
  Simulation simulation(flume, cpu_device(1));
  for (int done = 1; done <= flume.numerics.steps; ++done) {
    simulation.step();
    const int step = way < 0 ? last - done : done;
    if (is_watched(step)) watch(step, simulation.eta(), simulation.phi());
  }
}

Sea Flume::for_paddle(const std::vector<double>& elevation) const {
  const int node = static_cast<int>(std::lround(approach_.length() / spacing_));
  std::vector<double> at_paddle(elevation.size());
  release(
      elevation, -1, node * spacing_, [](int step) { return step >= 0; },
      [&](int step, const auto& eta, const auto& /*phi*/) { at_paddle[step] = eta[node]; });
  const Sea& theory = model_.sea.seas[source_.sea.value()];
  const double reach = std::hypot(site_.grid.x.length(), site_.grid.y.length());
  Sea sea = turned(sea_of(at_paddle, theory.depth, reach), way_,
                   source_.position - node * spacing_ * way_);
  sea.ramp = theory.ramp;
  return sea;
}

std::shared_ptr<StoredWave> Flume::blank_table(int steps) const {
  const Grid& grid = model_.site->grid;
  Extremes span;
  span.add(-length() / spacing_);
  const auto add = [&](std::size_t column, double /*area*/) {
    const auto nx = static_cast<std::size_t>(grid.x.n);
    const Point node = node_at(grid, static_cast<int>(column % nx), static_cast<int>(column / nx));
    span.add((node - source_.position).dot(way_) / spacing_);
  };
  for (const Side side : sides()) for_nodes_along(grid, side, model_.site->zone(side).width, add);
  span.add((zone_width() - length()) / spacing_);
  const int first = static_cast<int>(std::floor(span.least)) - margin;
  const int end = static_cast<int>(std::ceil(span.greatest)) + margin;
  // At its inner edge a zone does nothing, so a gauge there needs no waves beyond itself.
  const int last = span.greatest > 1 ? end : std::min(end, 0);
  const double interval = stride_ * step_;
  auto table = std::make_shared<StoredWave>(
      EvenPoints{-margin * interval, interval, margin + steps / stride_ + 1},
      EvenPoints{first * spacing_, spacing_, last - first + 1},
      model_.sea.seas[source_.sea.value()].ramp);
  table->direction = source_.direction;
  table->x0 = source_.position.x;
  table->y0 = source_.position.y;
  table->highest_omega = source_.record->band.high;
  table->highest_wavenumber = pi / spacing_;
  return table;
}

std::shared_ptr<const PlaneWave> Flume::for_zone(const std::vector<double>& elevation) const {
  const std::shared_ptr<StoredWave> table = blank_table(static_cast<int>(elevation.size()) - 1);
  const EvenPoints& distances = table->distances();
  const int gauge = static_cast<int>(std::lround(-distances.first / spacing_));
  const int beyond = distances.count - 1 - gauge;
  const auto is_stored = [&](int step) { return step % stride_ == 0; };
  for (const int way : {1, -1}) {
    const int farthest = way > 0 ? beyond : gauge;
    if (farthest <= 0) continue;
    release(
        elevation, way, farthest * spacing_, is_stored,
        [&](int step, const auto& eta, const auto& phi) {
          // Time turns the flow round. The two parts share the potential at the gauge.
          const double level = phi[std::max(-beyond, 0)];
          for (int n = way > 0 ? 0 : std::max(-beyond, 0); n <= farthest; ++n)
            table->set(margin + step / stride_, gauge + way * n, {eta[n], way * (phi[n] - level)});
        });
  }
  return table;
}

MadeWaves Flume::theory() const {
  const SeaState& sea = model_.sea;
  return {sea.seas[source_.sea.value()],
          source_.bound_waves ? sea.plane_waves[*source_.bound_waves] : nullptr};
}

MadeWaves Flume::origin_of(const std::vector<double>& elevation) const {
  if (site_.paddle(side_)) return {for_paddle(elevation)};
  MadeWaves waves = theory();
  waves.corrected = for_zone(elevation);
  return waves;
}

}  // namespace undula
