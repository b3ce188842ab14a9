// Pistons and flaps, as flows through the walls.
#include <cmath>

#include "grid/discretisation.hpp"
#include "kernels/surface/paddle.hpp"
#include "model/geometry.hpp"
#include "processes/processes.hpp"
#include "processes/wall_flows/paddle_signal.hpp"
#include "waves/wavemaker.hpp"

namespace undula {
namespace {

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
      const std::vector<double> parts =
          is_lifted ? basis.project_lifted(shape) : basis.project(shape);
      for (std::size_t part = 0; part < parts.size(); ++part) {
        sources[part * nodes + node] =
            static_cast<Real>(2 / spacing * depth * exposure * parts[part]);
      }
    }
  }
  return {context.executor, sources};
}

std::vector<std::array<int, 2>> columns_of(const Region& wall) {
  std::vector<std::array<int, 2>> columns;
  for (int j = wall.j0; j < wall.j1; ++j) {
    for (int i = wall.i0; i < wall.i1; ++i) columns.push_back({i, j});
  }
  return columns;
}

template <class Real>
class PaddleFlow final : public Process {
 public:
  PaddleFlow(Context& context, const Paddle* paddle, Side side, const Region& wall)
      : context_(context),
        velocity_(context, context.solver.as<Real>().basis(), PaddleSignal::Kind::velocity,
                  columns_of(wall.own()), {side}),
        wall_(wall.own()),
        sources_(unit_sources<Real>(context, side, profile_of(*paddle), false)),
        lifts_(unit_sources<Real>(context, side, profile_of(*paddle), true)) {}

  void prepare(std::int64_t step) override { velocity_.prepare(step); }
  void begin_step(std::int64_t /*step*/) override { velocity_.begin_step(); }

  Source sources(const Stage& stage) override {
    return adding(velocity_.values(stage.half_steps), context_.solver.as<Real>());
  }

  void with_flow(const Stage& stage) override {
    const LaplaceSolver<Real>& solver = context_.solver.as<Real>();
    context_.executor.for_each_index(
        static_cast<int>(wall_.count()),
        HoldSourcesInPlace<Real>{.wall = wall_,
                                 .velocity = velocity_.values(stage.half_steps),
                                 .lifts = lifts_.data(),
                                 .held = solver.held_inflow()});
  }

  void join_rate_solve(InEitherPrecision<RateSolve> any) override {
    RateSolve<Real>& solve = any.as<Real>();
    solve.sources.push_back(adding(velocity_.rates(solve.state.step), solve.solver));
  }

 private:
  Source adding(const double* velocity, const LaplaceSolver<Real>& solver) {
    return [this, velocity, &solver](Into into) {
      const AddWallFlow<Real> add{wall_, velocity, sources_.data(), solver.inlet(into)};
      context_.executor.for_each_index(static_cast<int>(wall_.count()) * add.inlet.parts, add);
    };
  }

  Context& context_;
  PaddleSignal velocity_;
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
    registry.reserve({PaddleSignal::bytes(model, side)});
    registry.in_precision(
        [&]<class Real>(Real) { registry.process<PaddleFlow<Real>>(paddle, side, wall); });
  }
}

}  // namespace undula
