// The strokes with which the paddles of a real tank would make the case's waves.
//
// A real paddle moves, and so sweeps the water up to the surface. With the elevation of (P3),
//   (P6)  position = integral of U / (1 + elevation / swept) dt
#include <fmt/format.h>

#include "model/geometry.hpp"
#include "processes/processes.hpp"
#include "processes/wall_flows/paddle_signal.hpp"

namespace undula {
namespace {

constexpr const char* saved_travels = "state/paddle_travels";

/// The part of a paddle that belongs to one node.
struct Blade {
  Side side;
  int i;
  int j;
  double swept;  ///< The depth in metres of a piston that sweeps as much under still water.
};

std::vector<Blade> blades_of(const Site& site) {
  std::vector<Blade> blades;
  const Patch inside = site.inside();
  for (const Side side : all_sides) {
    const Paddle* paddle = site.paddle(side);
    if (paddle == nullptr || paddle->measured_velocity) continue;
    for (int n = 0; n < (ends_x(side) ? inside.ny : inside.nx); ++n) {
      const int end = is_lower(side) ? 0 : axis_across(site.grid, side).n - 1;
      const auto [i, j] =
          ends_x(side) ? std::pair(end, inside.j0 + n) : std::pair(inside.i0 + n, end);
      if (!site.is_under_still_water(site.grid.index(i, j))) continue;
      const double arm = -paddle->hinge.value_or(-HUGE_VAL);
      const double moving = std::min(arm, site.depth[site.grid.index(i, j)]);
      blades.push_back({side, i, j, moving * (1 - moving / (2 * arm))});
    }
  }
  return blades;
}

template <class Real>
class PaddleStrokes final : public Process {
 public:
  explicit PaddleStrokes(Context& context) : context_(context) {
    const ColumnBasis& basis = context.solver.as<Real>().basis();
    for (const Side side : all_sides) {
      std::vector<std::size_t> own;
      std::vector<std::array<int, 2>> nodes;
      for (std::size_t n = 0; n < blades_.size(); ++n) {
        const Blade& blade = blades_[n];
        if (blade.side != side || !context.layout.owns(blade.i, blade.j)) continue;
        own.push_back(n);
        nodes.push_back({blade.i, blade.j});
      }
      if (own.empty()) continue;
      using enum PaddleSignal::Kind;
      paddles_.push_back({own,
                          {context, basis, velocity, nodes, {side}},
                          {context, basis, elevation, nodes, {side}}});
    }
  }

  void prepare(std::int64_t step) override {
    for (Signals& paddle : paddles_) {
      paddle.velocity.prepare(step);
      paddle.elevation.prepare(step);
    }
  }

  void begin_step(std::int64_t /*step*/) override {
    for (Signals& paddle : paddles_) {
      paddle.velocity.begin_step();
      paddle.elevation.begin_step();
    }
  }

  void accept(const Stage& /*state*/) override {
    const std::size_t count = blades_.size();
    std::vector<double> found(2 * count);  // The step's travels, and then the elevations.
    for (const Signals& paddle : paddles_) {
      const std::vector<double> u = paddle.velocity.download();
      const std::vector<double> eta = paddle.elevation.download();
      const std::size_t own = paddle.own.size();
      for (std::size_t n = 0; n < own; ++n) {
        found[paddle.own[n]] =
            context_.model.numerics.time_step / 6 * (u[n] + 4 * u[own + n] + u[2 * own + n]);
        found[count + paddle.own[n]] = eta[2 * own + n];
      }
    }
    context_.executor.ranks().merge(found);
    for (std::size_t n = 0; n < count; ++n) {
      travels_[n] += found[n];
      positions[n] = travels_[n] / (1 + found[count + n] / blades_[n].swept);
    }
  }

  void save(StateWriter& writer, const Stage& /*state*/) const override {
    writer.write_list(saved_travels, travels_);
  }
  void restore(const StateReader& reader, const Stage& /*state*/) override {
    travels_ = reader.list(saved_travels);
  }

 private:
  struct Signals {
    std::vector<std::size_t> own;  ///< The numbers of this rank's blades.
    PaddleSignal velocity;
    PaddleSignal elevation;
  };

  Context& context_;
  std::vector<Blade> blades_ = blades_of(*context_.model.site);
  std::list<Signals> paddles_;
  /// The integral of each blade's velocity, in metres.
  std::vector<double> travels_ = std::vector<double>(blades_.size());

 public:
  std::vector<double> positions = travels_;
};

}  // namespace

void add_paddle_strokes(Registry& registry) {
  const Model& model = registry.model();
  if (model.output.paddle_times.count() == 0) return;
  const Grid& grid = model.site->grid;
  std::vector<Gauge> places;
  std::array<int, 4> counts{};
  for (const Blade& blade : blades_of(*model.site)) {
    std::string name(side_names[blade.side]);
    if (!grid.is_flume()) name += fmt::format("_{}", counts[blade.side] + 1);
    if (counts[blade.side]++ == 0) registry.reserve({PaddleSignal::bytes(model, blade.side)});
    places.push_back({name, grid.x.node(blade.i), grid.y.node(blade.j)});
  }
  Group group{"paddles", place_variables(grid, "blade", places)};
  Variable position{{"position", "position of the paddle at still water, into the tank", "m"},
                    group.constants[0].dimensions,
                    field_storage(model)};
  position.quantity.coordinates = "x y name";
  registry.in_precision([&]<class Real>(Real) {
    position.read = [strokes = registry.process<PaddleStrokes<Real>>()](std::span<double> room) {
      std::copy_n(strokes->positions.begin(), room.size(), room.begin());
    };
  });
  group.series = {position};
  registry.output({group, model.output.paddle_times});
}

}  // namespace undula
