#include "surface/paddles.hpp"

#include <cmath>
#include <limits>

#include "grid/discretisation.hpp"
#include "waves/wavemaker.hpp"

namespace undula {
namespace {

/// A velocity that is the same all along the wall, in the place of an elevation.
class MeasuredMotion final : public PlaneWave {
 public:
  MeasuredMotion(Paddle paddle, double time_step)
      : paddle_(std::move(paddle)), time_step_(time_step) {
    highest_omega = std::numeric_limits<double>::infinity();  // So every stage gets its own sample.
  }

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override {
    std::vector<SurfaceValue> values;
    for (int t = 0; t < times.count; ++t)
      values.insert(values.end(), distances.count, {velocity(times[t])});
    return values;
  }

 private:
  /// Averaged over a step, so that ripples in the measurements which the steps cannot follow do not
  /// pass for slow motion. The mean over two steps takes out the error of second order.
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
IrregularWaves motion_of(const Model& model, const Paddle& paddle, int side) {
  if (paddle.measured_velocity)
    return {{}, {std::make_shared<MeasuredMotion>(paddle, model.numerics.time_step)}};
  IrregularWaves motion{model.sea.seas};
  for (const WaveTrain& train : model.sea.waves) motion.seas.push_back(as_sea(train, model));
  for (Sea& sea : motion.seas) {
    for (Component& c : sea.components) {
      const double k = std::hypot(c.kx, c.ky);
      const double inward = (side / 2 == 0 ? c.kx : c.ky) * (side % 2 == 0 ? 1 : -1) / k;
      c.amplitude *= std::max(0.0, inward) * c.omega / paddle_transfer(paddle.hinge, k, sea.depth);
    }
  }
  return motion.carried_by(model.site->grid);
}

template <class Real>
std::vector<Real> unit_sources(const Model& model, const Paddle& paddle, int side,
                               const VerticalOperator& vertical) {
  const Region wall = strip_along(model.site->grid, side, 1).own();
  const double spacing = (side / 2 == 0 ? model.site->grid.x : model.site->grid.y).spacing();
  std::vector<Real> sources;
  for (std::size_t mode = 0; mode < vertical.stiffness.size(); ++mode) {
    for (int j = wall.j0; j < wall.j1; ++j) {
      for (int i = wall.i0; i < wall.i1; ++i) {
        const double depth = model.site->depth[model.site->grid.index(i, j)];
        double shape = 0;
        for (std::size_t k = 0; k < vertical.sigma.size(); ++k) {
          shape += vertical.to_modes[k][mode] *
                   paddle_shape(paddle.hinge, (vertical.sigma[k] - 1) * depth);
        }
        const double exposure = model.site->walls ? model.site->walls->exposure(i, j, side) : 1;
        sources.push_back(static_cast<Real>(2 / spacing * shape * depth * exposure));
      }
    }
  }
  return sources;
}

}  // namespace

template <class Real>
Paddles<Real>::Paddles(Executor& executor, const Model& model, const LaplaceSolver<Real>& solver,
                       const std::int64_t* steps_done)
    : executor_(executor),
      stiffness_(executor, std::vector<Real>(solver.vertical().stiffness.begin(),
                                             solver.vertical().stiffness.end())) {
  for (const int side : {west, east, south, north}) {
    const Paddle* paddle = model.site->paddle(side);
    const Region nodes = strip_along(model.site->grid, side, 1);
    if (!paddle || nodes.own().is_empty()) continue;
    Wall wall{
        std::make_unique<SampledSea>(executor, model.site->grid, motion_of(model, *paddle, side),
                                     nodes, model.numerics.time_step, steps_done),
        {executor, unit_sources<Real>(model, *paddle, side, solver.vertical())}};
    wall.add = {.wall = nodes.own(),
                .sources = wall.sources.data(),
                .stiffness = stiffness_.data(),
                .inverse_d = solver.geometry().inverse_d,
                .level = solver.multigrid().level(0),
                .couplings = static_cast<Real>(solver.multigrid().finest_couplings())};
    walls_.push_back(std::move(wall));
  }
}

template <class Real>
void Paddles<Real>::prepare(std::int64_t step) {
  for (Wall& wall : walls_) wall.velocity->prepare(step);
}

template <class Real>
void Paddles<Real>::begin_step() {
  for (Wall& wall : walls_) wall.velocity->begin_step();
}

template <class Real>
Work Paddles<Real>::sources(int half_steps) {
  return [this, half_steps] {
    for (Wall& wall : walls_) {
      wall.add.velocity = wall.velocity->waves(half_steps);
      executor_.for_each_index(static_cast<int>(wall.sources.size()), wall.add);
    }
  };
}

template <class Real>
Work Paddles<Real>::accelerations(std::int64_t step, const LaplaceSolver<Real>& solver) {
  std::vector<AddWallFlow<Real>> kernels;
  for (Wall& wall : walls_) {
    AddWallFlow<Real>& add = kernels.emplace_back(wall.add);
    add.velocity = wall.velocity->rates(step);
    add.inverse_d = solver.geometry().inverse_d;
    add.level = solver.multigrid().level(0);
  }
  return [this, kernels] {
    for (std::size_t n = 0; n < walls_.size(); ++n) {
      executor_.for_each_index(static_cast<int>(walls_[n].sources.size()), kernels[n]);
    }
  };
}

template class Paddles<float>;
template class Paddles<double>;

}  // namespace undula
