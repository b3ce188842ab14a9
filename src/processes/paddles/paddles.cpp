// Pistons and flaps, as flows through the walls.
#include <cmath>
#include <limits>

#include "grid/discretisation.hpp"
#include "kernels/surface/paddle.hpp"
#include "model/geometry.hpp"
#include "processes/processes.hpp"
#include "stepping/sampled_sea.hpp"
#include "waves/wavemaker.hpp"

namespace undula {
namespace {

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

/// Linear theory knows only the first harmonic.
Sea as_sea(const WaveTrain& train, const Model& model) {
  const SteadyWave& wave = train.wave;
  const Point k = wave.wavenumber * Point{std::cos(train.direction), std::sin(train.direction)};
  const Component first{wave.eta_harmonics.at(0), wave.omega - k.dot(model.sea.current), k.x, k.y,
                        train.phase};
  Sea sea{{first}, train.x0, train.y0, wave.depth, model.site->gravity, train.ramp};
  sea.current = model.sea.current;
  return sea;
}

/// The paddle's velocity, which is in phase with the wave that it sends out.
IrregularWaves motion_of(const Model& model, const Paddle& paddle, Side side) {
  if (paddle.measured_velocity)
    return {{}, {std::make_shared<MeasuredMotion>(paddle, model.numerics.time_step)}};
  IrregularWaves motion{model.sea.seas};
  for (const WaveTrain& train : model.sea.waves) motion.seas.push_back(as_sea(train, model));
  for (Sea& sea : motion.seas) {
    sea.bound = {};
    for (Component& c : sea.components) {
      const double k = std::hypot(c.kx, c.ky);
      const double inward = inward_part(Point{c.kx, c.ky}, side) / k;
      c.amplitude *= std::max(0.0, inward) * c.omega / paddle_transfer(paddle.hinge, k, sea.depth);
    }
  }
  return motion.carried_by(model.site->grid);
}

/// A paddle's velocity at a share sigma of the depth in metres, over that at the surface.
using Profile = std::function<double(double sigma, double depth)>;

Profile profile_of(const Paddle& paddle) {
  return
      [&](double sigma, double depth) { return paddle_shape(paddle.hinge, (sigma - 1) * depth); };
}

/// The inflows that a velocity of 1 m/s gives, for each part of an `Inlet` and each node of the
/// wall.
template <class Real>
Buffer<Real> unit_sources(Context& context, Side side, const Profile& profile, bool is_lifted) {
  const Site& site = *context.model.site;
  const ColumnBasis& basis = context.solver.as<Real>().basis();
  const Region wall = strip_along(site.grid, side, 1).own();
  const Axis& across = axis_across(site.grid, side);
  const double spacing = across.spacing(is_lower(side) ? 0 : across.n - 1);
  const auto nodes = static_cast<std::size_t>(wall.count());
  std::vector<Real> sources(nodes * (basis.modes() + 1));
  std::size_t node = 0;
  for (int j = wall.j0; j < wall.j1; ++j) {
    for (int i = wall.i0; i < wall.i1; ++i, ++node) {
      const double depth = std::max(site.depth[site.grid.index(i, j)], 0.0);
      const double exposure = site.walls ? site.walls->exposure(i, j, side) : 1;
      const auto shape = [&](double sigma) { return profile(sigma, depth); };
      const std::vector<double> parts = is_lifted ? basis.project_lifted(shape) : basis.project(shape);
      for (std::size_t part = 0; part < parts.size(); ++part) {
        sources[part * nodes + node] =
            static_cast<Real>(2 / spacing * depth * exposure * parts[part]);
      }
    }
  }
  return {context.executor, sources};
}

template <class Real>
class PaddleFlow final : public Process {
 public:
  PaddleFlow(Context& context, const Paddle* paddle, Side side, const Region& wall)
      : context_(context),
        velocity_(context, motion_of(context.model, *paddle, side), wall),
        wall_(wall.own()),
        sources_(unit_sources<Real>(context, side, profile_of(*paddle), false)),
        lifts_(unit_sources<Real>(context, side, profile_of(*paddle), true)) {}

  void prepare(std::int64_t step) override { velocity_.prepare(step); }
  void begin_step(std::int64_t /*step*/) override { velocity_.begin_step(); }

  Source sources(const Stage& stage) override {
    return adding(velocity_.waves(stage.half_steps), context_.solver.as<Real>());
  }

  void with_flow(const Stage& stage) override {
    const LaplaceSolver<Real>& solver = context_.solver.as<Real>();
    context_.executor.for_each_index(
        static_cast<int>(wall_.count()),
        HoldSourcesInPlace<Real>{.wall = wall_,
                                 .velocity = velocity_.waves(stage.half_steps),
                                 .lifts = lifts_.data(),
.held = solver.held_inflow()});
  }

  void join_rate_solve(InEitherPrecision<RateSolve> any) override {
    RateSolve<Real>& solve = any.as<Real>();
    solve.sources.push_back(adding(velocity_.rates(solve.state.step), solve.solver));
  }

 private:
  Source adding(const SampledWaves& velocity, const LaplaceSolver<Real>& solver) {
    return [this, velocity, &solver](Into into) {
      const AddWallFlow<Real> add{wall_, velocity, sources_.data(), solver.inlet(into)};
      context_.executor.for_each_index(static_cast<int>(wall_.count()) * add.inlet.parts, add);
    };
  }

  Context& context_;
  SampledSea velocity_;
  Region wall_;
  Buffer<Real> sources_;
  Buffer<Real> lifts_;
};

}  // namespace

void add_paddles(Registry& registry) {
  const Model& model = registry.model();
  for (const Side side : all_sides) {
    const Paddle* paddle = model.site->paddle(side);
    if (paddle == nullptr) continue;
    const Region wall = strip_along(model.site->grid, side, 1);
    if (wall.own().is_empty()) continue;
    registry.reserve({SampledSea::bytes(model.site->grid, motion_of(model, *paddle, side), wall)});
    registry.in_precision(
        [&]<class Real>(Real) { registry.process<PaddleFlow<Real>>(paddle, side, wall); });
  }
}

}  // namespace undula
