#include "probes/loads/load_sites.hpp"

#include "base/numbers.hpp"
#include "model/faces.hpp"
#include "model/geometry.hpp"
#include "walls/sites.hpp"

namespace undula {
namespace {

double depth_at(const Site& site, Point at) {
  return value_at(site.grid, site.walls.get(), site.depth, at);
}

}  // namespace

LoadSites::LoadSites(const Model& model) {
  const Site& site = *model.site;
  const auto add = [&](Point at, const LoadSite& own, std::size_t owner) {
    places.push_back({.x = at.x, .y = at.y});
    sites.push_back(own);
    owners.push_back(owner);
  };
  std::size_t owner = 0;
  for (const LoadedBody& body : model.output.bodies) {
    const std::size_t first = sites.size();
    double length = 0;
    double section = 0;
    for (const auto& [at, facing] : faces_of(body, site)) {
      const double depth = depth_at(site, at);
      add(at, {.facing = {facing.x, facing.y}, .still = std::max(depth, 0.0), .top = body.crest},
          owner);
      length += facing.length();
      section += facing.length() * depth;
    }
    for (LoadSite& piece : std::span(sites).subspan(first)) piece.datum = -section / length;
    ++owner;
  }
  first_pile = sites.size();
  for (const Pile& pile : model.output.piles) {
    add(pile.at,
        {.inertia = site.density * pile.cm * pi / 4 * pile.diameter * pile.diameter,
         .drag = site.density * pile.cd * pile.diameter / 2,
         .is_convected = pile.is_convected,
         .datum = -depth_at(site, pile.at)},
        owner++);
  }
}

}  // namespace undula
