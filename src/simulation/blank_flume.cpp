#include "simulation/blank_flume.hpp"

namespace undula {

Model blank_flume(const Model& model, const WaveSource& source, const FlumePlan& plan) {
  Model flume{.numerics = model.numerics};
  flume.numerics.time_step = plan.step;
  const Site& of_case = model.site->domain();
  const Grid& grid = of_case.grid;
  const int cells =
      static_cast<int>(std::ceil((plan.last + plan.absorber - plan.first) / plan.spacing));
  const Axis x{plan.first, plan.first + cells * plan.spacing, cells + 1};
  Site& site = flume.own_site();
  site.grid = {x, {}, grid.nz, grid.order, grid.stretch};
  site.gravity = of_case.gravity;
  site.dry_depth = of_case.dry_depth;
  site.surf_roughness = of_case.surf_roughness;
  site.sides[east] = Zone{Zone::Type::absorption, plan.absorber};
  for (int i = 0; i <= cells; ++i) site.depth.push_back(plan.depth(x.node(i)));
  WaveSource& own =
      flume.sea.sources.emplace_back(WaveSource{source.kind, source.type, source.wave});
  own.side = west;
  own.sea = 0;
  own.short_omega = source.short_omega;
  return flume;
}

void put_wave_maker(const Boundary& side, double zone_width, Site& flume) {
  flume.sides[west] = side;
  if (const Zone* zone = std::get_if<Zone>(&side))
    flume.sides[west] = Zone{Zone::Type::generation, zone_width, zone->strength};
  if (flume.paddle(west) && flume.paddle(west)->absorbs) {
    flume.walls = std::make_shared<Walls>(
        flume.grid, Obstacles{.side_reflections = {Reflection{0, 0}}, .paddles = {true}});
  }
}

}  // namespace undula
